"""The table options of Tears in Rain."""

from collections.abc import Mapping

from dreamtable.core import fields, post
from dreamtable.core.fields import Choice, Field
from dreamtable.core.memo import remembered
from dreamtable.core.message import listed, msg
from dreamtable.games.tears.pack import TearsPack

_MARKS = {
    (5, 10, 15): msg("The author's rule. Most games end in death."),
    (6, 12, 18): msg("A little more time."),
    (9, 18, 27): msg("Death comes only with the last bead."),
}
_APPARITION = (
    Choice("left", msg("To the left"), msg("The next player in turn order.")),
    Choice("right", msg("To the right"), msg("The player before, in turn order.")),
)
_KEY_PHRASES = (
    Choice("any", msg("From any list")),
    Choice("deepening", msg("Deepening"), msg("They grow stranger as the candles go out.")),
)
_CANDLELIGHT = (
    Choice("drawn", msg("On every screen")),
    Choice(
        "phones", msg("Each phone is a candle"), msg("For one room. Each goes dark in its turn.")
    ),
    Choice("real", msg("Real candles"), msg("You are cued to blow them out.")),
)


@remembered
def option_fields(pack: TearsPack) -> tuple[Field, ...]:
    """The options, with the pack's candle marks as the default."""
    marks = (
        Choice(
            ",".join(map(str, marks)), msg("At {marks} beads", marks=listed(map(str, marks))), hint
        )
        for marks, hint in {pack.candles: msg("This pack's rule."), **_MARKS}.items()
    )
    usual = ",".join(map(str, pack.candles))
    return (
        fields.choice("candles", msg("Candles go out"), marks, default=usual),
        fields.choice("apparition", msg("The apparition sits"), _APPARITION, default="left"),
        fields.choice("key_phrases", msg("Key phrases"), _KEY_PHRASES, default="any"),
        fields.choice("candlelight", msg("Candlelight"), _CANDLELIGHT, default="drawn"),
        post.OPTION,
    )


def marks_of(options: Mapping[str, str]) -> tuple[int, ...]:
    """The candle marks that a table has chosen, for three players."""
    return tuple(map(int, options["candles"].split(",")))
