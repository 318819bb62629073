"""Reading dice as players type them. All of the input is honoured, or it is refused.

sum     = product {("+" | "-") product}
product = factor {("*" | "x") factor}
factor  = ["+" | "-"] [manner] (pool | number | "(" sum ")") [manner]
pool    = [number] "d" (number | "%") {"!" | ("k" | "kh" | "kl" | "dh" | "dl") [number]}
"""

import re
from functools import lru_cache
from math import prod

from msgspec.structs import replace

from dreamtable.core.dice import limits
from dreamtable.core.dice.expression import Expression, Sum
from dreamtable.core.dice.label import read_label
from dreamtable.core.dice.pool import MANNERS, Pool, Selector
from dreamtable.core.dice.scanner import Scanner
from dreamtable.core.message import Text, msg, number, plural
from dreamtable.core.refusal import Refusal

_SELECTORS: dict[str, Selector] = {"k": "kh", "kh": "kh", "kl": "kl", "dh": "dh", "dl": "dl"}

_SIGN = re.compile(r" ?([-+])")
_TIMES = re.compile(r" ?(?:\*|x(?= ?(?:[0-9(]|d[0-9%])))")
_OPEN = re.compile(r" ?\(")
_CLOSE = re.compile(r" ?\)")
_NUMBER = re.compile(r" ?([0-9]+)")
_DICE = re.compile(r" ?(?:([0-9]+) ?)?d ?([0-9]+|%)")
_NO_SIDES = re.compile(r" ?[0-9]* ?d(?: |$|(?=[-+*)]))")
_EXPLODE = re.compile(r" ?!")
# After a space it must be a whole word, or `1d20 keep calm` would keep a die.
_SELECT = re.compile(
    r"(?:(?=[kd])| (?=(?:k[hl]?|d[hl])(?:[0-9]|$|[ +*)!#]|-(?![^\W\d]{2}))))"
    r"(k[hl]?|d[hl])(?: ?([0-9]+)(?![0-9]|st\b|nd\b|rd\b|th\b))?"
)
_MANNER = re.compile(rf"( ?)({'|'.join(MANNERS)})(?![\w'’]|-[^\W\d]{{2}})")

_D20 = Pool(1, 20)


def parse(text: str) -> Expression:
    """Read dice such as `4d6kh3 + 2 strength`, or raise a `Refusal` that marks the place."""
    if len(text) > limits.LENGTH:
        raise Refusal(
            "dice_limit",
            msg(
                "Those dice run to {length} characters, past the limit of {limit}.",
                length=number(len(text)),
                limit=limits.LENGTH,
            ),
        )
    return _parse(text)


@lru_cache(maxsize=1024)
def _parse(text: str) -> Expression:
    return _Parser(text).expression()


