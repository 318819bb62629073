"""The tunnel programs: how each is started, and what its output means."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

from dreamtable.core.refusal import Refusal


class Program(NamedTuple):
    """`address` finds the link in a line, which works once a line has matched `ready`.

    After a line that matches `lost`, the program runs on but never recovers. One that `asks` may
    print instructions, and wait for as long as the host takes to follow them.
    """

    name: str
    arguments: tuple[str, ...]
    address: re.Pattern[str]
    ready: re.Pattern[str]
    lost: re.Pattern[str] | None
    lasts: bool
    asks: bool
    advice: str


TAILSCALE = Program(
    "tailscale",
    # Without --bg, the funnel closes when the program ends.
    ("funnel",),
    address=re.compile(r"^(https://[a-z0-9.-]+\.ts\.net(?::\d+)?)/?$"),
    ready=re.compile("^Available on the internet"),
    lost=None,
    lasts=True,
    asks=True,
    advice="Tailscale, from https://tailscale.com/download. It needs a free account, "
    "and your link stays the same from week to week.",
)
CLOUDFLARED = Program(
    "cloudflared",
    ("tunnel", "--config", str(Path(__file__).with_name("cloudflared.yml")), "--url"),
    # Only the name in its box: errors quote api.trycloudflare.com, and visitors' requests.
    address=re.compile(r"^\S+ INF \| +(https://[a-z0-9-]+\.trycloudflare\.com) +\|$"),
    ready=re.compile(r"^\S+ INF Registered tunnel connection"),
    lost=re.compile(r'^\S+ ERR [\w ]+ error="Unauthorized: Tunnel not found"'),
    lasts=False,
    asks=False,
    advice="cloudflared, which needs no account, and gives a new link each time. "
    "Windows: `winget install Cloudflare.cloudflared`. macOS: `brew install cloudflared`. "
    "Linux: https://pkg.cloudflare.com/",
)
PROGRAMS = {each.name: each for each in (TAILSCALE, CLOUDFLARED)}


def installed(only: str | None) -> tuple[str, ...]:
    """The programs on PATH, best first. With none, refuse and say how to get one."""
    wanted = [only] if only else list(PROGRAMS)
    if found := tuple(filter(shutil.which, wanted)):
        return found
    choices = "".join(f"\n- {PROGRAMS[name].advice}" for name in wanted)
    raise Refusal(
        "bad_setting",
        f"--share needs {' or '.join(wanted)} on your PATH. "
        f"Install one, open a new terminal, and run this again.{choices}",
    )
