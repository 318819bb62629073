"""The table options of Tears in Rain."""

from collections.abc import Mapping

from dreamtable.core import fields
from dreamtable.core.fields import Choice, Field
from dreamtable.core.text import listing
from dreamtable.games.tears.pack import TearsPack

_MARKS = {
    (5, 10, 15): "The author's rule. Most games end in death.",
    (6, 12, 18): "A little more time.",
    (9, 18, 27): "Death comes only with the last bead.",
}
_APPARITION = (
    Choice("left", "To the left", "The next player in turn order."),
    Choice("right", "To the right", "The player before, in turn order."),
)
_KEY_PHRASES = (
    Choice("any", "From any list"),
    Choice("deepening", "Deepening", "They grow stranger as the candles go out."),
)
_CANDLELIGHT = (
    Choice("drawn", "On every screen"),
    Choice("phones", "Each phone is a candle", "For one room. Each goes dark in its turn."),
    Choice("real", "Real candles", "You are cued to blow them out."),
)


def option_fields(pack: TearsPack) -> tuple[Field, ...]:
    """The options, with the pack's candle marks as the default."""
    marks = (
        Choice(",".join(map(str, marks)), f"At {listing(map(str, marks))} beads", hint)
        for marks, hint in {pack.candles: "This pack's rule.", **_MARKS}.items()
    )
    usual = ",".join(map(str, pack.candles))
    return (
        fields.choice("candles", "Candles go out", marks, default=usual),
        fields.choice("apparition", "The apparition sits", _APPARITION, default="left"),
        fields.choice("key_phrases", "Key phrases", _KEY_PHRASES, default="any"),
        fields.choice("candlelight", "Candlelight", _CANDLELIGHT, default="drawn"),
    )


def marks_of(options: Mapping[str, str]) -> tuple[int, ...]:
    """The candle marks that a table has chosen, for three players."""
    return tuple(map(int, options["candles"].split(",")))
