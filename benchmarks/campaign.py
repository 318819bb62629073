"""A campaign of 30 missions and one of 300, through each interface, in CPU time."""

from pathlib import Path
from tempfile import TemporaryDirectory

import dreamtable
from benchmarks.interfaces import child_milliseconds, command, hosting
from benchmarks.material import save_campaign
from benchmarks.report import cpu_milliseconds, grown, least


def measure(missions=30):
    return grown("missions", missions, _times)


def _times(missions):
    with TemporaryDirectory() as folder:
        save_campaign(Path(folder), missions)
        yield from _library(folder)
        yield "Terminal: resuming", least(child_milliseconds, lambda: command("play", folder), 2)
        with hosting(folder) as server:
            yield from _http(server)


def _library(folder):
    yield (
        "Library: resuming",
        least(cpu_milliseconds, lambda: dreamtable.Table.resume(folder).close(), 2),
    )
    with dreamtable.Table.resume(folder, seed=1) as table:
        yield "Library: a look", least(cpu_milliseconds, table.host.look)
        yield (
            "Library: the keepsake as HTML",
            least(cpu_milliseconds, lambda: table.host.export("html"), 2),
        )


def _http(server):
    def times(path, runs=3):
        return least(server.milliseconds, lambda: server.ask_as(host, path), runs)

    link, joined = server.host_link(), []
    yield "HTTP: opening", server.milliseconds(lambda: joined.append(dreamtable.join(link)))
    [host] = joined
    yield "HTTP: a snapshot", times("", 5)
    yield "HTTP: the campaign page", times("/campaign", 5)
    yield "HTTP: the book as HTML", times("/book?format=html")
    yield "HTTP: the book as PDF", times("/book?format=pdf", 1)
    yield "HTTP: the JSON export", times("/export")
    server.ask_as(host, "/saving", {})
    host.do("go_ahead")
    files = []
    yield "HTTP: saving", server.milliseconds(lambda: files.append(server.ask_as(host, "/file")))
    yield "HTTP: opening that file", server.milliseconds(lambda: server.ask("/api/files", *files))
    yield (
        "HTTP: one more mission",
        server.milliseconds(lambda: host.do("next_mission", mission="*new")),
    )
