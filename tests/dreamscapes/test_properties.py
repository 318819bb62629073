"""What must hold however a game is played."""

from random import Random

import msgspec
import pytest

from dreamtable.core.offers import Move
from dreamtable.games.dreamscapes.game import GAME
from dreamtable.games.dreamscapes.view import DreamscapesPrivate, DreamscapesView
from dreamtable.protocol.messages import encode
from dreamtable.store.codec import Codec
from dreamtable.table.engine import Engine
from dreamtable.table.position import Record
from tests.support.dreamscapes import GM, PACK, Session, any_values, mission_with, monkey_moves

SEEDS = range(12)


def table_for(seed):
    options = {
        "gm": "none" if seed % 3 == 2 else "host",
        "rest": "d20" if seed % 2 else "half",
        "arrest": "instant" if seed % 5 == 4 else "save",
        "spare_die": "counts" if seed % 4 == 3 else "ignored",
    }
    game = Session(seed, **options)
    for n in range(1 + seed % 4):
        game.sit(f"Player {n}")
    return game


@pytest.mark.parametrize("seed", SEEDS)
def test_heart_rate_is_the_dice_and_reliefs_in_the_journal(seed):
    game, rates, read = table_for(seed), {}, 0
    for _ in monkey_moves(game, seed, 400):
        for line in game.table.journal.since("", read):
            data, read = line.data or {}, line.n
            for who in data.get("team", [data] if "bands" in data else []):
                rates[who["agent"]] = who["bands"].resting
            if line.kind == "roll":
                counts = seed % 4 == 3 or not data.get("outcome")
                assert data["beats"] == (sum(data["dice"]) if counts else data["result"])
                assert counts or data["result"] in data["dice"]
            if "beats" in data:
                rates[data["agent"]] += data["beats"]
        for agent in game.view.agents:
            traced = agent.stats.bands.resting + sum(step.beats for step in agent.trace)
            assert agent.heart_rate == rates[agent.id] == traced
    assert sum(line.kind == "roll" for line in game.journal()) > 20


@pytest.mark.parametrize("seed", SEEDS)
def test_every_offer_can_be_answered_and_someone_always_has_a_move(seed):
    game, monkey = table_for(seed), Random(seed)
    # These have values that are each legal, but not together.
    picky = {"answer_request", "correct", "correct_foe", "import_agent", "end_mission"}
    picky |= {"release_briefing", "recall_briefing", "change_note", "delete_note"}
    # A scene may be too full for these.
    picky |= {"add_foe", "invent_foe", "bring_foes"}
    for turn, (_, offer, refusal) in enumerate(monkey_moves(game, seed, 300)):
        assert not refusal or offer.kind in picky, refusal
        assert any(game.offers(seat) for seat in game.table.views.waiting_on)
        for seat in game.table.membership.sitting.seats:
            offers = game.table.views.of(seat).offers
            assert len({offer.key for offer in offers}) == len(offers)
            for other in game.offers(seat) if turn % 10 == 0 else ():
                if other.kind not in picky:
                    game.table.move(seat, Move(other.id, any_values(other, monkey)), monkey)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stored_game_replays_to_the_same_place_through_undos(seed):
    game = table_for(seed)
    for turn, _ in enumerate(monkey_moves(game, seed, 300)):
        if turn % 7 > 4 and game.table.views.of(GM).undo and game.table.views.table.gm:
            game.do(GM, "undo")
    codec, again = Codec(GAME), Engine(GAME, PACK)
    for record in game.records:
        again.replay(Record(record.seat, codec.decode(*codec.encode(record.events))))
    assert again.position.play == game.state
    for seat in game.table.membership.sitting.seats:
        assert again.journal.whole(seat) == game.journal(seat)
        assert again.views.of(seat).offers == game.table.views.of(seat).offers
        view = msgspec.json.decode(encode(game.view), type=DreamscapesView)
        private = msgspec.json.decode(encode(game.private(seat)), type=DreamscapesPrivate)
        assert list(GAME.describe(view, private)) == list(
            GAME.describe(game.view, game.private(seat))
        )


