"""Every route and the socket, asked by everyone who might ask."""

from base64 import b64encode
from uuid import uuid4

import aiohttp
import pytest

from dreamtable.core.pictures import picture_id
from dreamtable.server.app import API
from tests.support.api import running
from tests.support.pictures import noise
from tests.support.services import TOKEN, Phone, Service

TABLE = "/api/tables/{table}"
ASKERS = ("stranger", "guesser", "invited", "removed", "outsider", "watcher", "player", "gm")
NO_SEAT = (401,) * 5
ANYONE = (200,) * 8
AT_THE_TABLE = (*NO_SEAT, 200, 200, 200)
THE_HOST = (*NO_SEAT, 403, 403, 200)
SEATED = (*NO_SEAT, 403, 200, 200)
MENTION = "987654321098765432"
SECRETS = {
    **dict.fromkeys(("NOTED", "WHISPERED", "DRAFTED", "SLIPPED"), frozenset({"gm"})),
    **dict.fromkeys(("CONFIDED", MENTION), frozenset({"gm", "player"})),
    TOKEN: frozenset(),
}
OTHER_IMAGE = b64encode(noise(1)).decode()
PICTURE = {"id": "picture", "alt": "SLIPPED", "data": b64encode(noise(0)).decode()}


def own(field, **more):
    """A body that offers the asker's own secret."""
    return lambda secret, _: {field: secret, **more}


# Method and path: the status for each of ASKERS, then any body or query. They are asked in order.
MATRIX = {
    ("GET", "/healthz"): (ANYONE,),
    ("GET", "/api/openapi.json"): (ANYONE,),
    ("GET", "/api/games"): (ANYONE,),
    ("GET", "/api/games/{game}/rules"): (ANYONE,),
    ("GET", "/api/games/{game}/handouts"): (ANYONE, "?part=players"),
    ("GET", "/api/odds"): (ANYONE,),
    ("GET", "/api/odds/dice"): (ANYONE, "?expression=d6"),
    ("GET", "/api/odds/heart"): (ANYONE, "?age=30&resting=70"),
    ("GET", "/api/odds/ages"): ((400,) * 8, "?resting=x"),
    ("GET", "/api/odds/roll"): (ANYONE, "?age=28&heart_rate=100&need=11"),
    ("GET", "/api/odds/defences"): ((400,) * 8, "?age=x"),
    ("GET", "/api/odds/duel"): ((400,) * 8, "?age=x"),
    ("GET", "/api/odds/tears"): (ANYONE,),
    ("GET", "/api/tables"): (ANYONE,),
    ("POST", "/api/tables"): (ANYONE, {"game": "tears-in-rain", "name": "Di"}),
    ("POST", "/api/codes"): ((404,) * 8, own("code")),
    ("GET", TABLE): (AT_THE_TABLE,),
    ("GET", f"{TABLE}/live"): (AT_THE_TABLE,),
    ("GET", f"{TABLE}/journal"): (AT_THE_TABLE, "?before=999"),
    ("GET", f"{TABLE}/rules"): (AT_THE_TABLE,),
    ("GET", f"{TABLE}/export"): (AT_THE_TABLE, "?format=json"),
    ("GET", f"{TABLE}/handouts"): (AT_THE_TABLE,),
    ("GET", f"{TABLE}/danger"): ((*NO_SEAT, 403, 403, 200),),
    ("GET", f"{TABLE}/campaign"): (AT_THE_TABLE,),
    ("GET", f"{TABLE}/book"): (AT_THE_TABLE, "?format=md"),
    ("GET", f"{TABLE}/saving"): ((*NO_SEAT, 403, 403, 200),),
    ("GET", f"{TABLE}/file"): ((*NO_SEAT, 403, 403, 409),),
    ("POST", "/api/files"): ((400,) * 8,),
    ("POST", "/api/pictures"): (ANYONE, noise(1)),
    ("POST", f"{TABLE}/pictures"): (SEATED, PICTURE | {"alt": "Noise", "data": OTHER_IMAGE}),
    # It was shown to the GM alone.
    ("GET", f"{TABLE}/pictures/{{picture}}"): ((*NO_SEAT, 404, 404, 200),),
    ("POST", f"{TABLE}/notices/discord"): (THE_HOST, lambda _, service: {"address": service.hook}),
    ("POST", f"{TABLE}/notices/wishes"): (SEATED, {"mention": MENTION}),
    ("GET", f"{TABLE}/notices/push"): (SEATED,),
    ("POST", f"{TABLE}/notices/push"): (
        SEATED,
        lambda _, service: Phone(service, "a").subscription,
    ),
    ("GET", f"{TABLE}/notices"): (SEATED,),
    ("DELETE", f"{TABLE}/notices/push"): (SEATED,),
    ("DELETE", f"{TABLE}/notices/discord"): (THE_HOST,),
    ("POST", f"{TABLE}/qr"): (AT_THE_TABLE, {"link": "http://localhost/"}),
    ("POST", f"{TABLE}/commands"): ((*NO_SEAT, 409, 409, 200), {"id": "1", "offer": "lock"}),
    ("POST", f"{TABLE}/links"): ((*NO_SEAT, 403, 403, 200), {"seat": "s1"}),
    ("POST", f"{TABLE}/preview"): ((403, 403, 200, 403, 403, 403, 403, 403), own("invite")),
    ("POST", f"{TABLE}/seats"): (
        (403, 403, 200, 403, 403, 403, 403, 403),
        own("invite", name="Di"),
    ),
    ("POST", f"{TABLE}/claims"): ((403, 403, 403, 403, 403, 200, 403, 403), own("key")),
    ("POST", f"{TABLE}/words"): (SEATED, {"replace": True}),
    ("POST", f"{TABLE}/returns"): ((403,) * 8, {"words": "fox fox fox fox fox"}),
    ("POST", f"{TABLE}/requests"): (
        (403, 403, 200, 403, 403, 403, 403, 403),
        lambda secret, _: {"invite": secret, "seat": "s2", "id": uuid4().hex},
    ),
    ("POST", f"{TABLE}/pack"): ((*NO_SEAT, 403, 403, 200), {"pack": "dreamscapes"}),
    # The table is already deciding on a request for a seat.
    ("POST", f"{TABLE}/saving"): ((*NO_SEAT, 403, 403, 409),),
    ("GET", f"{TABLE}/workshop"): (THE_HOST,),
    ("POST", f"{TABLE}/workshop"): (THE_HOST, {"edits": []}),
    ("DELETE", f"{TABLE}/workshop"): (AT_THE_TABLE,),
    ("GET", f"{TABLE}/workshop/verdict"): (THE_HOST,),
    ("POST", f"{TABLE}/workshop/rolls"): (THE_HOST, {"path": ["missions", "new"]}),
    ("GET", f"{TABLE}/workshop/difficulty"): ((*NO_SEAT, 403, 403, 400), "?at=title"),
    ("GET", f"{TABLE}/workshop/proofs"): ((*NO_SEAT, 403, 403, 400),),
    ("GET", f"{TABLE}/workshop/pages"): ((*NO_SEAT, 403, 403, 400),),
    ("GET", f"{TABLE}/workshop/pictures/{{picture}}"): ((*NO_SEAT, 403, 403, 404),),
    ("GET", f"{TABLE}/workshop/file"): (THE_HOST,),
    ("POST", f"{TABLE}/workshop/file"): (THE_HOST, {"pack_text": ""}),
    ("POST", f"{TABLE}/workshop/publish"): (THE_HOST,),
    ("DELETE", f"{TABLE}/keys"): (AT_THE_TABLE,),
    ("DELETE", TABLE): ((*NO_SEAT, 403, 403, 200),),
}


