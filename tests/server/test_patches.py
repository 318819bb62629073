"""Whatever is played, a socket's patches add up to what a fresh snapshot would say."""

import asyncio
import subprocess
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

import pytest
from msgspec import json, to_builtins
from msgspec.structs import replace

from dreamtable.catalogue import GAMES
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


def test_offers_keep_their_order_however_they_come_go_and_move():
    dice, withdrawn, old, expected = Random(0), {}, (), []
    frames = [{"snapshot": {"view": {}, "offers": [], "journal": [], "continues": False}}]
    for _ in range(300):
        kinds = dice.sample(TEN, dice.randrange(7))
        new = tuple(offer(kind, kind, hint=dice.choice(["", "", "why"])) for kind in kinds)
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
