import subprocess
import sys
import tomllib
from base64 import b64decode, b64encode
from io import BytesIO
from random import Random

import pytest
from PIL import Image
from pypdf import PdfReader

from dreamtable import packs
from dreamtable.packs.writing import as_toml
from dreamtable.server.limits import Limits
from dreamtable.store import admin
from dreamtable.workshop import files
from dreamtable.workshop.parts import document_of, same
from tests.support.api import Seat, running

HOTEL = {
    "title": "Hotel",
    "dreamer": "A night porter.",
    "start": "lobby",
    "target": {"name": "The Bell", "place": "roof"},
    "places": {
        "lobby": {"name": "Lobby", "text": "Teh carpet breathes.", "links": ["lift"]},
        "lift": {"name": "Lift", "links": ["roof"], "foes": {"porter": 2}},
        "roof": {"name": "Roof"},
    },
}
BARE = {"missions/hotel": HOTEL, "foes/porter": {"name": "Porter"}}


@pytest.fixture
async def api(tmp_path):
    async with running(tmp_path) as api:
        yield api


async def ask(seat, method, path="", body=None):
    return await seat.api.ok(method, f"{seat.path}/workshop{path}", body, seat.token)


async def write(seat, values):
    edits = [{"path": path.split("/"), "value": value} for path, value in values.items()]
    await ask(seat, "POST", body={"edits": edits})


async def fetch(seat, path):
    headers = {"Authorization": f"Bearer {seat.token}"}
    async with seat.api.session.get(f"{seat.api.url}{seat.path}{path}", headers=headers) as reply:
        assert reply.status == 200, await reply.text()
        return await reply.read()


def picture():
    Image.new("RGB", (40, 30), "teal").save(out := BytesIO(), "JPEG")
    return {"alt": "A bell", "data": b64encode(out.getvalue()).decode()}


async def test_an_unfinished_part_holds_back_only_itself(api):
    (gm,) = await api.table("dreamscapes", ["Ana"])
    await write(gm, {**BARE, "missions/later": {"title": "Later"}})
    verdict = await ask(gm, "GET", "/verdict")
    assert (set(verdict["ready"]), verdict["held"]) == (set(BARE), ["missions/later"])
    needed = {note["path"][-1] for note in verdict["needs"]}
    assert needed == {"dreamer", "start", "target", "places"}
    assert ["missions", "hotel", "clock"] in [note["path"] for note in verdict["advice"]]
    assert set((await ask(gm, "POST", "/publish", {}))["parts"]) == set(BARE)
    after = await ask(gm, "GET")
    assert after["draft"] == {"missions/later": {"title": "Later"}}
    assert after["pack"]["missions"]["hotel"]["title"] == "Hotel"


async def test_a_bare_mission_is_simulated_printed_and_rolled(api):
    (gm,) = await api.table("dreamscapes", ["Ana"])
    await write(gm, BARE)
    difficulty = await ask(gm, "GET", "/difficulty?at=missions/hotel")
    assert difficulty["figures"][0]["share"] > 0.8
    (page,) = (await ask(gm, "GET", "/proofs?at=missions/hotel"))["pages"]
    assert Image.open(BytesIO(b64decode(page))).format == "PNG"
    for path in ("title", "clock", "target", "places/lift", "places/lift/foes", "secrets/new"):
        at = f"missions/hotel/{path}"
        rolled = await ask(gm, "POST", "/rolls", {"path": at.split("/")})
        await write(gm, {at: rolled["value"]})
    assert (await ask(gm, "GET", "/verdict"))["held"] == []
    lift = (await ask(gm, "GET"))["draft"]["missions/hotel"]["places"]["lift"]
    assert (lift["name"] != "Lift", lift["links"]) == (True, ["roof"])


