"""A dice expression that has been read, and one roll of it."""

import re
from collections.abc import Sequence
from random import Random

from msgspec import Struct

from dreamtable.core.dice.pool import Die, Pool, Throw
from dreamtable.core.message import msg, plural
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted


class Sum(Struct, frozen=True, gc=False):
    """A constant plus terms. A term is a number times factors: pools, by place, or inner sums."""

    constant: int
    terms: tuple[tuple[int, tuple["int | Sum", ...]], ...]

    def value(self, pools: Sequence[int]) -> int:
        """What it comes to, given each pool's total."""
        total = self.constant
        for product, factors in self.terms:
            for factor in factors:
                product *= pools[factor] if isinstance(factor, int) else factor.value(pools)
            total += product
        return total


class Expression(Struct, frozen=True, gc=False):
    """Dice ready to be rolled any number of times. `layout` has a `{}` where each pool stands."""

    pools: tuple[Pool, ...]
    sum: Sum
    layout: str
    label: str = ""

    def __str__(self) -> str:
        """How the input was read, less its label: `1d20 - 2` for `D20−2`."""
        return self.layout.format(*self.pools)

    def roll(self, dice: Random) -> "Roll":
        """Roll it with this source of chance."""
        return self._roll(dice.randint)

    def roll_typed(self, typed: str) -> "Roll":
        """Take the faces of real dice, such as `9 18`, in the order that the dice are written."""
        faces = read_faces(typed)
        unused = iter(faces)

        def throw(lowest: int, highest: int) -> int:
            face = next(unused, None)
            if face is None:
                raise self._miscounted(len(faces))
            if not lowest <= face <= highest:
                raise Refusal(
                    "bad_dice",
                    msg("A d{sides} shows 1 to {sides}, never {face}.", sides=highest, face=face),
                )
            return face

        roll = self._roll(throw)
        if len(roll.dice) != len(faces):
            raise self._miscounted(len(faces))
        return roll

    def _roll(self, throw: Throw) -> "Roll":
        groups, totals = [], []
        for pool in self.pools:
            dice, total = pool.roll(throw)
            groups.append(dice)
            totals.append(total)
        return Roll(self, groups, self.sum.value(totals))

    def _miscounted(self, typed: int) -> Refusal:
        needed = sum(pool.count for pool in self.pools)
        if any(pool.explodes for pool in self.pools):
            text = plural(
                "{dice} needs {n} face, and one more straight after each die that explodes, "
                "but you typed {typed}.",
                "{dice} needs {n} faces, and one more straight after each die that explodes, "
                "but you typed {typed}.",
                needed,
                dice=str(self),
                typed=typed,
            )
        else:
            text = plural(
                "{dice} needs {n} face, but you typed {typed}.",
                "{dice} needs {n} faces, but you typed {typed}.",
                needed,
                dice=str(self),
                typed=typed,
            )
        return Refusal("bad_dice", text)


class Roll(Struct, frozen=True, gc=False):
    """What the dice showed. `groups` holds the dice of each of the expression's pools."""

    expression: Expression
    groups: Sequence[Sequence[Die]]
    total: int

    def __str__(self) -> str:
        told = f"{self.working} = {self.total}"
        return f"{self.label}: {told}" if self.label else told

    @property
    def label(self) -> str:
        """The words after the dice, if any."""
        return self.expression.label

    @property
    def dice(self) -> list[Die]:
        """Every die, kept or not, in the order thrown."""
        return [die for group in self.groups for die in group]

    @property
    def faces(self) -> list[int]:
        """Every face, kept or not, in the order thrown."""
        return [die.face for die in self.dice]

    @property
    def kept_sum(self) -> int:
        """The kept faces added up, whatever signs, constants or multipliers surround them."""
        return sum(die.face for die in self.dice if die.kept)

    @property
    def working(self) -> str:
        """The expression with its faces, dropped ones in brackets: `2d20kh1 [(9), 18] + 2`."""
        pools = zip(self.expression.pools, self.groups, strict=True)
        return self.expression.layout.format(
            *(f"{pool} [{', '.join(map(str, dice))}]" for pool, dice in pools)
        )


def read_faces(typed: str) -> list[int]:
    """The numbers in `9 18` or `9, 18`."""
    words = re.findall(r"[^\s,;]+", typed)
    for word in words:
        if not word.isdecimal() or len(word) > 9:
            raise Refusal(
                "bad_dice",
                msg("{word} is not a die's face. Type faces like 14, or 9 18.", word=quoted(word)),
            )
    return [int(word) for word in words]
