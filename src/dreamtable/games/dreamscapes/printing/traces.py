"""An agent's Heart Rate through one mission, and its chart."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape

from dreamtable.core.message import Text, joined, msg, plural
from dreamtable.games.dreamscapes.model.heart import Bands, in_crisis
from dreamtable.printing.book import Figure, said
from dreamtable.printing.svg import drawing

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _MARGIN = 520, 130, 30, 458, 8
_MOST_DOTS = 80
_FEWEST_STEPS = 12
_DASHED = 'stroke-width=".6" stroke-dasharray="3 3"'
_CROSS = "m-4-4l8 8m0-8l-8 8"
_NO_CRISIS = msg("no crisis")
_FATES = {"arrest": msg("Cardiac arrest."), "ejected": msg("Ejected.")}
_BARS = "▁▂▃▄▅▆▇█"


@dataclass
class Trace:
    """`rates` begins at rest. `fate` is the status with which the agent went out, if they did."""

    name: str
    bands: Bands
    rates: list[int]
    rolls: int = 0
    ignored: set[int] = field(default_factory=set)
    crises: int = 0
    fate: str = ""

    def summary(self) -> Text:
        """The chart in words."""
        bands = self.bands
        rolls = plural("{n} roll", "{n} rolls", self.rolls)
        if ignored := len(self.ignored):
            rolls = plural("{rolls}, {n} ignored", "{rolls}, {n} ignored", ignored, rolls=rolls)
        figures = msg(
            "Peak {peak} of {maximum}; optimum {low}–{high}; {rolls}; {crises}.",
            peak=max(self.rates),
            maximum=bands.maximum,
            low=bands.low,
            high=bands.high,
            rolls=rolls,
            crises=plural("{n} crisis", "{n} crises", self.crises) if self.crises else _NO_CRISIS,
        )
        return joined(figures, _FATES.get(self.fate))

    def chart(self) -> Figure:
        """The trace over the agent's own bands."""
        low, high = min(self.bands.resting, *self.rates), max(self.bands.maximum, *self.rates)
        span = max(1, high - low)
        bars = "".join(_BARS[(rate - low) * (len(_BARS) - 1) // span] for rate in self.rates)
        sketch = f"{self.rates[0]} {bars} {self.rates[-1]}"
        svg = drawing(_WIDTH, _HEIGHT, self._shapes(low - span // 8, high))
        return Figure(
            "chart", svg, str(msg("A heart trace")), sketch, said(self.summary(), lead=self.name)
        )

    def _shapes(self, floor: int, ceiling: int) -> Iterator[str]:
        def y(rate: int) -> float:
            share = (rate - floor) / max(1, ceiling - floor)
            return round(_HEIGHT - _MARGIN - (_HEIGHT - 2 * _MARGIN) * share, 1)

        bands, flat = self.bands, self.fate == "arrest"
        yield (
            f'<path d="M{_LEFT} {y(bands.high)}H{_RIGHT}V{y(bands.low)}H{_LEFT}Z" stroke="none" '
            'fill="currentColor" fill-opacity=".11"/>'
        )
        yield _label(_RIGHT + 5, (y(bands.low) + y(bands.high)) / 2, msg("OPTIMUM"))
        yield _label(0, y(bands.low), bands.low)
        for name, rate in ((msg("RESTING"), bands.resting), (msg("MAXIMUM"), bands.maximum)):
            yield f'<path d="M{_LEFT} {y(rate)}H{_RIGHT}" {_DASHED}/>'
            yield _label(0, y(rate), rate) + _label(_RIGHT + 5, y(rate), name)
        step = (_RIGHT - _LEFT) / max(_FEWEST_STEPS, (len(self.rates) - 1) * (1.15 if flat else 1))
        points = [(round(_LEFT + step * n, 1), y(rate)) for n, rate in enumerate(self.rates)]
        line = "M" + " ".join(f"{x} {y}" for x, y in points) + f"V{y(floor)}H{_RIGHT}" * flat
        yield f'<path class="pen" d="{line}" stroke-width="1.5"/>'
        for n, (across, down) in enumerate(points):
            if in_crisis(bands, self.rates[n]):
                yield f'<path class="pen" d="M{across} {down}{_CROSS}" stroke-width="1.8"/>'
            elif len(points) <= _MOST_DOTS:
                ring = 'r="3.4"' if n in self.ignored else 'r="1.8" fill="currentColor"'
                yield f'<circle class="pen" cx="{across}" cy="{down}" {ring}/>'


def _label(x: float, y: float, words: Text | int) -> str:
    return (
        f'<text x="{x}" y="{y + 4}" font-family="Oswald, sans-serif" font-size="11" '
        f'fill="currentColor" stroke="none">{escape(str(words))}</text>'
    )
