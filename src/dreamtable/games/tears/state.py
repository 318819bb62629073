"""Where a game of Tears in Rain stands, and how each event moves it on."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.events import Event, SeatId
from dreamtable.core.fields import Choice
from dreamtable.core.sitting import Sitting
from dreamtable.games.tears import events as happened
from dreamtable.games.tears.candles import CANDLES, Ending
from dreamtable.games.tears.oracles import TRIGGERS, Oracles, removable, strike
from dreamtable.games.tears.pack import TearsPack

Phase = Literal["lobby", "framing", "scene", "candle", "ended"]
TearsSitting = Sitting[TearsPack]


class Scene(Struct, frozen=True, gc=False):
    """One turn. All of it is public."""

    number: int
    round: int
    crewmember: SeatId
    apparition: SeatId
    trigger: str | None = None
    key_phrase: str | None = None
    opening: str | None = None
    answer: str | None = None
    effort: str | None = None
    beads: int = 0
    candles_out: tuple[int, ...] = ()


class Fact(Struct, frozen=True, gc=False):
    """Something that the table has learnt about the crewmember."""

    number: int
    text: str


class TearsState(Struct, frozen=True, gc=False):
    """Only `cards` is secret. `removable` follows from `oracles`, but every move would ask."""

    oracles: Oracles
    removable: tuple[Choice, ...]
    phase: Phase = "lobby"
    turns: tuple[tuple[SeatId, SeatId], ...] = ()
    marks: tuple[int, ...] = ()
    beads: int = 0
    in_hand: int = 0
    spent: int = 0
    lit: int = CANDLES
    scenes: tuple[Scene, ...] = ()
    ending: Ending | None = None
    cards: Mapping[SeatId, str] = {}
    revealed: Mapping[SeatId, str] = {}
    last_words: Mapping[SeatId, str] = {}
    facts: tuple[Fact, ...] = ()
    facts_noted: int = 0

    @property
    def scene(self) -> Scene:
        """The turn in play, or the last one played."""
        return self.scenes[-1]

    @property
    def next_candle(self) -> int:
        """The candle that goes out next, counting from 1."""
        return CANDLES - self.lit + 1


def evolve(state: TearsState, event: Event) -> TearsState:
    """The state after an event."""
    match event:
        case happened.TurnBegan(number, round, crewmember, apparition, in_hand):
            scenes = (*state.scenes, Scene(number, round, crewmember, apparition))
            return replace(state, phase="framing", scenes=scenes, in_hand=in_hand)
        case happened.SceneFramed():
            return _framed(state, event)
        case happened.SceneJudged(_, effort, beads, spent):
            scenes = _scenes(state, effort=effort, beads=beads)
            return replace(state, scenes=scenes, spent=spent, in_hand=0)
        case happened.Answered(answer):
            return replace(state, scenes=_scenes(state, answer=answer))
        case happened.CandleGuttered():
            return replace(state, phase="candle")
        case happened.CandleWentOut(_, candle, lit):
            scenes = _scenes(state, candles_out=(*state.scene.candles_out, candle))
            return replace(state, lit=lit, scenes=scenes)
        case happened.CardChosen(seat, card):
            return replace(state, cards={**state.cards, seat: card})
        case happened.Began(turns, marks, beads):
            return replace(state, turns=turns, marks=marks, beads=beads)
        case happened.Ended(ending):
            return replace(state, phase="ended", ending=ending)
        case happened.Revealed(seat, card):
            return replace(state, revealed={**state.revealed, seat: card})
        case happened.LastWordsSaid(seat, words):
            return replace(state, last_words={**state.last_words, seat: words})
        case happened.FactNoted(_, number, fact):
            return replace(state, facts=(*state.facts, Fact(number, fact)), facts_noted=number)
        case happened.FactStruck(_, number):
            return replace(state, facts=tuple(f for f in state.facts if f.number != number))
        case happened.EntryRemoved(oracle, value):
            kept = tuple(entry for entry in state.oracles[oracle] if entry.value != value)
            oracles = {**state.oracles, oracle: kept}
            return replace(state, oracles=oracles, removable=removable(oracles))
        case happened.PlaceTaken(leaving, arriving):
            return _place_taken(state, leaving, arriving)
    raise TypeError(f"not an event of Tears in Rain: {type(event).__name__}")


def _scenes(state: TearsState, **changes: Any) -> tuple[Scene, ...]:
    return (*state.scenes[:-1], replace(state.scene, **changes))


def _framed(state: TearsState, event: happened.SceneFramed) -> TearsState:
    oracles = {
        **state.oracles,
        TRIGGERS: strike(state.oracles[TRIGGERS], event.trigger),
        event.phrase_list: strike(state.oracles[event.phrase_list], event.phrase_value),
    }
    scenes = _scenes(
        state, trigger=event.trigger, key_phrase=event.key_phrase, opening=event.opening
    )
    return replace(state, phase="scene", oracles=oracles, scenes=scenes)


def _place_taken(state: TearsState, leaving: SeatId, arriving: SeatId) -> TearsState:
    def now(seat: SeatId) -> SeatId:
        return arriving if seat == leaving else seat

    turns = tuple((now(crewmember), now(apparition)) for crewmember, apparition in state.turns)
    if state.phase == "ended":
        return replace(state, turns=turns)
    scene = state.scene
    scenes = _scenes(state, crewmember=now(scene.crewmember), apparition=now(scene.apparition))
    return replace(state, turns=turns, scenes=scenes)
