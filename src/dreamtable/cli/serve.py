"""`dreamtable serve`."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from dataclasses import fields
from inspect import signature
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter, validators
from cyclopts.config import Env

from dreamtable.cli.announcing import Announcer
from dreamtable.cli.output import say
from dreamtable.core.spelling import suggestion
from dreamtable.server.app import serving
from dreamtable.server.limits import Limits
from dreamtable.server.logs import start_logging
from dreamtable.server.loops import new_loop
from dreamtable.server.reach import Reach
from dreamtable.server.settings import PORT, Settings
from dreamtable.server.sharing.programs import installed
from dreamtable.store.folder import default_folder

log = logging.getLogger(__name__)

PREFIX = "DREAMTABLE_"
READ_ELSEWHERE = ("cache", "locales")
SPARE_FILES = 200
# Below zero, so that each collection takes both young generations: what lasts is walked once.
GC_THRESHOLDS = (8_000, -1, 300)

app = App(name="serve", config=Env(PREFIX, command=False))
Port = Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))]


@app.default
def serve(
    *,
    lan: bool = False,
    share: bool = False,
    tunnel: Literal["tailscale", "cloudflared"] | None = None,
    open: bool = False,
    host: str | None = None,
    port: Port = PORT,
    data: Path | None = None,
    base_url: str | None = None,
    allow_host: tuple[str, ...] = (),
    trusted_proxy: tuple[str, ...] = (),
    peer: tuple[str, ...] = (),
    notice_host: tuple[str, ...] = (),
    create_key: str | None = None,
    log_level: Literal["debug", "info", "warning"] = "info",
    limit: Annotated[Limits | None, Parameter(group="Limits")] = None,
) -> None:
    """Host tables.

    Args:
        lan: Let phones on this network join, and print the address as a QR code.
        share: Let friends anywhere join, through Tailscale Funnel or cloudflared.
        tunnel: Share through this program, when you have both.
        open: Open the front page in your browser.
        host: The address to listen on. By default, only this computer.
        port: The port to listen on.
        data: The folder for tables. By default, your user's data folder.
        base_url: The public address, if a proxy stands in front.
        allow_host: Another name that the server answers to.
        trusted_proxy: The address or range of a proxy whose X-Forwarded headers are believed.
        peer: Another process and the first digits of its tables' ids, as 8-f=URL.
        notice_host: Another place that notices may be sent to, as https://push.example.org.
        create_key: A key that people need in order to make a table.
        log_level: How much to log.
    """
    settings = Settings(
        data=data or default_folder(),
        base_url=base_url,
        lan=lan,
        tunnels=installed(tunnel) if share or tunnel else (),
        allowed_hosts=tuple(name.lower() for name in allow_host),
        trusted_proxies=trusted_proxy,
        peers=peer,
        notice_hosts=notice_host,
        create_key=create_key,
        limits=limit or Limits(),
    )
    start_logging(log_level)
    _warn_of_unknown_variables()
    _allow_open_files(settings.limits.sockets)
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(_serve(settings, host, port, open))


def _warn_of_unknown_variables() -> None:
    names = [*signature(serve).parameters, *(f"limit_{each.name}" for each in fields(Limits))]
    known = [PREFIX + name.upper() for name in (*names, *READ_ELSEWHERE)]
    for name in os.environ:
        if name.startswith(PREFIX) and name not in known:
            log.warning("%s is not a setting, and is ignored.%s", name, suggestion(name, known))


def _allow_open_files(sockets: int) -> None:
    """Each connection is an open file, and the usual allowance is 1,024, or 256 on macOS."""
    if sys.platform == "win32":
        return
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = sockets + SPARE_FILES
    # macOS reports no ceiling, yet refuses more than 10,240.
    for attempt in (wanted, min(wanted, most), min(wanted, 10_240)):
        if attempt > allowed >= 0:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (attempt, most))
                allowed = attempt
    if 0 <= allowed < min(wanted, 10_000):
        log.warning("This system allows only %d open files, and so as many connections.", allowed)


async def _serve(settings: Settings, host: str, port: int, open_browser: bool) -> None:
    stop, reach = asyncio.Event(), Reach(settings)
    with suppress(NotImplementedError):
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with serving(settings, host, port, reach) as bound:
        # What is loaded by now lives for good, so the collector need not walk it again.
        gc.freeze()
        # A full collection stops every table, and play itself leaves it nothing to find.
        gc.set_threshold(*GC_THRESHOLDS)
        here = "localhost" if host in ("0.0.0.0", "::") else host
        url = f"http://{f'[{here}]' if ':' in here else here}:{bound}/"
        await _announce(settings, reach, url)
        if open_browser:
            # Some browsers hold up whoever starts them until they are closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        await stop.wait()
    log.info("Stopped. Every move that was acknowledged is on disk.")


async def _announce(settings: Settings, reach: Reach, url: str) -> None:
    say(f"Dreamtable is open at {url}")
    announcer = Announcer(reach)
    reach.listeners.append(announcer.announce)
    await announcer.announce()
    if settings.lan and not reach.lan:
        say("No network was found. Join one, and its link will appear here.")
    say(f"Tables are kept in {settings.data}. Press Ctrl+C to stop.")
    sys.stdout.flush()
