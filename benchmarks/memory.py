"""The memory of a server and its workers together, under its heaviest jobs. It needs Linux."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep

import psutil

import dreamtable
from benchmarks.interfaces import hosting
from benchmarks.material import pack_text, picture, save_campaign
from benchmarks.report import Row, figure
from dreamtable.packs.images import prepare

PRINTING_MB, CAP_MB = 400, 512
_KIT = "/api/games/dreamscapes/handouts"
_KITS = (("all", "es"), ("all", "de"), ("players", "fr"), ("players", "pt-BR"))
_GLANCE_SECONDS = 0.02
_WHEN_IDLE = 2  # The server, and the resource tracker of `multiprocessing`.


def measure():
    with TemporaryDirectory() as folder, hosting(save_campaign(Path(folder), 30)) as server:
        yield Row("A new server", "MB", sum(_megabytes(server.processes())))
        yield _peak("Six people printing", server, _printing(server), PRINTING_MB)
        kits = [partial(server.ask, f"{_KIT}?part={part}&language={code}") for part, code in _KITS]
        yield _peak("Every heavy job at once", server, [*kits, *_others(server)], CAP_MB)
        while len(server.processes()) > _WHEN_IDLE:
            sleep(0.2)
        yield Row("Once the workers have ended", "MB", sum(_megabytes(server.processes())))
    with hosting() as server:
        yield from _saved_file(server)


def _printing(server):
    gm, *players = server.table("Gil", "Ana", "Bo", "Cy", "Di")
    for seat in players:
        seat.do("roll_up_agent")
    gm.do("start", mission="*new")
    own = [partial(server.ask_as, seat, "/handouts") for seat in (gm, *players)]
    return [*own, partial(server.ask, _KIT)]


def _saved_file(server, megabytes=95):
    """Nearly the largest that a server takes, and nearly all pictures."""
    seats = server.table("Gil", "Ana")
    image = prepare(picture(1.9, grain=8))
    for number in range(megabytes * 10**6 // len(image)):
        seats[number % 2].show(_marked(image, number), "Blots")
    server.ask_as(seats[0], "/saving", {})
    seats[1].do("agree")
    files = []
    yield _peak(
        f"Saving a table as a file of {megabytes} MB",
        server,
        [lambda: files.append(server.ask_as(seats[0], "/file"))],
        CAP_MB,
    )
    yield _peak("Opening that file", server, [partial(server.ask, "/api/files", *files)], CAP_MB)


def _marked(image, number):
    """A different file of the same pixels: its header's dots per inch are the number."""
    return image[:14] + (number + 1).to_bytes(2) + image[16:]


def _others(server):
    host, [author] = dreamtable.join(server.host_link()), server.table("Gil")
    server.ask_as(author, "/workshop/file", {"pack_text": pack_text(30)})
    largest = [
        picture(169, grain=32),
        picture(16.9, "PNG", mode="RGBA", grain=3, compress_level=1),
        picture(16.9, mode="CMYK", progressive=True),
        picture(7.9, "WEBP", mode="RGBA", method=0),
    ]
    return [
        partial(server.ask_as, host, "/book?format=pdf"),
        partial(server.ask_as, host, "/export?format=html"),
        partial(server.ask_as, author, "/workshop/verdict"),
        partial(server.ask_as, author, "/workshop/proofs?at=missions/ours-0"),
        *(
            partial(server.ask_as, author, f"/workshop/difficulty?at=missions/ours-{n}")
            for n in range(2)
        ),
        partial(
            server.ask, "/api/odds/duel?agent=support&foe=boss&age=28&resting=70&reroll=failures"
        ),
        *(partial(server.ask, "/api/pictures", each) for each in largest),
    ]


def _peak(name, server, jobs, most):
    """Which peaks coincide is luck, so the figure is as if all of them did."""
    with ThreadPoolExecutor(len(jobs)) as pool:
        running, seen = [pool.submit(_patiently, job) for job in jobs], []
        while wait(running, _GLANCE_SECONDS).not_done:
            own, *others = _megabytes(server.processes())
            seen.append([own, *sorted(others, reverse=True)])
    for each in running:
        each.result()
    peaks = [max(each) for each in zip_longest(*seen, fillvalue=0)]
    note = f"by process {', '.join(map(figure, peaks))}; {figure(max(map(sum, seen)))} at once"
    return Row(name, "MB", sum(peaks), "the limit", most, 1, note)


def _patiently(job):
    """A server that is full says so, and people try again."""
    for _ in range(600):
        try:
            return job()
        except dreamtable.Refusal as refusal:
            if refusal.code != "too_fast":
                raise
        sleep(1)
    raise TimeoutError


def _megabytes(processes):
    """Proportional set size, in which a page that they share counts once."""
    sizes = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_full_info().pss / 1e6)
    return sizes
