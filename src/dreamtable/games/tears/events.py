"""What can happen in Tears in Rain. Tags, field names and defaults are a stored format."""

from typing import Literal

from dreamtable.core.events import Event, SeatId, Undo
from dreamtable.core.passages import PackText
from dreamtable.core.text import Words
from dreamtable.games.tears.candles import Ending
from dreamtable.games.tears.script import Stance
from dreamtable.games.tears.speech import Paragraph


class Began(Event, frozen=True, tag="began"):
    """`turns` is one round: who is the crewmember and who the apparition in each scene.

    `met` are the visitors of the host's earlier games, the longest ago first.
    """

    turns: tuple[tuple[SeatId, SeatId], ...]
    marks: tuple[int, ...]
    beads: int
    met: tuple[str, ...] = ()


class CardChosen(Event, frozen=True, tag="card_chosen"):
    undo = Undo.SECRET
    independent = True
    seat: SeatId
    card: PackText


class CardReplaced(Event, frozen=True, tag="card_replaced"):
    """A person swaps a card that was taken out. If anyone could tell, they would know the card."""

    undo = Undo.ASIDE
    seat: SeatId
    card: PackText


class Recast(Event, frozen=True, tag="recast"):
    """A stand-in gives up its visitor and draws again. Undo must not bring that visitor back."""

    undo = Undo.NEVER
    seat: SeatId
    card: PackText


class TurnBegan(Event, frozen=True, tag="turn_began"):
    number: int
    round: int
    crewmember: SeatId
    apparition: SeatId
    in_hand: int


class SceneFramed(Event, frozen=True, tag="scene_framed"):
    trigger: PackText
    phrase_list: str
    phrase_value: str
    key_phrase: PackText
    opening: Words | None = None


class Answered(Event, frozen=True, tag="answered"):
    answer: Words


class VisitorCame(Event, frozen=True, tag="visitor_came"):
    """Which of the pack's people a stand-in plays in this scene, and the pack's name for them."""

    seat: SeatId
    id: str
    called: PackText | None = None


class Spoke(Event, frozen=True, tag="spoke"):
    """A stand-in's part in a scene."""

    part: Literal["opening", "answer", "reply"]
    paragraphs: tuple[Paragraph, ...]


class Named(Event, frozen=True, tag="named"):
    seat: SeatId
    name: Words


class StanceTaken(Event, frozen=True, tag="stance_taken"):
    stance: Stance


class Decided(Event, frozen=True, tag="decided"):
    choice: PackText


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


class Gathered(Event, frozen=True, tag="gathered"):
    paragraphs: tuple[Paragraph, ...]


class Guessed(Event, frozen=True, tag="guessed"):
    seat: SeatId
    holder: SeatId
    card: PackText


class Recognised(Event, frozen=True, tag="recognised"):
    """What a stand-in's visitor makes of a guess, once the card is face up."""

    seat: SeatId
    paragraphs: tuple[Paragraph, ...]


class Revealed(Event, frozen=True, tag="revealed"):
    undo = Undo.AGREED
    seat: SeatId
    card: PackText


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
    CardReplaced,
    Recast,
    TurnBegan,
    SceneFramed,
    Answered,
    VisitorCame,
    Spoke,
    Named,
    StanceTaken,
    Decided,
    SceneJudged,
    CandleGuttered,
    CandleWentOut,
    Ended,
    Gathered,
    Guessed,
    Recognised,
    Revealed,
    LastWordsSaid,
    FactNoted,
    FactStruck,
    EntryRemoved,
    PlaceTaken,
)
