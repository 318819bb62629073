"""Whatever is played, a socket's patches add up to what a fresh snapshot would say."""

import asyncio
import subprocess
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

import pytest
from msgspec import json, to_builtins
from msgspec.structs import replace

from dreamtable.catalogue import GAMES, game_named
from dreamtable.core.offers import offer
from dreamtable.protocol.messages import Update
from dreamtable.protocol.patch import apply, diff
from dreamtable.protocol.replica import Replica
from dreamtable.protocol.updates import own_changes
from dreamtable.table.seat_views import SeatView
from tests.support.frames import patched, read

MOVES = 150


def value_for(field, dice):
    if "choices" in field:
        return dice.choice(field["choices"])["value"]
    return dice.randint(field["min"], field["max"]) if field["type"] == "integer" else "2d6"


def any_move(lives, dice):
    """Mostly what play is waiting for, so that games get somewhere."""
    offered = [(live, offer) for live in lives for offer in live.now["offers"].values()]
    weights = [
        {"turn": 12, "game": 1}.get(offer.get("group", "game"), offer["kind"] in ("undo", "agree"))
        for _, offer in offered
    ]
    ((live, offer),) = dice.choices(offered, weights)
    values = {f["name"]: value_for(f, dice) for f in offer["fields"] if f["required"]}
    return live.send(offer["id"], values)


def in_the_browser(frames):
    script = Path(__file__).with_name("apply_frames.js")
    printed = subprocess.check_output(["node", script], input=json.encode(list(map(read, frames))))
    return [json.decode(line) for line in printed.splitlines()]


def in_the_library(frames):
    replica, held = Replica(), []
    for update in map(read, frames):
        replica.take(update)
        if not update:
            held.append([replica.view, list(replica.offers.values())])
    return held


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
async def test_patches_add_up_to_the_snapshot_in_every_client(api, game, seed):
    seats, dice = await api.table(game, ["Ana", "Bo", "Cy"]), Random(seed)
    snapshots = [[] for _ in seats]
    async with AsyncExitStack() as sockets:
        opening = [seats[0].live(), *(seat.live(deflate="") for seat in seats[1:])]
        lives = [await sockets.enter_async_context(each) for each in opening]
        for _ in range(MOVES):
            await any_move(lives, dice)
            for seat, live, seen in zip(seats, lives, snapshots, strict=True):
                await live.catch_up()
                whole = await seat.look()
                seen.append([whole["view"], whole["offers"]])
                assert [live.now["view"], list(live.now["offers"].values())] == seen[-1]
                assert live.journal[-len(whole["journal"]) :] == whole["journal"]
    assert [bytes in map(type, live.frames) for live in lives] == [False, True, True]
    for live, seen in zip(lives, snapshots, strict=True):
        assert in_the_library(live.frames) == seen
        assert await asyncio.to_thread(in_the_browser, live.frames) == seen


@pytest.mark.parametrize("game", GAMES)
async def test_tables_that_move_at_once_each_hear_their_own_in_each_readers_language(api, game):
    languages = [{"language": "es", "deflate": ""}, {"language": "en"}, {"language": "es"}]

    async def evening(seats, dice):
        async with AsyncExitStack() as sockets:
            opening = [seat.live(**query) for seat, query in zip(seats, languages, strict=True)]
            lives = [await sockets.enter_async_context(each) for each in opening]
            for _ in range(MOVES // 5):
                await together.wait()
                await any_move(lives, dice)
                for seat, live, query in zip(seats, lives, languages, strict=True):
                    await live.catch_up()
                    _, whole = await seat.call("GET", f"?language={query['language']}")
                    assert live.now["view"] == whole["view"]
                    assert list(live.now["offers"].values()) == whole["offers"]
                    assert live.journal[-len(whole["journal"]) :] == whole["journal"]

    tables = [await api.table(game) for _ in range(4)]
    together = asyncio.Barrier(len(tables))
    async with asyncio.TaskGroup() as evenings:
        for seed, seats in enumerate(tables):
            evenings.create_task(evening(seats, Random(seed)))


async def test_a_fault_in_one_tables_views_spoils_no_move_made_with_it(api, monkeypatch, caplog):
    hosts = [(await api.table(names=(name, "Bo", "Cy")))[0] for name in ("Ana", "Al", "Faulty")]
    game = game_named("tears-in-rain")
    view = game.view

    def faulty(state, sitting):
        assert "Faulty" not in sitting.names.values()
        return view(state, sitting)

    async with AsyncExitStack() as sockets:
        lives = [await sockets.enter_async_context(host.live()) for host in hosts]
        monkeypatch.setattr(game, "view", faulty)
        moves = (live.send(live.now["offers"]["choose_apparition"]["id"]) for live in lives)
        answers = await asyncio.gather(*moves)
    assert ["error" in answer for answer in answers] == [False, False, True]
    assert caplog.text.count("Fault at table") == 1


def test_offers_keep_their_order_however_they_come_go_and_move():
    dice, withdrawn, old, expected = Random(0), {}, (), []
    each = {kind: [offer(kind, kind), offer(kind, kind, hint="why")] for kind in [*TEN, *"yz"]}
    frames = [{"snapshot": {"view": {}, "offers": [], "journal": [], "continues": False}}]
    for _ in range(300):
        kinds = dice.sample(TEN, dice.randrange(7))
        kinds += "yz"[dice.randrange(3) :]
        # The very same offers, and equal ones made anew.
        new = tuple(dice.choice([*each[kind], offer(kind, kind)]) for kind in kinds)
        own = own_changes(SeatView(None, (old,)), SeatView(None, (old := new,)), withdrawn)
        frames += [replace(own or Update(), ack="made"), Update()]
        expected.append([{}, json.decode(json.encode(new))])
    frames = list(map(json.encode, frames))
    assert in_the_library(frames) == in_the_browser(frames) == expected


TEN = list("abcdefghij")


@pytest.mark.parametrize(
    ("old", "new", "patch"),
    [
        ({"a": 1, "b": [2]}, {"a": None, "c": []}, {"a": None, "c": [[]], "b": []}),
        (TEN, TEN[1:9], {"0": [], "9": []}),
        (TEN, [*TEN, "k"], {"10": "k"}),
        (TEN, ["z", *TEN[2:]], [["z", *TEN[2:]]]),
        ([{"a": 1}], [{"a": 2}, {}], {"0": {"a": 2}, "1": [{}]}),
        ({"a": 1}, {}, [{}]),
    ],
)
def test_a_patch_holds_only_what_changed(old, new, patch):
    assert json.decode(json.encode(diff(old, new))) == patch
    assert apply(old, patch) == new
    assert patched(to_builtins(old, enc_hook=str), patch) == new
