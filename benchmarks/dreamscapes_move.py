"""CPU for one Dreamscapes move at a table of five: the rules, the journal, every view and offer.

Run from the project's root: python -m benchmarks.dreamscapes_move
"""

from random import Random
from time import process_time

from dreamtable.core.offers import Move
from dreamtable.games.dreamscapes.game import GAME
from dreamtable.packs import builtin
from dreamtable.table.table import Table

PACK = builtin("dreamscapes")
TABLES = 150
WANTED = ("crisis_save", "keep", "roll_damage", "attack", "roll_save")


def do(table: Table, seat: str, kind: str, dice: Random, **values: object) -> None:
    offer = next(offer for offer in table.sights.of(seat).offers if offer.kind == kind)
    table.adopt(table.move(seat, Move(offer.id, values), dice))


def started(dice: Random, foes: int) -> Table:
    table = Table(GAME, PACK)
    table.adopt(table.open("GM", {}))
    for playbook in PACK.classes:
        table.adopt(table.join(playbook))
        do(table, table.company.sitting.seats[-1], "roll_up_agent", dice, **{"class": playbook})
    do(table, "s1", "start", dice)
    if foes:
        do(table, "s1", "add_foe", dice, foe="understudy", count=foes)
    return table


def seconds_a_move(foes: int) -> float:
    dice, spent, moves = Random(1), 0.0, 0
    for _ in range(TABLES):
        table = started(dice, foes)
        seats = table.company.sitting.seats
        for turn in range(32):
            seat = seats[1 + turn % 4]
            can = {offer.kind: offer for offer in table.sights.of(seat).offers}
            if offer := next((can[kind] for kind in WANTED if kind in can), None):
                values = {f.name: f.choices[0].value for f in offer.fields if f.required}
                began = process_time()
                table.adopt(table.move(seat, Move(offer.id, values), dice))
                for other in seats:
                    table.sights.of(other)
                spent += process_time() - began
                moves += 1
    return spent / moves


if __name__ == "__main__":
    for foes in (0, 10):
        print(f"{foes:2} foes: {seconds_a_move(foes) * 1e6:.0f} µs a move")
