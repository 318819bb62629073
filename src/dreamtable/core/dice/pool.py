"""Dice of one size that are rolled together, such as `4d6kh3`."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from dreamtable.core.dice import limits

Selector = Literal["kh", "kl", "dh", "dl"]
Throw = Callable[[int, int], int]
"""Gives a face from the lowest to the highest, as `Random.randint` does."""

MANNERS: dict[str, Selector] = {
    "advantage": "kh",
    "adv": "kh",
    "reckless": "kh",
    "disadvantage": "kl",
    "disadv": "kl",
    "dis": "kl",
    "careful": "kl",
}
"""Words that roll one die twice, and which of the two they keep."""


class Die(Struct, frozen=True, gc=False):
    """One die as it fell. An `exploded` die earned the one after it."""

    sides: int
    face: int
    kept: bool = True
    exploded: bool = False

    def __str__(self) -> str:
        shown = f"{self.face}!" if self.exploded else str(self.face)
        return shown if self.kept else f"({shown})"


class Pool(Struct, frozen=True, gc=False):
    """`count` dice. Explosions join the pool first; then `selectors` keep or drop, in order."""

    count: int
    sides: int
    explodes: bool = False
    selectors: tuple[tuple[Selector, int], ...] = ()

    def __str__(self) -> str:
        selectors = "".join(f"{name}{number}" for name, number in self.selectors)
        return f"{self.count}d{self.sides}{'!' if self.explodes else ''}{selectors}"

    @property
    def most_dice(self) -> int:
        """How many dice there are if every one explodes as often as it may."""
        return self.count * (1 + limits.EXPLOSIONS * self.explodes)

    def kept(self, rolled: int) -> range:
        """Which of `rolled` dice count, by rank from the lowest."""
        ranks = range(rolled)
        for name, number in self.selectors:
            if name == "kh":
                ranks = ranks[-number:]
            elif name == "kl":
                ranks = ranks[:number]
            elif name == "dh":
                ranks = ranks[:-number]
            else:
                ranks = ranks[number:]
        return ranks

    def roll(self, throw: Throw) -> tuple[list[Die], int]:
        """Every die in the order thrown, and the sum of those kept."""
        sides = self.sides
        if self.explodes:
            dice = [die for _ in range(self.count) for die in self._chain(throw)]
        elif self.count == 1:
            face = throw(1, sides)
            return [Die(sides, face)], face
        else:
            dice = [Die(sides, throw(1, sides)) for _ in range(self.count)]
        faces = [die.face for die in dice]
        total = sum(faces)
        if self.selectors:
            ranked = sorted(range(len(faces)), key=faces.__getitem__)
            kept = self.kept(len(faces))
            for place in ranked[: kept.start] + ranked[kept.stop :]:
                dice[place] = Die(sides, faces[place], False, dice[place].exploded)
                total -= faces[place]
        return dice, total

    def _chain(self, throw: Throw) -> list[Die]:
        chain: list[Die] = []
        while (face := throw(1, self.sides)) == self.sides and len(chain) < limits.EXPLOSIONS:
            chain.append(Die(self.sides, face, exploded=True))
        return [*chain, Die(self.sides, face)]
