"""`dreamtable.roll`, beside the d20 package. Both sides keep every die of every roll."""

import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import d20

from benchmarks.report import Row
from dreamtable import roll

EXPRESSIONS = ("1d20+5", "4d6kh3", "2d20kl1")
ROUNDS = 5


def measure(rolls=2000, launches=15):
    """Rows of microseconds a roll, then of milliseconds for a whole process."""
    rows = []
    for text in EXPRESSIONS:
        repeated = [[text] * rolls] * ROUNDS
        # A constant that is never used twice defeats both sides' caches.
        fresh = [[f"{text}+{n}" for n in range(r * rolls, (r + 1) * rolls)] for r in range(ROUNDS)]
        rows += [
            _rolling(f"Roll {text}, repeated", repeated),
            _rolling(f"Roll {text}, fresh", fresh),
        ]
    return [*rows, _whole_process(launches)]


def _rolling(name, batches):
    times = [
        (_each(lambda text: roll(text).total, texts), _each(_peer, texts)) for texts in batches
    ]
    ours, theirs = map(min, zip(*times, strict=True))
    return Row(name, "µs", ours, "d20", theirs, 2)


def _peer(text):
    return d20.roll(text).total


def _each(throw, texts):
    start = process_time()
    for text in texts:
        throw(text)
    return 1e6 * (process_time() - start) / len(texts)


def _whole_process(launches):
    ours = [Path(sys.executable).with_name("dreamtable"), "roll", "d20"]
    theirs = [sys.executable, "-c", "import d20; print(d20.roll('d20'))"]
    times = [(_launch(ours), _launch(theirs)) for _ in range(launches)]
    name = "dreamtable roll d20, as a whole process"
    our_ms, their_ms = map(median, zip(*times, strict=True))
    return Row(name, "ms", our_ms, "Python importing d20 and rolling", their_ms, 1)


def _launch(command):
    start = perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return 1000 * (perf_counter() - start)
