"""A Dreamscapes table with no GM, at the start of Losing Its Identity."""

from dreamtable.games.dreamscapes.schema.missions import Clue, Mission, Place, Secret, Target
from dreamtable.store.codec import Codec
from dreamtable.table.engine import Engine
from dreamtable.table.position import Record
from tests.support.dreamscapes import GM as HOST
from tests.support.dreamscapes import PACK, Session

MISSION = PACK.missions["losing-its-identity"]
ARRIVED = 70 + MISSION.strain
"""The Heart Rate of an agent who has come to a second place, and rolled nothing."""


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


def get_past(game):
    """Try the right idea on the first foes."""
    offer = game.offer(HOST, "get_past")
    way = PACK.foes[game.state.threats[offer.subject].kind].way_past.text
    right = {f.name: idea.value for f in offer.fields for idea in f.choices if idea.label == way}
    game.send(HOST, offer.id, **right)


def small_mission(hall=(), yard=(), den=(), target=(), **parts):
    """Three quiet places in a row, with one secret. The arguments add keys to each part."""
    clues = Clue("hall", "In the hall."), Clue("yard", "In the yard.", "intelligence")
    usual = {"law": "Doors keep promises.", "clock": ("One.", "Two.", "Three.", "Four.")}
    return Mission(
        title="Small",
        dreamer="A clerk.",
        start="hall",
        target=Target("The Echo", "den", **dict(target)),
        places={
            "hall": Place("Hall", links=("yard",), steady=True, **dict(hall)),
            "yard": Place("Yard", links=("den",), steady=True, **dict(yard)),
            "den": Place("Den", steady=True, **dict(den)),
        },
        secrets={"why": Secret("Why?", "The truth.", clues)},
        **usual | parts,
    )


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
