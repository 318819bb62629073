"""The team's choices, in a mission with no GM."""

from collections.abc import Sequence
from random import Random

from dreamtable.core.offers import Move, Offer
from dreamtable.games.dreamscapes.model.checks import D20
from dreamtable.games.dreamscapes.model.ideas import AN_ITEM
from dreamtable.games.dreamscapes.policies.policy import Lore, Policy, headroom
from dreamtable.games.dreamscapes.view import DreamscapesView, MissionView

_RACING = 50


def team_move(
    policy: Policy, lore: Lore, view: DreamscapesView, offers: Sequence[Offer], dice: Random
) -> Move | None:
    """Follow every lead, rest when hearts race, find the target, toss a coin over it, and leave."""
    can = {offer.kind: offer for offer in offers}
    if "take_exit" in can:
        return Move(can["take_exit"].id)
    if "abandon" in can and not any(agent.in_dream for agent in view.agents):
        return Move(can["abandon"].id)
    if move := dream_move(policy, view, offers):
        return move
    if "start_fight" in can:
        if policy.bold:
            return Move(can["start_fight"].id)
        return _get_past(policy, lore, view, can["get_past"], dice)
    if move := _below(policy, view, can):
        return move
    if "go" not in can or view.mission is None:
        return None
    if (ask := can.get("ask_target")) and not ask.data["ticks"]:
        return Move(ask.id, {"question": dice.choice(ask.fields[0].choices).value})
    if decide := can.get("decide_fate"):
        return Move(decide.id, {"fate": dice.choice(decide.fields[0].choices).value})
    if not policy.think:
        bright = next((offer for offer in offers if offer.bright), can["go"])
        if bright.kind != "go":
            return Move(bright.id)
        return Move(bright.id, {"place": _next_place(view.mission, bright, dice)})
    for offer in offers:
        if offer.kind in ("search", "talk") and (lead := _follow(policy, view, offer)):
            return lead
    mission = view.mission
    # One tick is kept in hand for the walking that is still to do.
    time_to_rest = "call_rest" in can and not 0 < mission.clock_length <= mission.clock + 2
    if time_to_rest and min(headroom(a) for a in view.agents if a.in_dream) < policy.rest_within:
        return Move(can["call_rest"].id)
    return Move(can["go"].id, {"place": _next_place(mission, can["go"], dice)})


def _below(policy: Policy, view: DreamscapesView, can: dict[str, Offer]) -> Move | None:
    """Go down when hearts begin to race, take what is found, and stop while all can still roll."""
    if (down := can.get("go_deeper")) and "take_find" not in can:
        depth, room = down.data["depth"], min(headroom(a) for a in view.agents if a.in_dream)
        wanted = "come_back" in can or (depth == 1 and room < _RACING and "decide_fate" not in can)
        if wanted and depth <= policy.dives and room >= D20:
            return Move(down.id)
    way_up = can.get("take_find") or can.get("come_back")
    return Move(way_up.id) if way_up else None


def _get_past(
    policy: Policy, lore: Lore, view: DreamscapesView, offer: Offer, dice: Random
) -> Move:
    """An item, or the idea that the tell points to, or a guess."""
    if not offer.fields:
        return Move(offer.id)
    ideas = offer.fields[0].choices
    if policy.think and ideas[0].value == AN_ITEM:
        return Move(offer.id, {"idea": AN_ITEM})
    tell = next(foe.tell for foe in view.foes if foe.id == offer.subject)
    fitting = [idea for idea in ideas if idea.label == lore.get(tell)]
    read = fitting and dice.random() < policy.reads
    return Move(offer.id, {"idea": dice.choice(fitting if read else ideas).value})


def dream_move(policy: Policy, view: DreamscapesView, offers: Sequence[Offer]) -> Move | None:
    """Use the law or an oddity when what it does is wanted, and the clock can spare its price.

    A law that gets the team past foes is kept for when an idea has failed.
    """
    mission, team = view.mission, [agent for agent in view.agents if agent.in_dream]
    for offer in offers:
        if offer.kind not in ("invoke_law", "use_oddity") or not (mission and policy.think):
            continue
        ticks = offer.data["ticks"]
        wanted = {
            "pass": not policy.bold and (bool(view.round) or offer.kind == "use_oddity"),
            "calm": min(map(headroom, team)) < _RACING,
            "mend": any(2 * agent.hp <= agent.stats.max_hp for agent in team),
            "time": not ticks,
        }.get(offer.data["effect"], not ticks and offer.kind == "use_oddity")
        if wanted and not (ticks and mission.clock + ticks + 1 >= mission.clock_length > 0):
            return Move(offer.id)
    return None


def _follow(policy: Policy, view: DreamscapesView, lead: Offer) -> Move | None:
    """Send the best agent for it, of those who could stand the roll."""
    agents = {agent.id: agent for agent in view.agents}
    for choice in lead.fields[0].choices:
        if headroom(agents[choice.value]) >= D20 * (1 - policy.nerve):
            return Move(lead.id, {"agent": choice.value})
    return None


def _next_place(mission: MissionView, go: Offer, dice: Random) -> str:
    exits = [found.heading for found in mission.findings if found.kind == "exit"]
    within_reach = {choice.value for choice in go.fields[0].choices}
    places = [spot for spot in mission.places if spot.id in within_reach]
    if mission.fate and (out := [spot for spot in places if spot.name in exits]):
        return out[0].id
    unseen = [spot for spot in places if not spot.visited]
    return dice.choice(unseen[-2:] or places).id