@pytest.fixture
def service():
    with Service() as service:
        yield service


@pytest.fixture
async def api(tmp_path, service):
    async with running(tmp_path, notice_hosts=(service.url,)) as api:
        yield api


@pytest.fixture
async def scene(api):
    """A mission with secrets in it, and what each asker holds."""
    gm, player, third, removed = await api.table("dreamscapes", ["GM", "Bo", "Cy", "Ex"])
    await gm.do("remove_seat", seat=removed.id)
    gm.guests = player, third
    gm.opened |= (await gm.look())["links"]
    await player.do("roll_up_agent")
    await gm.do("start")
    await gm.do("note", text="NOTED")
    await third.do("whisper", to=gm.id, text="WHISPERED")
    await gm.do("control", to=player.id, text="CONFIDED")
    await api.ok("POST", f"{gm.path}/pictures", PICTURE | {"to": gm.id}, third.token)
    draft = {"edits": [{"path": ["missions", "later"], "value": {"title": "DRAFTED"}}]}
    await api.ok("POST", f"{gm.path}/workshop", draft, gm.token)
    outsider, *_ = await api.table("dreamscapes", ["Other GM"])
    seats = (removed, outsider, await gm.watcher(), player, gm)
    held = ("", uuid4().hex, gm.opened["invite"], *(seat.token for seat in seats))
    return gm, dict(zip(ASKERS, held, strict=True))


async def ask(api, method, path, headers, body=None):
    if "/live" in path:
        try:
            async with api.session.ws_connect(api.url + path, headers=headers) as socket:
                return 200, await socket.receive_str()
        except aiohttp.WSServerHandshakeError as refusal:
            return refusal.status, ""
    sent = {"data" if isinstance(body, bytes) else "json": body}
    async with api.session.request(method, api.url + path, headers=headers, **sent) as reply:
        return reply.status, (await reply.read()).decode(errors="replace")


def test_no_route_is_missing_from_the_matrix():
    assert set(MATRIX) == {(route.method, route.path) for route in API}


