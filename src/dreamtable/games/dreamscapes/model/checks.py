"""What a d20 means: which die is kept, what it costs in beats, and whether it succeeds."""

from collections.abc import Sequence
from typing import Literal

D20 = 20
NO_DEFENCE = D20 + 1
"""A Defence that negates nothing."""

Manner = Literal["plain", "careful", "reckless"]
MANNERS: tuple[Manner, ...] = ("plain", "careful", "reckless")

Verdict = Literal["hit", "miss", "negated"]


def dice_thrown(manner: Manner) -> int:
    """How many d20s a roll in this manner throws."""
    return 1 if manner == "plain" else 2


def kept_die(faces: Sequence[int], manner: Manner) -> int:
    """Reckless takes the higher and Careful the lower, whatever the roll is for."""
    return max(faces) if manner == "reckless" else min(faces)


def beats_added(faces: Sequence[int], manner: Manner, spare_die: str = "ignored") -> int:
    """What a d20 roll adds to Heart Rate, under the `spare_die` table option."""
    return sum(faces) if spare_die == "counts" else kept_die(faces, manner)


def attack_verdict(die: int, to_hit: int, defence: int = NO_DEFENCE) -> Verdict:
    """A roll must reach the attacker's to-hit number and stay below the target's Defence."""
    if die >= defence:
        return "negated"
    return "hit" if die >= to_hit else "miss"


def save_passes(die: int, need: int) -> bool:
    """A save needs its number or more."""
    return die >= need


def attribute_passes(die: int, score: int) -> bool:
    """An attribute roll needs the score or less."""
    return die <= score