@pytest.mark.parametrize(
    ("game", "paths"),
    [
        ("dreamscapes", "foes/gull/rule foes/gull/blunders conditions/dubbed/text"),
        ("dreamscapes", "missions/mr-gravy/law_move"),
        ("dreamscapes", f"briefings/{next(iter(packs.builtin('dreamscapes').briefings))}/stamp"),
        ("tears-in-rain", "apparitions triggers key_phrases/delta"),
    ],
)
async def test_other_parts_are_rolled_and_can_be_played(api, game, paths):
    (host,) = await api.table(game, ["Ana"])
    for at in paths.split():
        rolled = await ask(host, "POST", "/rolls", {"path": at.split("/")})
        await write(host, {at: rolled["value"]})
    verdict = await ask(host, "GET", "/verdict")
    assert verdict["ready"]
    assert not verdict["held"]
    await ask(host, "POST", "/publish", {})


@pytest.mark.parametrize("gm", ["host", "none"])
async def test_a_bare_mission_plays_and_a_typo_is_mended_in_it(api, gm):
    host, player = await api.table("dreamscapes", ["Ana", "Bo"], options={"gm": gm})
    await write(host, BARE)
    await ask(host, "POST", "/publish", {})
    for seat in (player, host)[: 1 + (gm == "none")]:
        await seat.do("roll_up_agent")
    await host.do("start", mission="hotel")
    await write(host, {"missions/hotel/places/lobby/text": "The carpet breathes."})
    await ask(host, "POST", "/publish", {})
    assert (await player.view())["mission"]["scene"] == "The carpet breathes."
    assert "Lobby. Teh carpet breathes." in await player.lines()
    await write(host, {"missions/hotel": None, "foes/porter": None})
    status, refused = await host.call("POST", "/workshop/publish", {})
    assert (status >= 400, "porter" in refused["error"]["message"]) == (True, True)

    dice = Random(1)
    for _ in range(120):
        seat = dice.choice([host, player])
        look = await seat.look()
        assert not [line for line in look["journal"] if line["text"].rstrip()[-1:] in ("", ":")]
        moves = [
            o for o in look["offers"] if o.get("group") not in ("table", "safety", "talk", "seat")
        ]
        if look["view"]["mission"].get("ending"):
            break
        if moves:
            move = dice.choice(moves)
            choices = (f for f in move.get("fields", ()) if f.get("choices"))
            values = {f["name"]: dice.choice(f["choices"])["value"] for f in choices}
            assert (await seat.send(move["id"], values))[0] < 500, move


async def test_a_briefing_needs_only_a_title_and_its_text(api):
    host, player = await api.table("dreamscapes", ["Ana", "Bo"])
    await write(host, {"briefings/book": {"title": "The Guest Book", "text": "Room 9 is let."}})
    await ask(host, "POST", "/publish", {})
    await player.do("roll_up_agent")
    await host.do("release_briefing", briefing="book")
    assert "Briefing: The Guest Book. Room 9 is let." in await player.lines()


@pytest.mark.parametrize("game", ["dreamscapes", "tears-in-rain"])
async def test_house_rules_are_shown_and_printed(api, game):
    host, player = await api.table(game, ["Ana", "Bo"])
    await write(host, {"house_rules/tea": {"title": "Tea", "text": "Whoever dies makes it."}})
    await ask(host, "POST", "/publish", {})
    last = (await player.call("GET", "/rules"))[1]["sections"][-1]
    assert last == {
        "title": "Tea",
        "rules": [{"source": "house", "text": "Whoever dies makes it."}],
    }
    for seat in (player, host):
        pages = PdfReader(BytesIO(await fetch(seat, "/handouts"))).pages
        assert sum("Whoever dies makes it." in page.extract_text() for page in pages) == 1


async def test_a_file_loses_nothing_on_the_way_round(api):
    (gm,), (other,) = [await api.table("dreamscapes", ["Ana"]) for _ in range(2)]
    await write(gm, {**BARE, "foes/porter/picture": picture(), "missions/mr-gravy/law": None})
    await ask(gm, "POST", "/publish", {})
    await write(gm, {"foes/porter/look": "Tall.", "missions/later": {"title": "“Later”"}})
    text = (await fetch(gm, "/workshop/file")).decode()
    assert tomllib.loads(text)["foes"]["porter"]["picture"]["data"]
    await ask(other, "POST", "/file", {"pack_text": text, "replace": True})
    assert tomllib.loads((await fetch(other, "/workshop/file")).decode()) == tomllib.loads(text)


