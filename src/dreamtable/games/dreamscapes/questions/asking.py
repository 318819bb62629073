"""Checks on what is asked about Dreamscapes, and the wording of what an answer assumes."""

from dreamtable.core.message import Text, msg
from dreamtable.core.spelling import among
from dreamtable.games.dreamscapes.model.checks import MANNERS, NO_DEFENCE, Manner
from dreamtable.games.dreamscapes.model.heart import Bands, bands_for
from dreamtable.games.dreamscapes.model.options import DEFAULTS, OPTIONS
from dreamtable.games.dreamscapes.odds.throws import Reroll
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.packs import builtin

ARREST, SPARE_DIE = DEFAULTS["arrest"], DEFAULTS["spare_die"]
DEFENCES = range(1, NO_DEFENCE + 1)
POLICIES: dict[Reroll, Text] = {
    "never": msg("Nothing is rerolled."),
    "failures": msg("A failed d20 is rerolled whenever the rules allow."),
}


def check_option(name: str, value: str) -> None:
    """Refuse what a table could not choose for this option."""
    field = next(field for field in OPTIONS if field.name == name)
    among(
        msg("The table option {name}", name=name), value, [choice.value for choice in field.choices]
    )


def check_rolling(manner: Manner, spare_die: str, reroll: Reroll = "never") -> None:
    """Refuse a way of rolling that the rules do not have."""
    among(msg("The manner"), manner, MANNERS)
    among(msg("The reroll policy"), reroll, POLICIES)
    check_option("spare_die", spare_die)


def pack_or_builtin(pack: DreamscapesPack | None) -> DreamscapesPack:
    """The pack that was given, or the game's own."""
    return pack or builtin("dreamscapes")


def bands_at(pack: DreamscapesPack, age: int, resting: int | None = None) -> Bands:
    """The bands of an agent whom this pack could roll up."""
    heart = pack.heart
    resting = heart.resting[0] if resting is None else resting
    return bands_for(
        heart,
        among(msg("Age"), age, heart.ages),
        among(msg("Resting Heart Rate"), resting, heart.resting),
    )


def rate_within(bands: Bands, heart_rate: int) -> int:
    """A Heart Rate at which an agent is not already in a crisis."""
    return among(msg("Heart Rate at this age"), heart_rate, range(1, bands.maximum + 1))
