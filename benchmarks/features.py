"""The workshop, pictures and going deeper, through each interface, in CPU time."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import dreamtable
from benchmarks.interfaces import child_milliseconds, command, hosting
from benchmarks.material import GAME, pack_text, picture
from benchmarks.report import cpu_milliseconds, grown, least
from dreamtable.packs.images import prepare


def measure():
    with TemporaryDirectory() as folder, hosting() as server:
        for noun, size, times in (
            ("missions", 3, _workshop),
            ("megapixels", 12, _photograph),
            ("pictures", 4, _album),
            ("levels", 5, _descent),
        ):
            yield from grown(noun, size, partial(times, server, Path(folder)))


def _workshop(server, folder, missions):
    [host], text = server.table("Gil"), pack_text(missions)
    (file := folder / "pack.toml").write_text(text, "utf-8")

    def times(path, body=None, runs=3):
        return least(
            server.milliseconds, lambda: server.ask_as(host, f"/workshop{path}", body), runs
        )

    yield "Workshop, HTTP: importing", times("/file", {"pack_text": text})
    yield "Workshop, HTTP: opening", times("")
    edit = {"path": ["missions", "ours-0", "title"], "value": "Ours"}
    yield "Workshop, HTTP: an edit", times("", {"edits": [edit]})
    yield "Workshop, HTTP: the verdict", times("/verdict")
    yield "Workshop, HTTP: rolling a mission", times("/rolls", {"path": ["missions", "more"]})
    yield "Workshop, HTTP: a trial", times("/difficulty?at=missions/ours-0", runs=1)
    yield "Workshop, HTTP: proofs", times("/proofs?at=missions/ours-0")
    yield "Workshop, HTTP: exporting", times("/file")
    yield "Workshop, HTTP: publishing", times("/publish", {}, runs=1)
    yield (
        "A pack, command: checking",
        least(child_milliseconds, lambda: command("pack", "check", file)),
    )
    opening = partial(dreamtable.Table, GAME, "Gil", pack=file)
    yield "A pack, library: a table with it", least(cpu_milliseconds, opening)


def _photograph(server, folder, megapixels):
    image, host = picture(megapixels, grain=48), dreamtable.Table(GAME, "Gil").host
    (file := folder / "photo.jpg").write_bytes(image)
    yield (
        "A photograph, HTTP",
        least(server.milliseconds, lambda: server.ask("/api/pictures", image)),
    )
    yield (
        "A photograph, command",
        least(child_milliseconds, lambda: command("pack", "picture", file, "Blots")),
    )
    yield "A photograph, library", least(cpu_milliseconds, lambda: host.show(image, "Blots"))


def _album(server, folder, pictures):
    images = [prepare(picture(1.9, seed=n, grain=24)) for n in range(pictures)]
    [hosted], local = server.table("Gil"), dreamtable.Table(GAME, "Gil").host
    for name, seat, timer in (
        ("HTTP", hosted, server.milliseconds),
        ("library", local, cpu_milliseconds),
    ):
        yield (
            f"Pictures, {name}: showing",
            sum(timer(partial(seat.show, each, "Blots")) for each in images),
        )
        for format in ("html", "pdf"):
            yield (
                f"Pictures, {name}: a keepsake as {format.upper()}",
                least(timer, partial(seat.export, format)),
            )


def _descent(server, folder, levels):
    names, save = ("Gil", "Ana", "Bo", "Cy", "Di"), folder / f"save-{levels}"
    with dreamtable.Table(GAME, *names, seed=1, save=save) as table:
        for name, (gm, *players), timer in (
            ("HTTP", server.table(*names), server.milliseconds),
            ("library", table.seats, cpu_milliseconds),
        ):
            for seat in players:
                seat.do("roll_up_agent")
            gm.do("start", mission="losing-its-identity")
            yield f"Going deeper, {name}", timer(partial(go_down, gm, levels))
    yield (
        "Going deeper, terminal: resuming",
        least(child_milliseconds, lambda: command("play", save)),
    )


def go_down(gm, levels):
    for _ in range(levels):
        gm.do("go_deeper")
        if gm.can("take_find"):
            gm.do("take_find")
