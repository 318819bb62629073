"""What programs and the odds page can ask about Tears in Rain."""

from msgspec import Struct

from dreamtable.core.questions import Odds
from dreamtable.games.tears import candles
from dreamtable.games.tears.questions import tears

_TERMS = {
    "weights": "How often scenes are judged positive, neutral and negative, such as `2,1,1`.",
    "candles": "The beads at which three players' candles go out, such as `6,12,18`.",
    "players": "How many play. The candle marks scale with them.",
}


class TearsChoices(Struct):
    """`players` is the fewest and the most."""

    verdicts: list[str]
    players: tuple[int, int]
    usual_players: int


def _choices() -> TearsChoices:
    players = (candles.MIN_PLAYERS, candles.MAX_PLAYERS)
    return TearsChoices(list(candles.BEADS), players, candles.PLAYERS)


ODDS = Odds((tears,), _TERMS, _choices)
SEAT_QUESTIONS = ()
