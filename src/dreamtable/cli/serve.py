"""`dreamtable serve`."""

import asyncio
import gc
import logging
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import ifaddr
import segno
from cyclopts import Parameter, validators

from dreamtable.cli.output import say
from dreamtable.server.app import serving
from dreamtable.server.settings import Limits, Settings
from dreamtable.store.folder import default_folder

Port = Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))]


def serve(
    *,
    lan: bool = False,
    host: str | None = None,
    port: Port = 8765,
    data: Path | None = None,
    base_url: str | None = None,
    allow_host: tuple[str, ...] = (),
    trusted_proxy: tuple[str, ...] = (),
    create_key: str | None = None,
    limit: Limits | None = None,
) -> None:
    """Host tables.

    Args:
        lan: Let phones on this network join, and print the address as a QR code.
        host: The address to listen on. By default, only this computer.
        port: The port to listen on.
        data: The folder for tables. By default, your user's data folder.
        base_url: The public address, if a proxy stands in front.
        allow_host: Another name that the server answers to.
        trusted_proxy: The address of a proxy whose X-Forwarded headers are believed.
        create_key: A key that people need in order to make a table.
    """
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    settings = Settings(
        data=data or default_folder(),
        base_url=base_url,
        share_url=f"http://{_lan_address()}:{port}/" if lan else None,
        allowed_hosts=tuple(name.lower() for name in allow_host),
        trusted_proxies=trusted_proxy,
        create_key=create_key,
        limits=limit or Limits(),
    )
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_serve(settings, host, port))


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def _serve(settings: Settings, host: str, port: int) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with serving(settings, host, port) as bound:
        # What is loaded by now lives for good, so the collector need not walk it again.
        gc.freeze()
        _announce(settings, "localhost" if host in ("0.0.0.0", "::") else host, bound)
        await stop.wait()


def _announce(settings: Settings, host: str, port: int) -> None:
    say(f"Dreamtable is open at http://{f'[{host}]' if ':' in host else host}:{port}/")
    if shared := settings.address_to_share:
        say(f"Friends can join at {shared}")
        if settings.share_url:
            segno.make_qr(shared).terminal(compact=True, border=2)
    say(f"Tables are kept in {settings.data}. Press Ctrl+C to stop.")
    sys.stdout.flush()


def _lan_address() -> str:
    """This computer's likeliest address on a home network, or else its name."""
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    # Home routers hand out 192.168 or 10; containers and VPNs mostly take the rest.
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
    return usable[0] if usable else socket.gethostname()
