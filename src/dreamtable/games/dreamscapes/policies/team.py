"""The team's choices, in a mission with no GM."""

from collections.abc import Sequence
from random import Random

from dreamtable.core.offers import Move, Offer
from dreamtable.games.dreamscapes.model.checks import D20
from dreamtable.games.dreamscapes.policies.policy import Policy, headroom
from dreamtable.games.dreamscapes.view import DreamscapesView, MissionView


def team_move(
    policy: Policy, view: DreamscapesView, offers: Sequence[Offer], dice: Random
) -> Move | None:
    """Follow every lead, rest when hearts race, find the target, toss a coin over it, and leave."""
    can = {offer.kind: offer for offer in offers}
    if "take_exit" in can:
        return Move(can["take_exit"].id)
    if "abandon" in can and not any(agent.in_dream for agent in view.agents):
        return Move(can["abandon"].id)
    if "start_fight" in can:
        return Move(can["start_fight" if policy.bold else "get_past"].id)
    if "go" not in can or view.mission is None:
        return None
    if "decide_fate" in can:
        return Move(can["decide_fate"].id, {"fate": dice.choice(("deleted", "spared"))})
    for offer in offers:
        if offer.kind in ("search", "talk") and (lead := _follow(policy, view, offer)):
            return lead
    mission = view.mission
    # One tick is kept in hand for the walking that is still to do.
    time_to_rest = "call_rest" in can and mission.clock + 2 < mission.clock_length
    if time_to_rest and min(headroom(a) for a in view.agents if a.in_dream) < policy.rest_within:
        return Move(can["call_rest"].id)
    return Move(can["go"].id, {"place": _next_place(mission, can["go"], dice)})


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
