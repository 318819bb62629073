"""Candles and beads as SVG, in the colour of the text. They hold nothing that anyone typed."""

from collections.abc import Sequence

from dreamtable.games.tears.candles import HANDFUL
from dreamtable.printing.svg import drawing

_WIDTH = 44
_FLAME = "M0-6C-8-8-8-17-4-23C-2-27 0-31 1-37C2-30 7-24 7-16C7-10 4-6 0-6Z"
_CORE = "M0-7C-3-9-3-14 0-20C3-14 3-9 0-7Z"
_SMOKE = "M0-10C-6-16 6-20 1-27S0-36 4-42"
_DRIP = "M-8 3C-5 4-5 6-5 12C-5 16-2 16-2 12C-2 6 0 3 8 4"
_RAY = '<path d="M0-15v-{length}" transform="translate(0 -19) rotate({turn})"/>'


def candles(burning: Sequence[bool], *, stub: bool = False) -> str:
    """A row of candles, each lit or smoking. A `stub` is short enough for a line of text."""
    heights = [14] * len(burning) if stub else [(56, 74, 46)[n % 3] for n in range(len(burning))]
    foot = max(heights) + 46
    shapes = (
        f'<g transform="translate({_WIDTH * (n + 0.5) + 4} {foot - tall})">{_candle(lit, tall)}</g>'
        for n, (lit, tall) in enumerate(zip(burning, heights, strict=True))
    )
    return drawing(_WIDTH * len(burning) + 8, foot + 7, shapes)


def beads(spent: int) -> str:
    """A handful of beads, with those that were dropped filled in."""
    fills = ["currentColor"] * spent + ["none"] * (HANDFUL - spent)
    shapes = (
        f'<circle cx="{7 + 14 * n}" cy="7" r="4.5" fill="{fill}"/>' for n, fill in enumerate(fills)
    )
    return drawing(14 * HANDFUL, 14, shapes)


def _candle(lit: bool, tall: int) -> str:
    wax = f'<path d="M-8 {tall}V-1Q0 3 8 0V{tall}M0 1V-8M-16 {tall}H16Q13 {tall + 5} 8 {tall + 5}'
    wax += f'H-8Q-13 {tall + 5}-16 {tall}Z"/>' + (f'<path d="{_DRIP}"/>' if tall > 20 else "")
    if not lit:
        return f'{wax}<path d="{_SMOKE}" stroke-width=".6"/>'
    rays = "".join(
        _RAY.format(turn=turn, length=4 if turn % 40 else 7)
        for turn in range(-120, 121, 20)
        if abs(turn) > 20
    )
    flame = f'<path d="{_FLAME}{_CORE}" fill="currentColor" fill-rule="evenodd" stroke="none"/>'
    return f'{wax}<g class="flame" stroke-width=".5">{flame}{rays}</g>'
