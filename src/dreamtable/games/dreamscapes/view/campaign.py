"""The campaign so far, as one reader knows it. It is asked for, and is in no snapshot."""

from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.message import Text
from dreamtable.games.dreamscapes.dreams.planned import obstacle
from dreamtable.games.dreamscapes.model.agent import Agent, Status
from dreamtable.games.dreamscapes.model.dream_moves import law_of, terms
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.plan import NO_PLAN, Planned
from dreamtable.games.dreamscapes.model.state import Ending, State
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.moves import Move
from dreamtable.games.dreamscapes.view.copying import copier, each
from dreamtable.games.dreamscapes.view.previously import Recap, previously
from dreamtable.games.dreamscapes.view.public import FindingView
from dreamtable.games.dreamscapes.view.seat import Handout, handouts


class MemberView(Struct, frozen=True, gc=False):
    """An agent who went on a mission, and how they stood at its end."""

    id: str
    name: str
    status: Status


class RecordView(Struct, frozen=True, gc=False):
    """A mission that is over. `places` are those that the team went to."""

    number: int
    title: str
    dreamer: str
    orders: str
    target: str
    ending: Ending
    epilogue: str
    debrief: str
    places: tuple[str, ...]
    findings: tuple[FindingView, ...]
    team: tuple[MemberView, ...]


class Serving(Struct, frozen=True, gc=False):
    """A living agent. `missions` counts those survived, here or at other tables."""

    name: str
    player: str
    playbook: str
    missions: int
    gear: tuple[str, ...]
    belongings: str


class Fallen(Struct, frozen=True, gc=False):
    """An agent who died, and the mission that it was in."""

    name: str
    number: int
    title: str


class PlannedView(Struct, frozen=True, gc=False):
    """An entry of the GM's plan. `id` is empty for a dream that is not in the pack.

    `choice` begins it, unless there is an `obstacle`. The terms say what the dream's law, and
    each place's oddity, do and cost.
    """

    number: int
    id: str
    choice: str
    mission: Mission | None
    note: str
    obstacle: Text
    law_terms: Text
    oddity_terms: dict[str, Text]


class Campaign(Struct, frozen=True, gc=False):
    """`briefings` are those that this reader holds. Only the GM has a `plan`."""

    previously: tuple[Recap, ...]
    missions: tuple[RecordView, ...]
    briefings: tuple[Handout, ...]
    team: tuple[Serving, ...]
    reserve: tuple[Serving, ...]
    fallen: tuple[Fallen, ...]
    plan: tuple[PlannedView, ...] | None


_records = each(
    copier(
        RecordView,
        findings=each(copier(FindingView)),
        team=each(copier(MemberView)),
    )
)


def campaign(state: State, sitting: DreamSitting, seat: SeatId) -> Campaign:
    """The Dreamscapes campaign so far, as this seat knows it. The GM also gets their plan."""
    is_gm = seat == gm_of(sitting)
    shared = (id for id in sitting.pack.briefings if id in state.briefed_to_all)
    held = handouts(sitting.pack, tuple(dict.fromkeys((*state.briefed.get(seat, ()), *shared))))
    plan = state.plans.get(seat, NO_PLAN).entries
    return Campaign(
        tuple(previously(state, sitting, seat, [briefing.title for briefing in held])),
        _records(state.history),
        held,
        tuple(_serving(sitting, agent) for agent in state.agents if agent.status != "arrest"),
        tuple(_serving(sitting, agent) for agent in state.reserve),
        _fallen(state),
        tuple(_planned(sitting, entry) for entry in plan) if is_gm else None,
    )


def _serving(sitting: DreamSitting, agent: Agent) -> Serving:
    file, player = agent.file, sitting.names[agent.seat]
    playbook = sitting.pack.classes[file.playbook].name
    return Serving(agent.name, player, playbook, file.missions, agent.items, file.belongings)


def _fallen(state: State) -> tuple[Fallen, ...]:
    fallen = [
        Fallen(m.name, past.number, past.title) for past in state.history for m in past.fallen
    ]
    if state.playing and (now := state.progress):
        fallen += [
            Fallen(a.name, now.number, now.title) for a in state.agents if a.status == "arrest"
        ]
    return tuple(fallen)


def _planned(sitting: DreamSitting, entry: Planned) -> PlannedView:
    mission, why_not = entry.mission_in(sitting.pack), obstacle(sitting, entry)
    law, places = mission and law_of(mission), mission.places if mission else {}
    return PlannedView(
        entry.number,
        entry.id_in(sitting.pack),
        entry.choice,
        mission,
        entry.note,
        why_not,
        _terms(law) if law else "",
        {id: _terms(place.oddity) for id, place in places.items() if place.oddity},
    )


def _terms(move: Move) -> Text:
    return terms(move.effect, move.price, move.attribute)