def unrevealed(game):
    """Texts that only the GM has so far."""
    mission, marks = game.state.mission, game.state.marks
    visited = {spot.id for spot in game.view.mission.places if spot.visited}
    for id, place in mission.places.items():
        yield from [place.note] + [place.text] * (id not in visited)
    for id, secret in mission.secrets.items():
        yield from [secret.truth] * (f"truth:{id}" not in marks)
        yield from (c.text for n, c in enumerate(secret.clues) if f"clue:{id}:{n}" not in marks)
    yield from [mission.target.text] * ("target" not in marks)
    yield from mission.clock[-1:] + msgspec.structs.astuple(mission.epilogues)
    yield from (briefing.when for briefing in PACK.briefings.values())
    if game.table.views.table.gm:
        yield from (foe.way_past.text for foe in PACK.foes.values())


@pytest.mark.parametrize("seed", SEEDS)
def test_what_the_mission_has_not_revealed_reaches_no_player_or_watcher(seed):
    game, looks = table_for(seed), 0
    game.do("s2", "roll_up_agent")
    game.do(GM, "start")
    for turn, _ in enumerate(monkey_moves(game, seed, 120)):
        if game.view.phase != "mission" or game.view.mission.number > 1:
            break
        if turn % 5 == 0:
            looks += 1
            shown = game.shown("") + game.shown("s2")
            assert not [text for text in unrevealed(game) if text and text in shown]
    assert looks


@pytest.mark.parametrize("seed", range(4))
def test_the_gms_hidden_moves_change_nothing_that_others_are_sent(seed):
    game, ana, bo = mission_with("security", "support", seed=seed)
    game.do(GM, "add_foe", foe="nanny")
    for turn, _ in enumerate(monkey_moves(game, seed, 80)):
        if turn % 8 == 0 and not any(a.can("see_defence") for a in game.state.agents):
            before = game.shown(""), game.shown(ana)
            game.do(GM, "note", text="Ana is the mole")
            game.do(GM, "gm_roll", expression="d20 ambush")
            game.do(GM, "control", text="Trust nobody", to=bo)
            held = game.state.briefed.get(bo, ())
            if briefing := next((id for id in PACK.briefings if id not in held), None):
                game.do(GM, "release_briefing", briefing=briefing, to=bo)
                if turn % 16 and briefing not in game.state.briefed_to_all:
                    game.do(GM, "recall_briefing", briefing=briefing, reader=bo)
            if "correct_foe" in game.kinds(GM):
                foe = game.choices(GM, "correct_foe", "foe")[0]
                game.do(GM, "correct_foe", foe=foe, to_hit=3, defence=15)
            assert (game.shown(""), game.shown(ana)) == before
    assert "Trust nobody" in game.told(bo)
    assert "Ana is the mole" in game.told(GM)


def test_foes_that_differ_only_in_hidden_numbers_look_the_same():
    def shown(**numbers):
        game, ana = mission_with("security")
        game.do(GM, "invent_foe", name="Usher", **numbers)
        game.set(ana, heart_rate=100)
        sent = [game.shown(ana)]
        for kind, values in [
            ("attack", {"target": "f1", "dice": "2"}),
            ("reroll", {"dice": "9"}),
            ("roll_damage", {"dice": "2"}),
            ("keep", {}),
        ]:
            game.do(ana, kind, **values)
            sent += [game.shown(ana), game.shown("")]
        game.dice.faces = [13, 2]
        game.do(GM, "foe_attack", foe="f1", target="a1")
        return [*sent, game.shown(ana)]

    assert shown(tier="minion") == shown(tier="boss", defence=12, hp=99)


def test_the_gms_terminal_shows_foes_numbers_and_a_players_does_not():
    game, ana = mission_with("security")
    game.do(GM, "add_foe", foe="nanny")
    assert str(list(GAME.describe(game.view, game.private(ana)))[-1]) == "Nanny: hostile"
    assert "Defence 18" in str(list(GAME.describe(game.view, game.private(GM)))[-1])
