"""What a benchmark reports, and how it is printed."""

import gc
from dataclasses import dataclass
from time import process_time

GROWTH = 10
_LINEAR = 0.8  # Give or take the noise.


@dataclass(frozen=True)
class Row:
    """Less is better. `target` is how many times less than `theirs` we mean `ours` to be."""

    measure: str
    unit: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    target: float | None = None
    note: str = ""

    def cells(self):
        ours = f"{figure(self.ours)} {self.unit}".strip()
        if self.theirs is None:
            return self.measure, ours, "", "", self.note
        ratio = self.theirs / self.ours
        verdict = ""
        if self.target:
            verdict = f"{figure(self.target)}×: {'met' if ratio >= self.target else 'MISSED'}"
        theirs = f"{self.peer}: {figure(self.theirs)} {self.unit}".strip()
        notes = "; ".join(filter(None, (verdict, self.note)))
        return self.measure, ours, theirs, f"{figure(ratio)}×", notes


def cpu_milliseconds(job):
    gc.collect()  # Or a job would pay for what earlier parts left behind.
    start = process_time()
    job()
    return 1000 * (process_time() - start)


def least(timer, job, runs=3):
    return min(timer(job) for _ in range(runs))


def growth(name, noun, size, job_of):
    """A job at ten times its usual `size`, beside ten of the usual. Each is the best of two."""

    def times(n):
        yield name, min(cpu_milliseconds(job_of(n)) for _ in range(2))

    return next(grown(noun, size, times))


def grown(noun, size, times_of):
    """The same for each of the named milliseconds that `times_of` gives for a size."""
    usual, beside = dict(times_of(size)), f"{GROWTH} × {size} {noun}"
    for name, large in times_of(size * GROWTH):
        measure, note = f"{name}, {size * GROWTH:,} {noun}", f"{figure(usual[name])} ms for {size}"
        yield Row(measure, "ms", large, beside, usual[name] * GROWTH, _LINEAR, note)


def figure(number):
    """Three significant digits, or a whole number."""
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def print_table(rows):
    """As Markdown, each row as soon as it is measured."""
    print("| Measure | Dreamtable | Beside | Ratio | Target and notes |\n" + "| --- " * 5 + "|")
    for row in rows:
        print(f"| {' | '.join(row.cells())} |", flush=True)
