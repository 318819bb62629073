"""A pack's pictures: when each is shown, and where it goes."""

from base64 import b64encode

import pytest

from dreamtable.catalogue import game_named
from dreamtable.core.refusal import Refusal
from dreamtable.packs import read_pack
from dreamtable.printing.handouts import handouts
from dreamtable.printing.kit import Order
from dreamtable.table.rules import read_options
from tests.support.pictures import IDS, IMAGES, PACK, noise


@pytest.fixture
def hotel(seat_people, tmp_path):
    (pack := tmp_path / "hotel.toml").write_text(PACK)
    seats = seat_people("dreamscapes", "Gil", "Ana", "Bo", pack=pack)
    for player in seats[1:]:
        player.do("create_agent", name=f"Agent {player.name}", class_="security", resting=70)
    return seats


def fetchable(seat):
    def can(name):
        try:
            assert seat.picture(IDS[name]) == IMAGES[name]
        except Refusal as refusal:
            assert refusal.code == "unknown_picture"
            return False
        return True

    return set(filter(can, IDS))


def test_a_picture_comes_with_its_words_and_goes_with_an_undo(hotel):
    gm, ana, _ = hotel
    assert fetchable(ana) == set()
    gm.do("start", mission="hotel")
    assert fetchable(ana) == {"dreamer", "hall"}
    gm.do("release_briefing", briefing="memo")
    assert fetchable(ana) == {"dreamer", "hall", "memo"}
    gm.do("undo")
    assert fetchable(ana) == {"dreamer", "hall"}


def test_keepsakes_hold_what_their_reader_was_shown(hotel):
    gm, ana, bo = hotel
    gm.do("start", mission="hotel")
    gm.show(note := noise("note"), "A *torn* note", to=ana)
    for format in ("html", "json"):
        assert b64encode(note) in ana.export(format)
        for other in (bo.export(format), ana.export(format, public=True)):
            assert b64encode(IMAGES["hall"]) in other
            assert b64encode(note) not in other and b64encode(IMAGES["attic"]) not in other
    assert rb"**Picture:** A \*torn\* note" in ana.export("md")
    assert note in ana.export("pdf")


def test_the_gms_handouts_have_every_picture_and_the_players_none():
    pack = read_pack(PACK, "hotel.toml")[1]
    options = read_options(game_named("dreamscapes"), pack, {})
    for part, printed in (("gm", set(IMAGES)), ("players", set())):
        pdf = handouts("dreamscapes", Order(pack, options, part), "a4")
        assert {name for name, image in IMAGES.items() if image in pdf} == printed
