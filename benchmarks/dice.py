"""`dreamtable.roll`, beside the d20 package. Both sides keep every die of every roll."""

import subprocess
import sys
from functools import partial
from statistics import median
from time import process_time

import d20

from benchmarks.interfaces import child_milliseconds, command
from benchmarks.report import Row
from dreamtable import roll

EXPRESSIONS = (
    *("d20", "1d20+5", "2d20kl1", "2d20kh1+7", "d%", "2d6", "3d6+2", "4d6kh3", "4d4", "8d6"),
    *("8d8", "10d10", "20d6", "100d6", "1d8+2d6+4", "d20+d4-1", "(2d6+3)*2", "5d10kh2", "3d6!"),
    "1d8 + 3 [fire]",
)
ROUNDS = 5


def measure(rolls=400, launches=15):
    """Rows of microseconds a roll, then of milliseconds for a whole process."""
    for text in EXPRESSIONS:
        yield _rolling(f"Roll {text}, repeated", [[text] * rolls] * ROUNDS)
        # A constant that is never used twice defeats both sides' caches.
        fresh = [[f"{n}+{text}" for n in range(r * rolls, (r + 1) * rolls)] for r in range(ROUNDS)]
        yield _rolling(f"Roll {text}, fresh", fresh)
    yield _whole_process(launches)


def _rolling(name, batches):
    times = [(_each(_own, texts), _each(_peer, _as_d20_writes(texts))) for texts in batches]
    ours, theirs = map(min, zip(*times, strict=True))
    return Row(name, "µs", ours, "d20", theirs, 2)


def _as_d20_writes(texts):
    return [text.replace("d6!", "d6e6") for text in texts]


def _own(text):
    return roll(text).total


def _peer(text):
    return d20.roll(text).total


def _each(throw, texts):
    start = process_time()
    for text in texts:
        throw(text)
    return 1e6 * (process_time() - start) / len(texts)


def _whole_process(launches):
    ours = partial(command, "roll", "d20")
    peer = [sys.executable, "-c", "import d20; print(d20.roll('d20'))"]
    theirs = partial(subprocess.run, peer, check=True, capture_output=True)
    times = [(child_milliseconds(ours), child_milliseconds(theirs)) for _ in range(launches)]
    name = "dreamtable roll d20, as a whole process"
    our_ms, their_ms = map(median, zip(*times, strict=True))
    return Row(name, "ms", our_ms, "Python importing d20 and rolling", their_ms, 1)
