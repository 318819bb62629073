"""Any change of pack that is allowed can be played on from, and each event is evolved once."""

from random import Random

import pytest
from msgspec.structs import replace

from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.game import GAME
from dreamtable.games.dreamscapes.model.by_event import ByEvent
from dreamtable.games.dreamscapes.model.evolve.changes import on
from dreamtable.packs import read_pack
from dreamtable.table.engine import Engine
from tests.support.dreamscapes import GM, PACK, Session, any_values, mission_with


def without(*dropped):
    return read_pack("\n".join(('game = "dreamscapes"', "[drop]", *dropped)), "a pack")[1]


PACKS = [
    PACK,
    replace(PACK, briefings={}),
    *(without(f'classes = ["{id}"]') for id in PACK.classes),
    without(
        'missions = ["losing-its-identity"]', 'foes = ["gull"]', 'tables.residents = ["gulls"]'
    ),
    without('conditions = ["wakeful"]', 'tables.distortions = ["electrode", "mirror"]'),
]


@pytest.mark.parametrize("gm", ["host", "none"])
@pytest.mark.parametrize("seed", range(3))
def test_play_goes_on_through_changes_and_replays_the_same(gm, seed):
    game, monkey, changes = Session(seed, gm=gm), Random(seed), 0
    seats = [GM, game.recruit("Ana")]
    for _ in range(200):
        seat, at = monkey.choice(seats), monkey.randrange(len(PACKS))
        try:
            if monkey.random() < 0.15:
                game.adopt(game.table.change_pack(GM, PACKS[at], str(at)))
                changes += 1
            elif offers := game.offers(seat):
                offer = monkey.choice(offers)
                game.send(seat, offer.id, **any_values(offer, monkey))
        except Refusal:
            pass
        game.shown(seat)
    replayed = Engine(GAME, PACK)
    replayed.packs = game.table.packs
    for record in game.records:
        replayed.replay(record)
    assert changes
    assert replayed.position.play == game.state
    assert replayed.journal.whole(GM) == game.journal(GM)


def test_a_mended_foe_is_mended_in_the_scene_and_where_it_was_left():
    game, *_ = mission_with(*PACK.classes)
    for place in ("post-room", "lighthouse"):
        game.do(GM, "move_to", place=place)
        game.do(GM, "bring_foes")
    told, numbers = game.journal(GM), game.state.threats
    text = 'game = "dreamscapes"\nfoes.gull = { name = "Tern", look = "Slim.", hp = 9 }'
    game.adopt(game.table.change_pack(GM, read_pack(text, "a pack")[1], "mended"))
    assert game.journal(GM)[: len(told)] == told
    assert game.state.threats == numbers
    here = game.view.foes[-1]
    game.do(GM, "move_to", place="post-room")
    for foe in (here, game.view.foes[-1]):
        assert (foe.name, foe.group, foe.look) == (f"Tern {foe.number}", "Tern", "Slim.")


def test_a_move_evolves_each_of_its_events_once(monkeypatch):
    game, evolved = Session(gm="none"), []

    def get(evolvers, kind):
        if evolvers is on:
            evolved.append(kind)
        return dict.get(evolvers, kind)

    monkeypatch.setattr(ByEvent, "get", get, raising=False)
    game.do(GM, "start")
    assert evolved == [type(event) for event in game.records[-1].events]