@pytest.mark.parametrize("name", ["dreamscapes", "tears-in-rain", "afterdamp"])
def test_a_changed_pack_is_read_back_as_it_was_written(name):
    game, whole = packs.loading.game_of(name), document_of(packs.builtin(name))
    table = whole["missions"] if "missions" in whole else whole["stand_ins"]["places"]
    first, second, *_ = table
    table[first] = table.pop(first)
    del table[second]
    back = document_of(packs.read_pack(files.written(game, whole), "file")[1])
    assert back == whole
    assert same(back.get("missions"), whole.get("missions"))


async def test_bad_input_changes_nothing(tmp_path):
    async with running(tmp_path, limits=Limits(draft_bytes=3000)) as api:
        (gm,) = await api.table("dreamscapes", ["Ana"])
        await write(gm, {"setting": "x" * 1900})
        for path, body, code in (
            ("", {"edits": [{"path": ["credit"], "value": "x" * 1900}]}, "too_large"),
            ("", {"edits": [{"path": ["missions", "a", "places"], "value": 7}]}, "bad_value"),
            ("", {"edits": [{"path": ["nonsense"], "value": "x"}]}, "bad_value"),
            ("/file", {"pack_text": "[missions.a]\nplaces = 7"}, "bad_pack"),
            ("/file", {"pack_text": 'game = "tears-in-rain"'}, "bad_pack"),
        ):
            assert (await gm.call("POST", f"/workshop{path}", body))[1]["error"]["code"] == code
        assert (await ask(gm, "GET"))["draft"] == {"setting": "x" * 1900}


async def test_only_its_author_sees_a_draft(api):
    gm, player = await api.table("dreamscapes", ["Ana", "Bo"], options={"gm": "none"})
    await write(gm, {"setting": "Quince"})
    for seat in (player, await gm.watcher()):
        assert (await seat.call("GET", "/workshop"))[0] == 403
    await gm.do("pass_hosting", seat=player.id)
    assert (await ask(player, "GET"))["draft"] == {}


@pytest.mark.parametrize("erase", ["draft", "words", "table"])
async def test_a_draft_is_erased_from_every_file(api, tmp_path, erase):
    def stored():
        return any(b"Quince" in file.read_bytes() for file in tmp_path.glob("dreamtable.sqlite3*"))

    (gm,) = await api.table("dreamscapes", ["Ana"])
    for length in (1, 5000, 20):
        await write(gm, {"setting": "Quince" * length})
    assert stored()
    if erase == "words":
        await gm.do("erase_words")
    else:
        assert (await gm.call("DELETE", "/workshop" if erase == "draft" else ""))[0] == 200
    assert not stored()


async def test_a_draft_travels_with_its_table(tmp_path):
    async with running(tmp_path / "one") as api:
        (gm,) = await api.table("dreamscapes", ["Ana"])
        await write(gm, BARE)
    with admin.opened(tmp_path / "one") as database:
        admin.export(database, [gm.opened["table"]], tmp_path / "file", remove=False)
    with admin.opened(tmp_path / "two", create=True) as database:
        admin.take_in(database, tmp_path / "file", [])
    async with running(tmp_path / "two") as api:
        assert (await ask(Seat(api, gm.opened, gm.opened), "GET"))["draft"] == BARE


async def test_options_change_between_missions_only(api):
    gm, player = await api.table("dreamscapes", ["Ana", "Bo"])
    await player.do("roll_up_agent")
    await gm.do("start", mission="mr-gravy")
    assert await gm.offer("set_options") is None
    await gm.do("end_mission", ending="spared")
    await gm.do("set_options", rest="d20")
    options = (await player.view())["options"]
    assert (options["rest"], options["gm"]) == ("d20", "host")


def test_advice_does_not_fail_a_check(tmp_path):
    own = {"game": "dreamscapes", "missions": {"hotel": HOTEL}, "foes": {"porter": {"name": "P"}}}
    (tmp_path / "hotel.toml").write_text(as_toml(own), "utf-8")
    command = [sys.executable, "-m", "dreamtable", "pack", "check", tmp_path / "hotel.toml"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Advice: missions.hotel.clock: With no clock" in said
    assert "mr-gravy" not in said
