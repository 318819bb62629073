"""Handouts and keepsakes, at their usual size and at ten times that."""

import os
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from timeit import repeat
from unittest.mock import patch

import dreamtable
from benchmarks.interfaces import command, hosting
from benchmarks.material import GAME
from benchmarks.report import Row, cpu_milliseconds, figure, growth
from dreamtable.catalogue import game_named
from dreamtable.core.offers import Move
from dreamtable.games.dreamscapes.dreams.generator import generate
from dreamtable.games.dreamscapes.printing import handouts as dreamscapes
from dreamtable.games.dreamscapes.printing.missions import mission_sheet
from dreamtable.games.tears.printing import handouts as tears
from dreamtable.packs import builtin
from dreamtable.printing.keepsakes import export
from dreamtable.printing.kit import Kit, Order
from dreamtable.table.engine import Engine
from dreamtable.table.rules import read_options

AGAIN_MS = 100

# Typst remembers what it has set, so nothing that is timed is ever set twice.
_seeds = count()


def measure(lines=500, missions=3):
    """CPU time, with the fonts already loaded. A kit that is kept is timed by the clock."""
    _missions(1)()
    for printer, game in ((tears, "tears-in-rain"), (dreamscapes, "dreamscapes")):
        yield Row(f"Handouts, all of {game}", "ms", cpu_milliseconds(_kit(printer, game)))
    yield from _again_over_http()
    yield from _again_from_disk()
    yield growth("Handouts", "missions", missions, _missions)
    for format in ("md", "html", "pdf", "json"):
        yield growth(f"Export as {format}", "lines", lines, partial(_export, format=format))


def _again_over_http():
    with hosting() as server:
        [gm] = server.table("Gil")
        yield _again(
            "the games' route", partial(server.ask, f"/api/games/{GAME}/handouts?part=all")
        )
        own = partial(server.ask_as, gm, "/handouts?part=all")
        yield _again("a new table's route", own)
        ana = dreamtable.join(gm.invite, "Ana")
        ana.do("roll_up_agent")
        gm.do("start", mission="mr-gravy")
        yield _again("a GM's in play", partial(server.ask_as, gm, "/handouts"))
        yield _again("a player's own", partial(server.ask_as, ana, "/handouts"))


def _again_from_disk():
    with TemporaryDirectory() as folder, patch.dict(os.environ, DREAMTABLE_CACHE=folder):
        yield _again("the library", partial(dreamtable.handouts, GAME))
        printing = partial(command, "handouts", GAME, f"--out={folder}/kit.pdf")
        bare = f"`dreamtable roll d20` takes {figure(_wait(partial(command, 'roll', 'd20')))} ms"
        yield replace(_again("the command, with its start-up", printing), note=bare)


def _again(name, job):
    first = f"the first time, {figure(_wait(job, runs=1))} ms"
    return Row(f"The kit again: {name}", "ms", _wait(job), "the limit", AGAIN_MS, 1, first)


def _wait(job, runs=9):
    return 1000 * median(repeat(job, number=1, repeat=runs))


def _order(game):
    return Order(builtin(game), read_options(game_named(game), builtin(game), {}))


def _kit(printer, game):
    order = _order(game)
    return lambda: printer.kit(order).pdf("a4")


def _missions(number):
    pack = builtin("dreamscapes")
    sheets = [mission_sheet(pack, generate(pack, Random(next(_seeds)))) for _ in range(number)]
    return lambda: Kit(dreamscapes.TEMPLATE, pack.title, sheets).pdf("a4")


def _export(lines, format):
    """A mission of rolls, talk and the GM's corrections, which keep the agent alive."""
    table, dice = Engine(game_named("dreamscapes"), builtin("dreamscapes")), Random(next(_seeds))

    def do(seat, kind, **values):
        offer = next(offer for offer in table.views.of(seat).offers if offer.kind == kind)
        table.adopt(table.move(seat, Move(offer.id, values), dice))

    table.adopt(table.open("GM", {}))
    table.adopt(table.join("Ana"))
    do("s2", "create_agent", name="Ana", resting="60", **{"class": "security"})
    do("s1", "start")
    while table.journal.length("s2") < lines:
        do("s2", "roll_save", save="hazards")
        do("s2", "say", text=f"I try door {dice.randrange(10**6)}, and listen before I go in.")
        do("s1", "correct", heart_rate=60)
    view, journal = table.views.view("s2"), table.journal.whole("s2")
    return lambda: export(view, journal, format)
