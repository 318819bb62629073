"""Seeded nonsense in every body, query, path, header and frame: always a clean answer."""

import asyncio
import json
from random import Random
from urllib.parse import quote

import msgspec
import pytest
from yarl import URL

from dreamtable.server.app import API
from dreamtable.server.http import unknown_name
from dreamtable.server.limits import Limits
from dreamtable.server.logs import worth_telling
from tests.support.api import running

TEXTS = [
    *("", " ", "0", "-1", "1e999", "9" * 5000, "٣", "²", "s1", "s2", "s99", "watch", "a1", "all"),
    *("\x00", "\x1b[2J", "\ud800", "a\udfffb", "\u202e", "🕯" * 41, "x" * 199, "x" * 4001, "\n"),
    *("../../etc", "%s{0}", "' OR 1=1 --", "<b>", "d1!", "999999999d6", "(" * 150, "d6", "9 18"),
    *("tears-in-rain", "dreamscapes", "{}", "[" * 3000, '{"format": "dreamtable-agent"}'),
    *("http://[", "http://a:b", "https://\udcff", "[::1", "a:99999", "xn--", "a..b", "@"),
]
ATOMS = [*TEXTS, None, True, False, 0, -1, 7, 2**63, 10**400, 0.5, 1e308, [], {}, [[]], [6, None]]
BYTES = [b"", b"{", b"\xff\xfe", b"null", b"[" * 60_000, b'{"a":' * 9000, b'{"id":"\xed\xa0\x80"}']
ROOMY = Limits(commands_per_minute=10**6, jobs_per_minute=10**6, wrong_codes_per_minute=10**6)


def nonsense(chance):
    if chance.random() < 0.03:
        return "NESTED" + str(chance.choice((100, 900, 980, 5000)))
    if chance.random() < 0.1:
        return {chance.choice(TEXTS): nonsense(chance)}
    return chance.choice(ATOMS)


def as_bytes(chance, body):
    text = json.dumps(body)
    for depth in (100, 900, 980, 5000):
        text = text.replace(f'"NESTED{depth}"', "[" * depth + "]" * depth)
    if chance.random() < 0.1:
        return chance.choice([*BYTES, text[: chance.randrange(len(text))].encode()])
    return text.encode()


def escaped(text):
    return quote(text[:300], safe="", errors="surrogatepass")


@pytest.fixture
async def api(tmp_path, caplog):
    async with asyncio.timeout(120), running(tmp_path, limits=ROOMY) as api:
        yield api
    told = filter(worth_telling, caplog.get_records("call"))
    assert not [record for record in told if record.name != unknown_name.log.name]


async def test_every_route_answers_nonsense_cleanly(api):
    chance, statuses = Random(1), set()
    for route in API * 40:
        if route is API[0] or route.method == "DELETE":
            host, *_ = await api.table(chance.choice(("tears-in-rain", "dreamscapes")), ["Ana"])
        sound = {
            **host.opened,
            "game": "tears-in-rain",
            "name": "Bo",
            "offer": "say",
            "id": "x" * 16,
        }
        sound |= {"key": host.opened["host_key"][::-1], "link": "x", "seat": "s1"}
        sound["words"] = "fox fox fox fox fox"
        sound |= {"address": "x", "endpoint": "x", "keys": {"p256dh": "x", "auth": "x"}}
        sound |= {"alt": "x", "data": "", "edits": [], "path": ["missions"], "pack_text": ""}
        sound["picture"] = "0" * 32
        parts = {
            name: escaped(chance.choice(TEXTS)) if chance.random() < 0.15 else sound[name]
            for name in ("table", "game", "picture")
        }
        names = [name for name in route.query if chance.random() < 0.5]
        query = "&".join(f"{name}={escaped(chance.choice(TEXTS))}" for name in names)
        body = None
        if isinstance(route.body, str):
            body = as_bytes(chance, nonsense(chance))
        elif route.body:
            fields = msgspec.structs.fields(route.body)
            body = {each.name: sound[each.name] for each in fields if each.required}
            body[chance.choice(fields).name] = nonsense(chance)
            body = as_bytes(chance, body)
        url = URL(f"{api.url}{route.path.format(**parts)}?{query}", encoded=True)
        headers = {"Authorization": f"Bearer {host.token}"}
        async with api.session.request(route.method, url, data=body, headers=headers) as reply:
            assert reply.status < 500, (url, body)
            assert reply.status == 200 or (await reply.json())["error"]["message"]
            statuses.add(reply.status)
    assert {200, 400, 401, 403, 404} <= statuses


