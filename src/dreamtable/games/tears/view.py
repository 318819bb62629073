"""What is seen of a game of Tears in Rain."""

from collections.abc import Iterator, Mapping
from operator import attrgetter

from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.memo import once_each
from dreamtable.core.message import Text, joined, msg, plural
from dreamtable.games.tears.candles import Ending, scenes
from dreamtable.games.tears.guide import Role, guide, role_of
from dreamtable.games.tears.oracles import Oracles, refreshed
from dreamtable.games.tears.safety import taken_out
from dreamtable.games.tears.speech import as_heading
from dreamtable.games.tears.state import Fact, Phase, Scene, TearsSitting, TearsState, Visitor
from dreamtable.games.tears.wording import MILESTONES

_VISITOR = attrgetter("visitor")


class TearsView(Struct, frozen=True, gc=False):
    """What lies on the table. `narration` is the one to be read now, if any.

    `visitors` names whom each stand-in plays, and `met` is for a device to remember them by.
    """

    setting: str
    premise: str
    dreamer: str
    phase: Phase
    round: int
    milestone: Text | None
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
    visitors: Mapping[SeatId, Text]
    met: tuple[str, ...]
    gathering: Text | None
    guesses: Mapping[SeatId, str]
    recognitions: Mapping[SeatId, Text]


class TearsPrivate(Struct, frozen=True, gc=False):
    """What one player alone is shown."""

    card: str | None
    role: Role | None
    guide: Text
    card_taken_out: bool = False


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
        oracles=_as_seen(state.oracles),
        cards_chosen=tuple(state.cards),
        revealed=state.revealed,
        last_words=state.last_words,
        facts=state.facts,
        visitors=_names(state.visitors),
        met=tuple(dict.fromkeys(filter(None, map(_VISITOR, state.scenes)))),
        gathering=state.gathering,
        guesses=state.guesses,
        recognitions=state.recognitions,
    )


@once_each
def _as_seen(oracles: Oracles) -> Oracles:
    return {name: refreshed(oracle) for name, oracle in oracles.items()}


def _names(visitors: Mapping[SeatId, Visitor]) -> Mapping[SeatId, Text]:
    return {seat: as_heading(each.name) for seat, each in visitors.items()} if visitors else {}


def private(state: TearsState, sitting: TearsSitting, seat: SeatId) -> TearsPrivate:
    """One seat's card and guidance."""
    card, role = state.cards.get(seat), role_of(state, seat)
    return TearsPrivate(card, role, guide(state, sitting, seat), taken_out(state, seat))


def describe(view: TearsView, private: TearsPrivate | None) -> Iterator[Text]:
    """The table in a few lines."""
    if view.phase == "lobby":
        yield view.premise
        return
    yield msg(
        "{milestone}, scene {n} of {most}. {candles}, {beads}.",
        milestone=view.milestone,
        n=len(view.scenes),
        most=view.most_scenes,
        candles=plural("{n} candle lit", "{n} candles lit", view.candles_lit),
        beads=plural("{n} bead spent", "{n} beads spent", view.beads_spent),
    )
    if not private:
        return
    if private.card:
        gone = private.card_taken_out and not view.ending
        change = msg("It has been taken out of the game: you may change it, and nobody is told.")
        yield joined(msg("Your card: {card}.", card=private.card), change if gone else None)
    if private.role:
        yield {
            "crewmember": msg("You are the {dreamer}.", dreamer=view.dreamer),
            "apparition": msg("You are the apparition."),
            "witness": msg("You are the witness."),
        }[private.role]
    yield private.guide


def _narration(state: TearsState, sitting: TearsSitting) -> str | None:
    narrations = sitting.pack.narrations
    if state.ending:
        return narrations.death if state.ending == "death" else narrations.slumber
    return narrations.candles[state.next_candle - 1] if state.phase == "candle" else None
