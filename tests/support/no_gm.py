"""A Dreamscapes table with no GM, at the start of Losing Its Identity."""

from dreamtable.store.codec import Codec
from dreamtable.table.engine import Engine
from dreamtable.table.position import Record
from tests.support.dreamscapes import GM as HOST
from tests.support.dreamscapes import PACK, Session

MISSION = PACK.missions["losing-its-identity"]


def alone(playbook="security", *others, seed=1, **values):
    """The host's agent and, in the seats after, those of any `others`."""
    game = Session(seed, gm="none")
    game.recruit("Ana", playbook, seat=HOST, **values)
    for n, other in enumerate(others, 2):
        game.recruit(f"Agent {n}", other)
    game.do(HOST, "start")
    return game


def go(game, place):
    """Move, with no distortion on arrival."""
    game.dice.faces = [1]
    game.do(HOST, "go", place=place)
    game.dice.faces = []


def race(game, seat, rate):
    """Roll one die that takes an agent to this Heart Rate."""
    beats = rate - game.agent(seat).heart_rate
    game.do(seat, "roll_free", expression=f"d{beats + 1}", dice=str(beats))
    if "keep" in game.kinds(seat):
        game.do(seat, "keep")


def erased(game):
    """The journal, as it reads once everyone has erased their words."""
    codec, again = Codec(game.table.game), Engine(game.table.game, PACK)
    for record in game.records:
        again.replay(Record(record.seat, codec.decode(codec.encode(record.events)[0], None)))
    return again