async def test_every_header_and_page_address_can_be_nonsense(api):
    ana, *_ = await api.table()
    names = ("Host", "Origin", "Authorization", "Cookie", "X-Forwarded-For", "Content-Encoding")
    lead = {"Authorization": "Bearer ", "Cookie": "dreamtable="}
    body = json.dumps({"invite": ana.opened["invite"], "name": "Ana", "remember": True})
    requests = [
        (f"POST {ana.path}/seats" if name != "Authorization" else f"GET {ana.path}", name, text)
        for name in names
        for text in TEXTS
        if text.isprintable() or "\udcff" in text
    ]
    requests += [
        (f"GET /{page}/{escaped(text)}", "If-None-Match", "*")
        for page in ("t", "rules", "static")
        for text in TEXTS
    ]
    requests += [("GET /t/\udcff", "Accept", "*"), ("GET /api/tables/\udcff", "Accept", "*")]
    for line, name, text in requests:
        headers = {
            "Host": "localhost",
            name: lead.get(name, "") + text,
            "Content-Length": len(body),
        }
        sent = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        reader, writer = await asyncio.open_connection("127.0.0.1", api.port)
        writer.write(f"{line} HTTP/1.1\r\n{sent}\r\n{body}".encode(errors="surrogateescape"))
        status = int((await reader.readline()).split()[1])
        writer.close()
        await writer.wait_closed()
        assert status < 500, (line, name, text)


def answer_to(chance, offer):
    values = {}
    for field in offer["fields"]:
        if chance.random() < 0.2:
            values[field["name"]] = nonsense(chance)
        elif field["type"] == "choice":
            values[field["name"]] = chance.choice(field["choices"])["value"]
        elif field["required"]:
            values[field["name"]] = field.get("max") or chance.choice(TEXTS)
    return values


@pytest.mark.parametrize(
    ("game", "options"),
    [("tears-in-rain", {}), ("dreamscapes", {}), ("dreamscapes", {"gm": "none"})],
)
async def test_a_table_survives_a_game_of_nonsense_and_opens_the_same(
    tmp_path, caplog, monkeypatch, game, options
):
    monkeypatch.setattr("dreamtable.server.rooms.room._DICE", Random(1))
    chance, outcomes = Random(2), set()
    async with asyncio.timeout(120), running(tmp_path, limits=ROOMY) as api:
        seats = await api.table(game, options=options)
        async with seats[0].live() as ana, seats[1].live() as bo, seats[2].live() as cy:
            for n in range(500):
                live = chance.choice((ana, bo, cy))
                await live.catch_up()
                cutting = ("leave", "remove_seat", "reissue_seat", "pause")
                offers = [o for o in live.now["offers"].values() if o["kind"] not in cutting]
                offers.sort(key=lambda offer: offer["id"])
                weights = [{"turn": 8, None: 4}.get(offer.get("group"), 1) for offer in offers]
                (offer,) = chance.choices(offers, weights)
                command = {"id": str(n), "offer": offer["id"], "values": answer_to(chance, offer)}
                await live.socket.send_bytes(as_bytes(chance, command))
                while not {"ack", "error"} & (answer := await live.next()).keys():
                    pass
                outcomes.add(answer.get("error", {}).get("code"))
                assert "fault" not in outcomes, command
        before = [{**await seat.look(), "present": []} for seat in seats]
    async with running(tmp_path) as api:
        for seat in seats:
            seat.api = api
        assert [await seat.look() for seat in seats] == before
    assert {None, "bad_value", "bad_json"} <= outcomes and "ERROR" not in caplog.text