@pytest.mark.parametrize("carrier", ["Authorization: Bearer {}", "Cookie: dreamtable={}"])
async def test_each_asker_gets_only_what_is_theirs(api, service, scene, carrier):
    gm, held = scene
    parts = {"table": gm.opened["table"], "game": "tears-in-rain", "picture": picture_id(noise(0))}
    got, wanted, heard = {}, {}, dict.fromkeys(ASKERS, "")
    # The table is locked by one row and deleted by the last, and forgetting keys would spoil both.
    last = [("POST", f"{TABLE}/commands"), ("DELETE", TABLE)]
    forget = ("DELETE", f"{TABLE}/keys")
    for method, route in [*(key for key in MATRIX if key not in (*last, forget)), *last]:
        wanted[method, route], *more = MATRIX[method, route]
        given, statuses = more[0] if more else "", []
        query, body = (given, None) if isinstance(given, str) else ("", given)
        path = route.format(**parts) + query
        for asker, secret in held.items():
            headers = dict([carrier.format(secret).split(": ")]) if secret else {}
            status, text = await ask(
                api, method, path, headers, body(secret, service) if callable(body) else body
            )
            statuses.append(status)
            heard[asker] += text
        got[method, route] = tuple(statuses)
    assert got == wanted
    links = {gm.opened[name]: {"gm", "player"} for name in ("invite", "code")}
    keys = {secret: set() for secret in (gm.opened["host_key"], held["gm"], held["player"])}
    for secret, readers in (SECRETS | links | keys).items():
        assert {asker for asker in ASKERS if secret in heard[asker]} == readers, secret


async def test_forgetting_a_key_touches_only_ones_own(api, scene):
    gm, held = scene
    (wanted,) = MATRIX["DELETE", f"{TABLE}/keys"]
    for secret, status in zip(held.values(), wanted, strict=True):
        await gm.look()
        assert (await api.call("DELETE", f"{gm.path}/keys", token=secret))[0] == status
    for asker in ("player", "gm"):
        assert (await api.call("GET", gm.path, token=held[asker]))[0] == 401


async def test_erasing_a_draft_touches_only_ones_own(api, scene):
    gm, held = scene
    for asker, secret in held.items():
        await api.call("DELETE", f"{gm.path}/workshop", token=secret)
        assert bool((await gm.call("GET", "/workshop"))[1]["draft"]) == (asker != "gm")


async def test_leave_to_save_is_given_only_to_the_seat_that_asked(api, scene):
    gm, held = scene
    await api.ok("POST", f"{gm.path}/saving", token=gm.token)
    for seat in gm.guests:
        await seat.do("agree")
    bearers = ({"Authorization": f"Bearer {secret}"} for secret in held.values())
    statuses = [(await ask(api, "GET", f"{gm.path}/file", each))[0] for each in bearers]
    assert tuple(statuses) == THE_HOST


async def test_nobody_can_borrow_the_gms_seat_by_naming_it(api, service, scene):
    gm, held = scene
    for route in API:
        if route.seated and (route.method, route.path) != ("DELETE", TABLE):
            path = route.path.format(table=gm.opened["table"], picture="0") + "?seat=s1&before=9"
            given = MATRIX[route.method, route.path][-1]
            body = given("", service) if callable(given) else given if route.body else None
            for asker in ("outsider", "watcher", "player"):
                headers = {"Authorization": f"Bearer {held[asker]}"}
                status, _ = await ask(api, route.method, path, headers, body)
                assert status == 401, (route.method, route.path, asker)


async def test_the_socket_takes_from_each_only_their_own_moves(api, scene):
    gm, held = scene
    for asker in ("watcher", "player"):
        seat = type(gm)(api, gm.opened, {"seat": None, "token": held[asker]})
        async with seat.live() as live:
            for offer in ("control", "lock", "change_links"):
                assert (await live.send(offer))["error"]["code"] == "stale_offer"
            await gm.do("note", text="NOTED again")
            await live.catch_up()
            assert "NOTED" not in "".join(live.frames)


async def test_a_locked_table_seats_nobody_and_a_removed_player_is_cut_off_at_once(api):
    ana, bo, _ = await api.table()
    _, link = await bo.call("POST", "/links", {})
    await ana.do("lock")
    async with bo.live() as live:
        await ana.do("remove_seat", seat=bo.id)
        await ana.do("say", text="AFTERWARDS")
        while "error" not in await live.next():
            pass
        assert (await live.socket.receive()).type is not aiohttp.WSMsgType.TEXT
    assert "AFTERWARDS" not in "".join(live.frames)
    assert (await ana.call("POST", "/claims", link))[0] == 403
    joining = {"invite": (await ana.look())["links"]["invite"], "name": "Di"}
    assert (await ana.call("POST", "/seats", joining))[1]["error"]["code"] == "table_locked"
    await ana.do("unlock")
    assert (await ana.call("POST", "/seats", joining))[0] == 200


async def test_the_host_key_keeps_the_browser_that_it_is_used_in(api):
    browser = {"Cookie": f"dreamtable={'a' * 32}"}
    making = {"game": "tears-in-rain", "name": "Ana", "remember": True}
    opened = await api.ok("POST", "/api/tables", making, headers=browser)
    path, claim = f"/api/tables/{opened['table']}", {"key": opened["host_key"], "remember": True}
    await api.ok("POST", f"{path}/claims", claim, headers=browser)
    assert (await api.ok("GET", path, headers=browser))["seat"] == "s1"
