"""What the exact odds on the roll buttons add to a Dreamscapes move at a table of five."""

from random import Random
from time import process_time
from unittest.mock import patch

from benchmarks.report import Row
from dreamtable.core.offers import Move
from dreamtable.games.dreamscapes.game import GAME
from dreamtable.games.dreamscapes.odds import button, throws
from dreamtable.games.dreamscapes.offers import figures
from dreamtable.packs import builtin
from dreamtable.table.engine import Engine

TABLES = 150
TURNS = 32
WANTED = ("crisis_save", "keep", "roll_damage", "attack", "roll_save")


def measure():
    """Every move is a roll, in a fight with ten foes, and no odds are remembered at the start."""
    spent = []

    def timed(work_out):
        def answer(*question):
            began = process_time()
            odds = work_out(*question)
            spent.append(process_time() - began)
            return odds

        return answer

    for module in (button, figures, throws):
        for each in vars(module).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()
    both = {name: timed(getattr(button, name)) for name in ("d20_button", "dice_button")}
    with patch.multiple(figures, **both):
        moves = [seconds for seed in range(TABLES) for seconds in _fight(Random(seed))]
    each = 1e6 / len(moves)
    whole = "the whole move, in the rules and views alone"
    yield Row("Odds on the roll buttons, a move", "µs", sum(spent) * each, whole, sum(moves) * each)


def _fight(dice):
    table = _started(dice)
    seats = table.membership.sitting.seats
    for turn in range(TURNS):
        seat = seats[1 + turn % (len(seats) - 1)]
        can = {offer.kind: offer for offer in table.views.of(seat).offers}
        if offer := next((can[kind] for kind in WANTED if kind in can), None):
            values = {f.name: f.choices[0].value for f in offer.fields if f.required}
            began = process_time()
            table.adopt(table.move(seat, Move(offer.id, values), dice))
            for other in seats:
                table.views.of(other)
            yield process_time() - began


def _started(dice):
    pack = builtin(GAME.id)
    table = Engine(GAME, pack)

    def do(seat, kind, **values):
        offer = next(offer for offer in table.views.of(seat).offers if offer.kind == kind)
        table.adopt(table.move(seat, Move(offer.id, values), dice))

    table.adopt(table.open("GM", {}))
    for playbook in pack.classes:
        table.adopt(table.join(playbook))
        do(table.membership.sitting.seats[-1], "roll_up_agent", **{"class": playbook})
    do("s1", "start")
    do("s1", "add_foe", foe="understudy", count=10)
    return table