class _Parser(Scanner):
    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        self.pools: list[Pool] = []
        self.layout = ""

    def expression(self) -> Expression:
        if not self.typed:
            raise Refusal("bad_dice", msg("Say which dice to roll, such as d20 or 2d6+3."))
        total = self.sum(depth=0)
        if self.sees(_CLOSE):
            raise self.refusal(msg("This bracket was never opened."))
        label = read_label(self)
        if _reach(total, self.pools) > limits.TOTAL:
            raise Refusal(
                "dice_limit",
                msg("That could total more than the limit of {limit}.", limit=number(limits.TOTAL)),
            )
        return Expression(tuple(self.pools), total, self.layout, label)

    def sum(self, depth: int) -> Sum:
        constant, terms, sign = 0, [], 1
        while True:
            scale, factors = self.product(depth)
            if factors:
                terms.append((sign * scale, factors))
            else:
                constant += sign * scale
            if not (found := self.take(_SIGN)):
                return Sum(constant, tuple(terms))
            sign = -1 if found[1] == "-" else 1
            self.layout += f" {found[1]} "

    def product(self, depth: int) -> tuple[int, tuple[int | Sum, ...]]:
        scale = 1
        factors: list[int | Sum] = []
        while True:
            if (found := self.take(_SIGN)) and found[1] == "-":
                scale = -scale
                self.layout += "-"
            scale *= self.factor(factors, depth)
            while found := self.take(_MANNER):
                self.roll_twice(found, self.meant_by(found))
            if not self.take(_TIMES):
                return scale, tuple(factors)
            self.layout += " * "

    def factor(self, factors: list[int | Sum], depth: int) -> int:
        """Add what is rolled to `factors`, and return what is a plain number."""
        manner = self.take(_MANNER)
        dice = self.take(_DICE)
        if dice or manner:
            factors.append(len(self.pools))
            self.pools.append(self.pool(dice) if dice else _D20)
            self.layout += "{}"
            if manner:
                self.roll_twice(manner, len(self.pools) - 1)
        elif self.take(_NO_SIDES):
            raise self.refusal(msg("Say how many sides the die has, as in d20."))
        elif found := self.take(_NUMBER):
            self.layout += str(int(found[1]))
            return int(found[1])
        elif self.sees(_OPEN):
            factors.append(self.brackets(depth + 1))
        else:
            raise self.refusal(msg("Dice or a number must come here, such as d20 or 3."))
        return 1

    def brackets(self, depth: int) -> Sum:
        if depth > limits.NESTING:
            raise self.past_limit(
                msg("Brackets nest to a limit of {limit}.", limit=limits.NESTING), self.place
            )
        self.take(_OPEN)
        self.layout += "("
        inner = self.sum(depth)
        if not self.take(_CLOSE):
            raise self.refusal(msg("A closing bracket must come here."))
        self.layout += ")"
        return inner

    def pool(self, found: re.Match[str]) -> Pool:
        count, sides = int(found[1] or 1), 100 if found[2] == "%" else int(found[2])
        if count == 0:
            raise self.refusal(msg("Roll at least one die."), found.start())
        if sides == 0:
            raise self.refusal(msg("A die has at least one side."), found.start(2))
        if sides > limits.SIDES:
            raise self.past_limit(
                msg("A die has a limit of {limit} sides.", limit=number(limits.SIDES)),
                found.start(2),
            )
        self.make_room(count, found.start())
        pool = Pool(count, sides)
        while modified := self.modified(pool):
            pool = modified
        return pool

    def modified(self, pool: Pool) -> Pool | None:
        place = self.place
        if not pool.explodes and self.take(_EXPLODE):
            if pool.sides == 1:
                raise self.past_limit(
                    msg(
                        "A d1 would explode for ever, past the limit of {limit} explosions a die.",
                        limit=limits.EXPLOSIONS,
                    ),
                    place,
                )
            return replace(pool, explodes=True)
        if not (found := self.take(_SELECT)):
            return None
        name, count = _SELECTORS[found[1]], int(found[2] or 1)
        left = len(pool.kept(pool.count))
        if name[0] == "k" and not 1 <= count <= left:
            text = plural(
                "You cannot keep {count} of {n} die.",
                "You cannot keep {count} of {n} dice.",
                left,
                count=count,
            )
            raise self.refusal(text, place)
        if name[0] == "d" and not 1 <= count < left:
            text = plural(
                "You cannot drop {count} of {n} die.",
                "You cannot drop {count} of {n} dice.",
                left,
                count=count,
            )
            raise self.refusal(text, place)
        return replace(pool, selectors=(*pool.selectors, (name, count)))

    def meant_by(self, manner: re.Match[str]) -> int:
        """The pool that a word such as `adv` is about: in `d20 + d4 adv`, the d20."""
        last = len(self.pools) - 1
        if manner[1] and self.pools.count(_D20) == 1:
            return self.pools.index(_D20)
        return last

    def roll_twice(self, manner: re.Match[str], place: int) -> None:
        if place < 0 or self.pools[place] != Pool(1, sides := self.pools[place].sides):
            raise self.refusal(
                msg(
                    "“{word}” needs one plain die to roll twice, as in d20 {word}.", word=manner[2]
                ),
                manner.start(),
            )
        self.make_room(1, manner.start())
        self.pools[place] = Pool(2, sides, selectors=((MANNERS[manner[2]], 1),))

    def make_room(self, dice: int, place: int) -> None:
        if dice + sum(pool.count for pool in self.pools) > limits.DICE:
            raise self.past_limit(
                msg("One roll has a limit of {limit} dice.", limit=number(limits.DICE)), place
            )

    def past_limit(self, complaint: Text, place: int) -> Refusal:
        return self.refusal(complaint, place, "dice_limit")


def _reach(total: Sum, pools: list[Pool]) -> int:
    """No roll is further from zero than this."""
    return abs(total.constant) + sum(
        abs(scale)
        * prod(
            pools[it].most_dice * pools[it].sides if isinstance(it, int) else _reach(it, pools)
            for it in factors
        )
        for scale, factors in total.terms
    )
