"""Beads and candles: the arithmetic of how long the crewmember has."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal

Ending = Literal["death", "slumber"]

PLAYERS = 3
MIN_PLAYERS = 2
MAX_PLAYERS = 6
CANDLES = 3
ROUNDS = NEED, SOLUTION, FALLOUT = 1, 2, 3
BEADS = {"positive": 1, "neutral": 2, "negative": 3}
HANDFUL = max(BEADS.values())


def scenes(players: int) -> int:
    """The most scenes that a game can have."""
    return len(ROUNDS) * players


def bowl(players: int) -> int:
    """The beads in the first bowl at the start."""
    return HANDFUL * scenes(players)


def marks_for(marks: Sequence[int], players: int) -> tuple[int, ...]:
    """The spent beads at which each candle goes out, scaled from three players and rounded up."""
    return tuple(-(-mark * players // PLAYERS) for mark in marks)


def candles_lit(spent: int, marks: Sequence[int]) -> int:
    """How many candles may still burn with this many beads spent."""
    return CANDLES - bisect_right(marks, spent)


def ending(lit: int, scenes_played: int, players: int) -> Ending | None:
    """How the game ends after a scene and its candle, if it does."""
    if lit == 0:
        return "death"
    return "slumber" if scenes_played == scenes(players) else None
