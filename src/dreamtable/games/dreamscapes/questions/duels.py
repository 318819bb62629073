"""One agent against one foe."""

from msgspec import Struct

from dreamtable.core.chances import Exact
from dreamtable.core.message import Text, joined, msg
from dreamtable.core.spelling import among
from dreamtable.games.dreamscapes.model.checks import Manner
from dreamtable.games.dreamscapes.odds.duel import Duel, Fighter, duel_odds
from dreamtable.games.dreamscapes.odds.throws import Reroll
from dreamtable.games.dreamscapes.questions.asking import (
    ARREST,
    POLICIES,
    SPARE_DIE,
    bands_at,
    check_option,
    check_rolling,
    pack_or_builtin,
    rate_within,
)
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

_HIT_POINTS = range(1, 201)
_TERMS = msg(
    "The agent attacks first, keeps every damage roll and uses no ability. Nobody flees."
    " An arrest on the winning blow counts as an arrest."
)


class DuelAnswer(Struct, frozen=True):
    """`win`, `dropped` (to 0 HP) and `arrest` add up to 1. `crisis` is at least one on the way."""

    win: Exact
    dropped: Exact
    arrest: Exact
    crisis: Exact
    agent: str
    foe: str
    agent_numbers: Fighter
    foe_numbers: Fighter
    age: int
    heart_rate: int
    manner: Manner
    spare_die: str
    reroll: Reroll
    policy: Text


def duel(
    *,
    agent: str = "security",
    foe: str = "elite",
    age: int | None = None,
    resting: int | None = None,
    heart_rate: int | None = None,
    hp: int | None = None,
    foe_hp: int | None = None,
    manner: Manner = "plain",
    reroll: Reroll = "never",
    spare_die: str = SPARE_DIE,
    arrest: str = ARREST,
    pack: DreamscapesPack | None = None,
) -> DuelAnswer:
    """An agent of some class against one foe, by its tier or its own id, to the finish.

    Unless told otherwise both are unhurt, and the agent is of middling age and at rest.
    """
    check_rolling(manner, spare_die, reroll)
    check_option("arrest", arrest)
    pack = pack_or_builtin(pack)
    playbook = pack.classes[among(msg("The agent's class"), agent.lower(), pack.classes)]
    foe = foe.lower()
    named = pack.foes.get(foe) if foe not in pack.tiers else None
    tier = (
        named.numbers(pack.tiers) if named else pack.tiers[among(msg("The foe"), foe, pack.tiers)]
    )
    ages = pack.heart.ages
    age = ages[(len(ages) - 1) // 2] if age is None else age
    bands = bands_at(pack, age, resting)
    rate = bands.resting if heart_rate is None else rate_within(bands, heart_rate)
    ours = Fighter(
        _hp(msg("HP"), hp, playbook.hp), playbook.to_hit, playbook.defence, playbook.damage
    )
    theirs = Fighter(
        _hp(msg("The foe's HP"), foe_hp, tier.hp),
        tier.to_hit,
        tier.defence,
        tier.damage,
        tier.attacks,
    )
    malfunction = playbook.saves.malfunction
    odds = duel_odds(
        Duel(ours, theirs, pack.heart, bands, rate, malfunction, manner, reroll, spare_die, arrest)
    )
    return DuelAnswer(
        win=odds.win,
        dropped=odds.dropped,
        arrest=odds.arrest,
        crisis=odds.crisis,
        agent=playbook.name,
        foe=(named or tier).name,
        agent_numbers=ours,
        foe_numbers=theirs,
        age=age,
        heart_rate=rate,
        manner=manner,
        spare_die=spare_die,
        reroll=reroll,
        policy=joined(POLICIES[reroll], _TERMS),
    )


def _hp(name: Text, given: int | None, full: int) -> int:
    return full if given is None else among(name, given, _HIT_POINTS)
