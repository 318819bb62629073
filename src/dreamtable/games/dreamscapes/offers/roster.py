"""Offers to bring in an agent, to better one, and to begin a mission."""

from collections.abc import Iterator

from dreamtable.core.events import SeatId
from dreamtable.core.fields import PROSE_LENGTH, Choice, Field, choice, integer, text
from dreamtable.core.offers import Group, Offer, offer
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.memo import remembered
from dreamtable.games.dreamscapes.model.options import GENERATED, DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.orders import ORDERS
from dreamtable.games.dreamscapes.model.queries import can_resume, room_left, serving
from dreamtable.games.dreamscapes.model.recruiting import ATTRIBUTE_RANGE, NAME, advances_open
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES
from dreamtable.games.dreamscapes.offers.parts import pick
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

MOST_IN_A_MISSION = 40
"""Agents, with those who are out: far more than any table gets through."""

STANDING_ORDERS = offer(
    "standing_orders",
    "Standing orders for rerolls",
    choice("rerolls", "When I could reroll", ORDERS),
    hint="So that nobody waits on you when you are away.",
)
_RESUMES = "A new agent takes up the lost mission where it stopped."
_ROLLED = "Rolled if left blank."


def recruiting(state: State, sitting: DreamSitting, seat: SeatId) -> tuple[Offer, ...]:
    """A player has one agent at a time. The GM may run several, for players with only paper."""
    is_gm = seat == gm_of(sitting)
    resumes = can_resume(state, sitting)
    has_room = room_left(state, sitting) > 0 if is_gm else resumes or not serving(state, seat)
    if not has_room or ((state.playing or resumes) and len(state.agents) >= MOST_IN_A_MISSION):
        return ()
    return _ways_in(sitting.pack, state.recruited.get(seat, 0), is_gm, resumes)


@remembered
def _ways_in(pack: DreamscapesPack, moment: int, is_gm: bool, resumes: bool) -> tuple[Offer, ...]:
    group: Group = "game" if is_gm else "turn"
    classes = [Choice(id, playbook.name, playbook.role) for id, playbook in pack.classes.items()]
    ready = [
        Choice(f"{class_id}:{id}", f"{agent.name}, {playbook.name}", agent.text)
        for class_id, playbook in pack.classes.items()
        for id, agent in playbook.ready_made.items()
    ]
    make = "Make an agent for a player with no device" if is_gm else "Make an agent"
    ways = [
        ("pick_agent", "Take a ready-made agent", [choice("agent", "Agent", ready)]),
        ("create_agent", make, _creation(pack, classes)),
        ("roll_up_agent", "Roll up an agent", [choice("class", "Class", classes, required=False)]),
        ("import_agent", "Bring an agent from another table", [text("file", "File", PROSE_LENGTH)]),
    ]
    return tuple(
        offer(kind, label, *fields, moment=moment, group=group, hint=_RESUMES * resumes)
        for kind, label, fields in ways
        if ready or kind != "pick_agent"
    )


def _creation(pack: DreamscapesPack, classes: list[Choice]) -> list[Field]:
    ages = pack.heart.ages
    picks = {
        id: Choice(id, f"{playbook.name}: {ability.name}", ability.text)
        for playbook in pack.classes.values()
        for id, ability in playbook.abilities.items()
        if ability.optional
    }
    fields = [
        NAME,
        choice("class", "Class", classes),
        pick("resting", "Resting Heart Rate", ((str(n), str(n)) for n in pack.heart.resting)),
        integer("age", "Age", ages[0], ages[-1], required=False, hint=_ROLLED),
    ]
    fields += [
        integer(id, name, *ATTRIBUTE_RANGE, required=False, hint=_ROLLED)
        for id, name in ATTRIBUTES.items()
    ]
    if picks:
        hint = f"For a class that has the choice. {_ROLLED}"
        fields.append(choice("ability", "Ability", picks.values(), required=False, hint=hint))
    return fields


def between_missions(sitting: DreamSitting, agent: Agent) -> Iterator[Offer]:
    """An advance for each mission survived, and the chance to start afresh."""
    playbook, file = sitting.pack.classes[agent.file.playbook], agent.file
    advances = playbook.advances
    open_to_them = advances_open(playbook, file)
    if file.missions > len(file.advances) and open_to_them:
        choices = (Choice(id, advances[id].name, advances[id].text) for id in open_to_them)
        yield offer(
            "take_advance",
            f"Take an advance for {agent.name}",
            choice("advance", "Advance", choices),
            moment=len(file.advances),
            subject=agent.id,
            group="turn",
        )
    yield offer("retire_agent", f"Retire {agent.name}", subject=agent.id)


@remembered
def beginning(pack: DreamscapesPack, played: tuple[str, ...]) -> Offer:
    """The host's offer. It suggests the first mission that this table has not played."""
    missions = [Choice(id, mission.title, mission.dreamer) for id, mission in pack.missions.items()]
    missions.append(Choice(GENERATED, "A new dream", "Made up now, from the pack's tables."))
    unplayed = next((m.value for m in missions if m.label not in played), GENERATED)
    kind, label = ("next_mission", "Begin the next mission") if played else ("start", "Begin")
    which = choice("mission", "Mission", missions, default=unplayed)
    return offer(kind, label, which, moment=len(played), group="turn")
