"""Whatever is played, a socket's patches add up to what a fresh snapshot would say."""

from contextlib import AsyncExitStack
from random import Random

import pytest
from msgspec import convert, json, to_builtins

from dreamtable.core.offers import Offer
from dreamtable.games.dreamscapes.view import DreamscapesPrivate, DreamscapesView
from dreamtable.games.tears.view import TearsPrivate, TearsView
from dreamtable.protocol.patch import diff
from tests.support.frames import patched

MOVES = 150
VIEWS = {
    "tears-in-rain": (TearsView, TearsPrivate),
    "dreamscapes": (DreamscapesView, DreamscapesPrivate),
}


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


def understood(game, view, offers):
    """A snapshot leaves out a default that a patch spells out, so read both by their types."""
    public, private = VIEWS[game]
    own = {key: value for key, value in view.items() if key != "private"}
    rest = {key: own[key] for key in own.keys() - set(public.__struct_encode_fields__)}
    by_id = {offer["id"]: convert(offer, Offer) for offer in offers}
    return convert(own, public), convert(view["private"], private), rest, by_id


@pytest.mark.parametrize("game", VIEWS)
@pytest.mark.parametrize("seed", range(3))
async def test_patches_add_up_to_the_snapshot(api, game, seed):
    seats, dice = await api.table(game, ["Ana", "Bo", "Cy"]), Random(seed)
    async with AsyncExitStack() as sockets:
        opening = [seats[0].live(), *(seat.live(deflate="") for seat in seats[1:])]
        lives = [await sockets.enter_async_context(each) for each in opening]
        for _ in range(MOVES):
            await any_move(lives, dice)
            for seat, live in zip(seats, lives, strict=True):
                await live.catch_up()
                whole = await seat.look()
                held = understood(game, live.now["view"], live.now["offers"].values())
                assert held == understood(game, whole["view"], whole["offers"])
                assert live.journal[-len(whole["journal"]) :] == whole["journal"]
    assert [bytes in map(type, live.frames) for live in lives] == [False, True, True]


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
    assert patched(to_builtins(old), patch) == new
