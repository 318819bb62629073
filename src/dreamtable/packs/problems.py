"""What is wrong with a pack, and where."""

import re
from collections.abc import Iterable
from itertools import islice

from msgspec import Struct

from dreamtable.core.refusal import Refusal
from dreamtable.core.text import printable

MOST_PROBLEMS = 30

Key = tuple[str | int, ...]

_BARE = re.compile(r"[A-Za-z0-9_-]+")


class Problem(Struct, frozen=True):
    """One fault. `key` says where: a TOML key, a line or a cell, or nothing for the whole file."""

    key: str
    cause: str


class BadPack(Refusal):
    """A refusal that lists a file's problems, one to a line."""

    def __init__(self, filename: str, problems: Iterable[Problem]) -> None:
        found = list(islice(problems, MOST_PROBLEMS + 1))
        self.filename = filename
        self.problems = tuple(found[:MOST_PROBLEMS])
        lines = [
            ": ".join(filter(None, (filename[-200:], problem.key, problem.cause)))
            for problem in self.problems
        ]
        if len(found) > MOST_PROBLEMS:
            lines.append("There are more problems after these.")
        super().__init__("bad_pack", printable("\n".join(lines)))


def at(key: Key, cause: str) -> Problem:
    """A problem at a key, written as it would be in the file."""
    return Problem("".join(map(_step, key)).removeprefix("."), cause)


def _step(step: str | int) -> str:
    if isinstance(step, int):
        return f"[{step + 1}]"
    short = " ".join(step[:80].split())
    return f".{short}" if _BARE.fullmatch(short) else f'."{short}"'
