"""One d20 roll, with its rerolls."""

from msgspec import Struct

from dreamtable.core.chances import Exact
from dreamtable.core.message import Text, msg
from dreamtable.core.refusal import Refusal
from dreamtable.core.spelling import among
from dreamtable.games.dreamscapes.model.checks import MANNERS, Manner
from dreamtable.games.dreamscapes.model.heart import Zone, zone_of
from dreamtable.games.dreamscapes.odds import throws
from dreamtable.games.dreamscapes.odds.roll import RollOdds, roll_odds
from dreamtable.games.dreamscapes.odds.throws import FACES, Passing, Reroll, d20_throws
from dreamtable.games.dreamscapes.questions.asking import (
    DEFENCES,
    POLICIES,
    SPARE_DIE,
    bands_at,
    check_rolling,
    pack_or_builtin,
    rate_within,
)
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack


class RollAnswer(Struct, frozen=True):
    """`zone` is where the roll is made. A hit's damage roll is not counted."""

    success: Exact
    crisis: Exact
    mean_beats: Exact
    zone: Zone
    manner: Manner
    spare_die: str
    reroll: Reroll
    policy: Text


class DefencesAnswer(Struct, frozen=True):
    """For each manner, the odds of an attack on each Defence that it can hit."""

    zone: Zone
    spare_die: str
    reroll: Reroll
    policy: Text
    manners: dict[Manner, dict[int, RollOdds]]


def roll(
    *,
    age: int,
    heart_rate: int,
    need: int | None = None,
    defence: int | None = None,
    under: int | None = None,
    manner: Manner = "plain",
    reroll: Reroll = "never",
    spare_die: str = SPARE_DIE,
    pack: DreamscapesPack | None = None,
) -> RollAnswer:
    """One d20 roll: a save (need), an attack (need and defence) or an attribute roll (under)."""
    check_rolling(manner, spare_die, reroll)
    bands = bands_at(pack_or_builtin(pack), age)
    falls = d20_throws(_passing(need, defence, under), manner, spare_die)
    odds = roll_odds(bands, rate_within(bands, heart_rate), falls, reroll)
    figures = odds.success, odds.crisis, odds.mean_beats
    zone = zone_of(bands, heart_rate)
    return RollAnswer(*figures, zone, manner, spare_die, reroll, POLICIES[reroll])


def defences(
    *,
    age: int,
    heart_rate: int,
    need: int,
    reroll: Reroll = "never",
    spare_die: str = SPARE_DIE,
    pack: DreamscapesPack | None = None,
) -> DefencesAnswer:
    """Careful against plain against Reckless, for an attack on each Defence."""
    check_rolling("plain", spare_die, reroll)
    bands = bands_at(pack_or_builtin(pack), age)
    rate = rate_within(bands, heart_rate)
    hits = {defence: faces for defence in DEFENCES if (faces := _passing(need, defence, None))}
    manners = {
        manner: {
            defence: roll_odds(bands, rate, d20_throws(faces, manner, spare_die), reroll)
            for defence, faces in hits.items()
        }
        for manner in MANNERS
    }
    return DefencesAnswer(zone_of(bands, rate), spare_die, reroll, POLICIES[reroll], manners)


def _passing(need: int | None, defence: int | None, under: int | None) -> Passing:
    if under is not None and need is None and defence is None:
        return throws.under(among(msg("The attribute (under)"), under, FACES))
    if need is None or under is not None:
        raise Refusal(
            "bad_value",
            msg(
                "Give either need, with a defence if it is an attack, "
                "or under for an attribute roll."
            ),
        )
    among(msg("The number to reach (need)"), need, FACES)
    if defence is None:
        return throws.saving(need)
    return throws.hitting(need, among(msg("Defence"), defence, DEFENCES))
