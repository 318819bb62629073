"""Where a game of Tears in Rain stands, and how each event moves it on."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.events import Event, SeatId
from dreamtable.core.fields import Choice
from dreamtable.core.message import Text, joined, msg
from dreamtable.core.sitting import Sitting
from dreamtable.core.text import ERASED
from dreamtable.games.tears import events as happened
from dreamtable.games.tears.candles import CANDLES, Ending
from dreamtable.games.tears.oracles import TRIGGERS, Oracles, removable, strike
from dreamtable.games.tears.pack import TearsPack
from dreamtable.games.tears.script import Stance
from dreamtable.games.tears.speech import Paragraph, as_heading, excerpt, spoken

Phase = Literal["lobby", "framing", "scene", "candle", "ended"]
TearsSitting = Sitting[TearsPack]


class Scene(Struct, frozen=True, gc=False):
    """One turn. All of it is public.

    When a stand-in appears, `visitor` is who in the pack it plays and `speaker` is their name.
    The answer has a `stance` or a `decision`, and gets a `reply`.
    """

    number: int
    round: int
    crewmember: SeatId
    apparition: SeatId
    trigger: str | None = None
    key_phrase: str | None = None
    opening: Text | None = None
    answer: Text | None = None
    effort: str | None = None
    beads: int = 0
    candles_out: tuple[int, ...] = ()
    visitor: str | None = None
    speaker: Text | None = None
    stance: Stance | None = None
    decision: str | None = None
    reply: Text | None = None


class Visitor(Struct, frozen=True, gc=False):
    """Who a stand-in is playing. `called` is the pack's name for them, `given` the dreamer's."""

    id: str
    called: str | None
    given: str | None = None

    @property
    def name(self) -> Text:
        """What fills `{name}`."""
        return self.given or self.called or msg("the apparition")


class Fact(Struct, frozen=True, gc=False):
    """Something that the table has learnt about the crewmember."""

    number: int
    text: str


class TearsState(Struct, frozen=True, gc=False):
    """`cards` is secret. `removable` follows from `oracles`, but every move would ask.

    `heard` holds every passage that stand-ins have used, and `opened_with` those that opened the
    latest scene. `recast` are the stand-ins that have had to give up a visitor.
    """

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
    visitors: Mapping[SeatId, Visitor] = {}
    recast: frozenset[SeatId] = frozenset()
    met_before: tuple[str, ...] = ()
    heard: tuple[str, ...] = ()
    opened_with: tuple[str, ...] = ()
    gathering: Text | None = None
    guesses: Mapping[SeatId, str] = {}
    recognitions: Mapping[SeatId, Text] = {}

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
        case happened.CardChosen(seat, card) | happened.CardReplaced(seat, card):
            return replace(state, cards={**state.cards, seat: card})
        case happened.Began(turns, marks, beads, met):
            return replace(state, turns=turns, marks=marks, beads=beads, met_before=met)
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
    return _with_stand_ins(state, event)


def _with_stand_ins(state: TearsState, event: Event) -> TearsState:
    match event:
        case happened.VisitorCame(seat, id, called):
            return _visited(state, seat, state.visitors.get(seat) or Visitor(id, called))
        case happened.Named(seat, name):
            given = None if name == ERASED else name
            return _visited(state, seat, replace(state.visitors[seat], given=given))
        case happened.Spoke(part, paragraphs):
            used = _passages(paragraphs)
            scenes = _scenes(state, **{part: _text(state, paragraphs)})
            opened_with = used if part == "opening" else state.opened_with
            return replace(state, scenes=scenes, heard=state.heard + used, opened_with=opened_with)
        case happened.StanceTaken(stance):
            return replace(state, scenes=_scenes(state, stance=stance))
        case happened.Decided(choice):
            return replace(state, scenes=_scenes(state, decision=choice))
        case happened.Gathered(paragraphs):
            return replace(state, gathering=_text(state, paragraphs))
        case happened.Guessed(_, holder, card):
            return replace(state, guesses={**state.guesses, holder: card})
        case happened.Recognised(seat, paragraphs):
            said = {**state.recognitions, seat: _text(state, paragraphs)}
            return replace(state, recognitions=said, heard=state.heard + _passages(paragraphs))
        case happened.Recast(seat, card):
            return _recast(state, seat, card)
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
    return replace(state, phase="scene", oracles=oracles, scenes=scenes, opened_with=())


def _visited(state: TearsState, seat: SeatId, visitor: Visitor) -> TearsState:
    scenes = _scenes(state, visitor=visitor.id, speaker=as_heading(visitor.name))
    return replace(state, visitors={**state.visitors, seat: visitor}, scenes=scenes)


def _recast(state: TearsState, seat: SeatId, card: str) -> TearsState:
    visitors = {other: visitor for other, visitor in state.visitors.items() if other != seat}
    cards, scenes = {**state.cards, seat: card}, state.scenes
    if state.phase == "scene" and state.scene.apparition == seat:
        said = ("opening", "answer", "visitor", "speaker", "stance", "decision", "reply")
        scenes = _scenes(state, **dict.fromkeys(said))
    return replace(
        state, cards=cards, visitors=visitors, scenes=scenes, recast=state.recast | {seat}
    )


def _passages(paragraphs: tuple[Paragraph, ...]) -> tuple[str, ...]:
    return tuple(passage for paragraph in paragraphs for passage in paragraph.passages)


def _text(state: TearsState, paragraphs: tuple[Paragraph, ...]) -> Text:
    def told(paragraph: Paragraph) -> Text:
        scene = state.scene
        blanks: dict[str, Text] = {"trigger": scene.trigger or "", "phrase": scene.key_phrase or ""}
        if paragraph.about:
            blanks["name"] = state.visitors[paragraph.about].name
        if paragraph.quoting:
            blanks["words"] = excerpt(str(state.scenes[paragraph.quoting - 1].answer))
        return spoken(paragraph.passages, blanks)

    return joined(*map(told, paragraphs), between="\n\n")


def _place_taken(state: TearsState, leaving: SeatId, arriving: SeatId) -> TearsState:
    def now(seat: SeatId) -> SeatId:
        return arriving if seat == leaving else seat

    turns = tuple((now(crewmember), now(apparition)) for crewmember, apparition in state.turns)
    if state.phase == "ended":
        return replace(state, turns=turns)
    scene = state.scene
    scenes = _scenes(state, crewmember=now(scene.crewmember), apparition=now(scene.apparition))
    return replace(state, turns=turns, scenes=scenes)
