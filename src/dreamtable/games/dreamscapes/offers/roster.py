"""Offers to bring in an agent, to better one, and to begin a mission."""

from collections.abc import Iterator

from dreamtable.core.events import SeatId
from dreamtable.core.fields import PROSE_LENGTH, Choice, Field, choice, integer, text
from dreamtable.core.memo import remembered
from dreamtable.core.message import Text, joined, listed, msg, msg_as, plural
from dreamtable.core.offers import Group, Offer, offer
from dreamtable.games.dreamscapes.dreams.planned import obstacle
from dreamtable.games.dreamscapes.dreams.topics import allowed_missions
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.options import GENERATED, DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.orders import ORDERS
from dreamtable.games.dreamscapes.model.plan import MOST_PLANNED, NO_PLAN, PREVIEW, Plan
from dreamtable.games.dreamscapes.model.queries import (
    advances_due,
    can_resume,
    living,
    next_team,
    room_left,
    serving,
)
from dreamtable.games.dreamscapes.model.recruiting import ATTRIBUTE_RANGE, NAME
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES
from dreamtable.games.dreamscapes.offers.parts import pick
from dreamtable.games.dreamscapes.offers.season import unplayed
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

MOST_IN_A_MISSION = 40
"""Agents, with those who are out: far more than any table gets through."""
MOST_IN_RESERVE = 40
"""For one seat. With this many, it must send one of them before it makes another."""

STANDING_ORDERS = offer(
    "standing_orders",
    msg("Standing orders for rerolls"),
    choice("rerolls", msg("When I could reroll"), ORDERS),
    hint=msg("So that nobody waits on you when you are away."),
    place="orders",
)
_RESUMES = msg("A new agent takes up the lost mission where it stopped.")
_PREVIEW = Choice(
    PREVIEW, msg("A new dream"), msg("Rolled in private. You read it, and then you begin.")
)
_ROLLED = msg("Rolled if left blank.")


def recruiting(state: State, sitting: DreamSitting, seat: SeatId) -> Iterator[Offer]:
    """A player has one agent at a time. The GM may run several, for players with only paper."""
    is_gm = seat == gm_of(sitting)
    resumes = can_resume(state, sitting)
    going_on = state.playing or resumes
    has_room = room_left(state, sitting) > 0 if is_gm else resumes or not serving(state, seat)
    has_room = has_room and not (going_on and len(state.agents) >= MOST_IN_A_MISSION)
    reserve = [agent for agent in state.reserve if agent.seat == seat]
    if not (going_on or is_gm):
        if len(agents := living(state, seat)) > 1 or reserve:
            yield _sending(state, sitting, seat, agents, msg("Who goes on the next mission?"))
    elif has_room and reserve:
        yield _sending(state, sitting, seat, reserve, msg("Send in an agent from the reserve"))
    if has_room and len(reserve) < MOST_IN_RESERVE:
        yield from _ways_in(sitting.pack, state.recruited.get(seat, 0), is_gm, resumes)


def _sending(
    state: State, sitting: DreamSitting, seat: SeatId, agents: list[Agent], label: Text
) -> Offer:
    """`data` names the one who would go if nothing were chosen."""
    chosen = () if state.playing or can_resume(state, sitting) else next_team(state, sitting)

    def record(agent: Agent) -> Text:
        name = sitting.pack.classes[agent.file.playbook].name
        survived = plural("{n} mission", "{n} missions", agent.file.missions)
        due = msg("due an advance") if advances_due(sitting.pack, agent) else None
        return joined(name, survived, due, between=" · ")

    in_order = sorted(agents, key=lambda agent: int(agent.id[1:]))
    return offer(
        "send_agent",
        label,
        choice("agent", msg("Agent"), (Choice(a.id, a.name, record(a)) for a in in_order)),
        moment=state.recruited.get(seat, 0),
        hint=msg("Whoever stays behind waits in the reserve, and keeps their advances."),
        data={"going": next((agent.id for agent in agents if agent.id in chosen), None)},
        place="reserve",
    )


@remembered
def _ways_in(pack: DreamscapesPack, moment: int, is_gm: bool, resumes: bool) -> tuple[Offer, ...]:
    group: Group = "game" if is_gm else "turn"
    classes = [Choice(id, playbook.name, playbook.role) for id, playbook in pack.classes.items()]
    ready = [
        Choice(f"{class_id}:{id}", joined(agent.name, playbook.name, between=", "), agent.text)
        for class_id, playbook in pack.classes.items()
        for id, agent in playbook.ready_made.items()
    ]
    make = msg("Make an agent for a player with no device") if is_gm else msg("Make an agent")
    any_class = choice("class", msg("Class"), classes, required=False)
    file = text("file", msg_as("on a computer", "File"), PROSE_LENGTH)
    ways = [
        (
            "pick_agent",
            "ready_made",
            msg("Take a ready-made agent"),
            [choice("agent", msg("Agent"), ready)],
        ),
        ("create_agent", "typed", make, _creation(pack, classes)),
        ("roll_up_agent", "rolled", msg("Roll up an agent"), [any_class]),
        ("import_agent", "saved", msg("Bring an agent from another table"), [file]),
    ]
    hint = _RESUMES if resumes else ""
    return tuple(
        offer(
            kind,
            label,
            *fields,
            moment=moment,
            group=group,
            hint=hint,
            data={"way": way},
            place="recruiting",
        )
        for kind, way, label, fields in ways
        if ready or kind != "pick_agent"
    )


