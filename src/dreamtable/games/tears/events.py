"""What can happen in Tears in Rain. Tags, field names and defaults are a stored format."""

from dreamtable.core.events import Event, SeatId, Undo
from dreamtable.core.text import Words
from dreamtable.games.tears.candles import Ending


class Began(Event, frozen=True, tag="began"):
    """`turns` is one round: who is the crewmember and who the apparition in each scene."""

    turns: tuple[tuple[SeatId, SeatId], ...]
    marks: tuple[int, ...]
    beads: int


class CardChosen(Event, frozen=True, tag="card_chosen"):
    undo = Undo.SECRET
    seat: SeatId
    card: str


class TurnBegan(Event, frozen=True, tag="turn_began"):
    number: int
    round: int
    crewmember: SeatId
    apparition: SeatId
    in_hand: int


class SceneFramed(Event, frozen=True, tag="scene_framed"):
    trigger: str
    phrase_list: str
    phrase_value: str
    key_phrase: str
    opening: Words | None = None


class Answered(Event, frozen=True, tag="answered"):
    answer: Words


class SceneJudged(Event, frozen=True, tag="scene_judged"):
    seat: SeatId
    effort: str
    beads: int
    spent: int


class CandleGuttered(Event, frozen=True, tag="candle_guttered"):
    """A candle's narration is due; it burns until it is put out."""

    candle: int


class CandleWentOut(Event, frozen=True, tag="candle_went_out"):
    seat: SeatId
    candle: int
    lit: int


class Ended(Event, frozen=True, tag="ended"):
    ending: Ending


class Revealed(Event, frozen=True, tag="revealed"):
    undo = Undo.AGREED
    seat: SeatId
    card: str


class LastWordsSaid(Event, frozen=True, tag="last_words_said"):
    seat: SeatId
    words: Words


class FactNoted(Event, frozen=True, tag="fact_noted"):
    undo = Undo.ASIDE
    seat: SeatId
    number: int
    fact: Words


class FactStruck(Event, frozen=True, tag="fact_struck"):
    undo = Undo.ASIDE
    seat: SeatId
    number: int


class EntryRemoved(Event, frozen=True, tag="entry_removed"):
    undo = Undo.ASIDE
    oracle: str
    value: str


class PlaceTaken(Event, frozen=True, tag="place_taken"):
    """`arriving` plays the scenes that were to be `leaving`'s. Cards stay with their holders."""

    undo = Undo.NEVER
    leaving: SeatId
    arriving: SeatId


EVENTS = (
    Began,
    CardChosen,
    TurnBegan,
    SceneFramed,
    Answered,
    SceneJudged,
    CandleGuttered,
    CandleWentOut,
    Ended,
    Revealed,
    LastWordsSaid,
    FactNoted,
    FactStruck,
    EntryRemoved,
    PlaceTaken,
)
