"""Telling the host where friends can join."""

import sys

import segno
from rich.console import Console

from dreamtable.cli.output import say
from dreamtable.server.reach import Reach

# Fixed colours, outside the sixteen that a theme can change.
_WHITE_ON_BLACK = "color(231) on color(16)"
_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}


class Announcer:
    """Prints the link whenever it is a new one."""

    def __init__(self, reach: Reach) -> None:
        self._reach = reach
        self._told: str | None = None

    async def announce(self) -> None:
        """Say nothing if the host has already been told."""
        reach = self._reach
        if not reach.base or reach.base == self._told:
            return
        if self._told and reach.kind == "awaiting_tunnel":
            return
        self._told = reach.base
        if reach.kind == "public":
            say(f"Friends can join at {reach.base}")
        elif reach.tunnel:
            say(f"Friends anywhere can join at {reach.base}")
            print_qr_code(reach.base)
            if not reach.tunnel_lasts:
                say("This link lasts until the tunnel stops. The lobby always has the current one.")
        else:
            say(f"Friends on this network can join at {reach.base}")
            print_qr_code(reach.base)
            if others := reach.lan[1:]:
                say(f"If a phone cannot open that, try {' or '.join(others)}")
        sys.stdout.flush()


def print_qr_code(link: str) -> None:
    """Dark squares on white, whatever the terminal's own colours."""
    rows = [tuple(row) for row in segno.make_qr(link).matrix_iter(border=4)]
    rows.append(rows[0])
    screen = Console(force_terminal=True, no_color=False, color_system="256", soft_wrap=True)
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        line = "".join(_HALVES[pair] for pair in zip(upper, lower, strict=True))
        screen.print(line, style=_WHITE_ON_BLACK, highlight=False)