def _creation(pack: DreamscapesPack, classes: list[Choice]) -> list[Field]:
    ages = pack.heart.ages
    picks = {
        id: Choice(id, joined(playbook.name, ability.name, between=": "), ability.text)
        for playbook in pack.classes.values()
        for id, ability in playbook.abilities.items()
        if ability.optional
    }
    fields = [
        NAME,
        choice("class", msg("Class"), classes),
        pick("resting", msg("Resting Heart Rate"), ((str(n), str(n)) for n in pack.heart.resting)),
        integer("age", msg("Age"), ages[0], ages[-1], required=False, hint=_ROLLED),
    ]
    fields += [
        integer(id, name, *ATTRIBUTE_RANGE, required=False, hint=_ROLLED)
        for id, name in ATTRIBUTES.items()
    ]
    if picks:
        hint = joined(msg("For a class that has the choice."), _ROLLED)
        fields.append(choice("ability", msg("Ability"), picks.values(), required=False, hint=hint))
    return fields


def advancing(state: State, sitting: DreamSitting, agent: Agent) -> Iterator[Offer]:
    """An advance for each mission survived. One not taken in time can be taken in any lull."""
    if not (state.round or agent.busy) and (due := advances_due(sitting.pack, agent)):
        advances = sitting.pack.classes[agent.file.playbook].advances
        choices = (Choice(id, advances[id].name, advances[id].text) for id in due)
        yield offer(
            "take_advance",
            msg("Take an advance for {name}", name=agent.name),
            choice("advance", msg("Advance"), choices),
            moment=len(agent.file.advances),
            subject=agent.id,
            group="game" if state.playing else "turn",
            place="" if state.playing else "advances",
        )


@remembered
def retiring(agent: Agent) -> Offer:
    """The chance to start afresh, between missions."""
    name = agent.name
    label = msg("Retire {name}", name=name) if agent.file.missions else msg("Choose another")
    hint = msg("{name} leaves this table. Save the agent first to play them again.", name=name)
    return offer("retire_agent", label, subject=agent.id, hint=hint, final=True, place="file")


def choosing(state: State, sitting: DreamSitting) -> list[Agent]:
    """The agents on the next team who have an advance still to take."""
    due = [agent for agent in state.agents if advances_due(sitting.pack, agent)]
    team = next_team(state, sitting) if due else ()
    return [agent for agent in due if agent.id in team]


def beginning(state: State, sitting: DreamSitting) -> Offer:
    """The offer to begin a mission. It is not bright while anyone is still choosing."""
    plan = state.plans.get(sitting.host, NO_PLAN) if gm_of(sitting) else None
    return _beginning(sitting, state.played, tuple(a.name for a in choosing(state, sitting)), plan)


@remembered
def _beginning(
    sitting: DreamSitting, played: tuple[str, ...], choosing: tuple[str, ...], plan: Plan | None
) -> Offer:
    """The GM's plan comes first, then what has not been played. The first of them is suggested."""
    written = allowed_missions(sitting.pack, sitting.ruled_out).items()
    fresh = unplayed(sitting, played)
    new = Choice(GENERATED, msg("A new dream"), msg("Made up now, from the pack's tables."))
    again = [
        Choice(id, msg("{title} (played)", title=m.title), m.dreamer)
        for id, m in written
        if m.title in played
    ]
    missions = [*fresh, new, *again]
    suggested = missions[0].value
    if plan:
        planned = _planned(sitting, plan)
        unread = Choice(GENERATED, msg("A new dream, unread"), msg("It begins at once."))
        rest = (*fresh, *[_PREVIEW] * (len(plan.entries) < MOST_PLANNED), *again, unread)
        missions = [*planned.values(), *(each for each in rest if each.value not in planned)]
        suggested = next(iter(planned), suggested)
    warning: Text = ""
    if choosing:
        warning = plural(
            "{names} has an advance still to choose. It will keep, if you begin now.",
            "{names} have advances still to choose. They will keep, if you begin now.",
            len(choosing),
            names=listed(choosing),
        )
    return offer(
        "next_mission" if played else "start",
        msg("Begin the next mission") if played else msg("Begin"),
        choice("mission", msg("Mission"), missions, default=suggested),
        moment=len(played),
        group="turn",
        hint=warning,
        place="begin",
        bright=not choosing,
    )


def _planned(sitting: DreamSitting, plan: Plan) -> dict[str, Choice]:
    playable = ((e, e.mission_in(sitting.pack)) for e in plan.entries if not obstacle(sitting, e))
    return {
        entry.choice: Choice(entry.choice, msg("{title} (planned)", title=m.title), m.dreamer)
        for entry, m in playable
        if m
    }
