"""Handouts and keepsakes, at their usual size and at ten times that."""

from functools import partial
from itertools import count
from random import Random

from benchmarks.report import Row, cpu_milliseconds, growth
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

# Typst remembers what it has set, so nothing that is timed is ever set twice.
_seeds = count()


def measure(lines=500, missions=3):
    """CPU time, with the fonts already loaded."""
    _missions(1)()
    for printer, game in ((tears, "tears-in-rain"), (dreamscapes, "dreamscapes")):
        yield Row(f"Handouts, all of {game}", "ms", cpu_milliseconds(_kit(printer, game)))
    yield growth("Handouts", "missions", missions, _missions)
    for format in ("md", "html", "pdf", "json"):
        yield growth(f"Export as {format}", "lines", lines, partial(_export, format=format))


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
