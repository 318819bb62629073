"""Each language at a campaign of 3 missions and one of 30, through each interface, in CPU time."""

import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import dreamtable
from benchmarks.interfaces import child_milliseconds, command, hosting
from benchmarks.material import save_campaign
from benchmarks.report import cpu_milliseconds, grown, least
from dreamtable import locale
from dreamtable.core.language import reading


def measure(missions=3):
    return grown("missions", missions, _times)


def _times(missions):
    with TemporaryDirectory() as folder:
        save_campaign(Path(folder), missions)
        for code in locale.names():
            with patch.dict(os.environ, LANGUAGE=code):
                yield (
                    f"Terminal, {code}: resuming",
                    least(child_milliseconds, partial(command, "play", folder)),
                )
        with dreamtable.Table.resume(folder) as table:
            for code in locale.names():
                with reading(locale.load(code)):
                    yield (
                        f"Library, {code}: the keepsake",
                        least(cpu_milliseconds, table.host.export),
                    )
        with hosting(folder) as server:
            host = dreamtable.join(server.host_link())
            for name, path in (("a snapshot", "?"), ("the book as HTML", "/book?format=html&")):
                for code in locale.names():
                    asking = partial(server.ask_as, host, f"{path}language={code}")
                    yield f"HTTP, {code}: {name}", least(server.milliseconds, asking)
