"""What is seen of a game of Tears in Rain."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.text import counted
from dreamtable.games.tears.candles import MILESTONES, Ending, scenes
from dreamtable.games.tears.guide import Role, guide, role_of
from dreamtable.games.tears.oracles import Oracles, refreshed
from dreamtable.games.tears.state import Fact, Phase, Scene, TearsSitting, TearsState


class TearsView(Struct, frozen=True, gc=False):
    """What lies on the table. `narration` is the one to be read now, if any."""

    setting: str
    premise: str
    dreamer: str
    phase: Phase
    round: int
    milestone: str | None
    most_scenes: int
    scenes: tuple[Scene, ...]
    beads_in_bowl: int
    beads_in_hand: int
    beads_spent: int
    candles_lit: int
    candle_marks: tuple[int, ...]
    narration: str | None
    ending: Ending | None
    oracles: Oracles
    cards_chosen: tuple[SeatId, ...]
    revealed: Mapping[SeatId, str]
    last_words: Mapping[SeatId, str]
    facts: tuple[Fact, ...]


class TearsPrivate(Struct, frozen=True, gc=False):
    """What one player alone is shown."""

    card: str | None
    role: Role | None
    guide: str


def view(state: TearsState, sitting: TearsSitting) -> TearsView:
    """The public view."""
    round = state.scene.round if state.scenes else 0
    return TearsView(
        setting=sitting.pack.title,
        premise=sitting.pack.premise,
        dreamer=sitting.pack.dreamer,
        phase=state.phase,
        round=round,
        milestone=MILESTONES[round - 1] if round else None,
        most_scenes=scenes(len(state.turns)),
        scenes=state.scenes,
        beads_in_bowl=state.beads - state.in_hand - state.spent,
        beads_in_hand=state.in_hand,
        beads_spent=state.spent,
        candles_lit=state.lit,
        candle_marks=state.marks,
        narration=_narration(state, sitting),
        ending=state.ending,
        oracles={name: refreshed(oracle) for name, oracle in state.oracles.items()},
        cards_chosen=tuple(state.cards),
        revealed=state.revealed,
        last_words=state.last_words,
        facts=state.facts,
    )


def private(state: TearsState, sitting: TearsSitting, seat: SeatId) -> TearsPrivate:
    """One seat's card and guidance."""
    return TearsPrivate(state.cards.get(seat), role_of(state, seat), guide(state, sitting, seat))


def describe(view: TearsView, private: TearsPrivate | None) -> Iterator[str]:
    """The table in a few lines."""
    if view.phase == "lobby":
        yield view.premise
        return
    light = f"{counted(view.candles_lit, 'candle')} lit, {counted(view.beads_spent, 'bead')} spent"
    yield f"{view.milestone}, scene {len(view.scenes)} of {view.most_scenes}. {light}."
    if private and private.card:
        yield f"Your card: {private.card}."
    if private and private.role:
        yield f"You are the {view.dreamer if private.role == 'crewmember' else private.role}."
    if private:
        yield private.guide


def _narration(state: TearsState, sitting: TearsSitting) -> str | None:
    narrations = sitting.pack.narrations
    if state.ending:
        return narrations.death if state.ending == "death" else narrations.slumber
    return narrations.candles[state.next_candle - 1] if state.phase == "candle" else None
