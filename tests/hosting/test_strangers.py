"""What is shown to those with no seat: chat apps, unknown names, and crowds from one address."""

import asyncio
import re
from html import unescape

import pytest

from dreamtable.server.limits import Limits
from tests.support.api import running


async def fetch(api, path, **headers):
    async with api.session.get(api.url + path, headers=headers) as reply:
        return reply.status, reply.content_type, (await reply.read()).decode(errors="replace")


@pytest.mark.parametrize("base", [None, "https://example.org/games/"])
@pytest.mark.parametrize(
    ("game", "title"),
    [("tears-in-rain", "Tears in Rain"), ("dreamscapes", "Dreamscapes & Deletions")],
)
async def test_an_invites_preview_names_the_game_and_nothing_of_the_table(
    tmp_path, game, title, base
):
    async with running(tmp_path, base_url=base) as api:
        tables = [await api.table(game, [name]) for name in ("Anastasia", "Bartholomew")]
        one, other = [await fetch(api, f"/t/{host.opened['table']}") for (host,) in tables]
        assert one == other
        tags = dict(re.findall(r'property="og:(\w+)" content="([^"]+)"', one[2]))
        assert unescape(tags["title"]) == f"Come and play {title}"
        assert tags["description"]
        path = f"static/pictures/{game}.jpg"
        assert tags["image"] == (base or f"{api.url}/") + path
        assert (await fetch(api, f"/{path}"))[:2] == (200, "image/jpeg")


@pytest.mark.parametrize("name", ["laptop.lan", "laptop.home.arpa:8765", "LAPTOP.internal"])
async def test_names_that_only_a_home_network_can_give_are_answered(api, name):
    assert (await fetch(api, "/", Host=name))[0] == 200


async def test_an_unknown_name_gets_a_page_and_one_line_in_the_log(api, caplog):
    for path in ("/", "/t/x"):
        status, kind, page = await fetch(api, path, Host="lan.example")
        assert (status, kind) == (403, "text/html")
        assert "does not answer to “lan.example”" in page
    assert (await fetch(api, "/api/games", Host="lan.example"))[:2] == (403, "application/json")
    assert caplog.text.count("lan.example") == 1
    for number in range(50):
        await fetch(api, "/", Host=f"{number}.example")
    assert caplog.text.count("--allow-host") == 20


async def test_one_address_can_hold_only_so_many_connections(tmp_path):
    async def connect(address):
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", api.port, local_addr=(address, 0)
        )
        held.append(writer)
        return reader, writer

    async def served(address):
        reader, writer = await connect(address)
        writer.write(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        return b"200" in await reader.readline()

    held, limits = [], Limits(connections_per_address=2)
    async with running(tmp_path, limits=limits, trusted_proxies=("127.0.0.4",)) as api:
        idle, leaving = await connect("127.0.0.2")
        assert await served("127.0.0.2")
        refused, _ = await connect("127.0.0.2")
        assert re.search(b"(?s)429.*limit of 2 connections", await refused.read())
        assert await served("127.0.0.3")
        for exempt in ("127.0.0.1", "127.0.0.4") * 3:
            assert await served(exempt)
        leaving.write_eof()
        await idle.read()
        assert await served("127.0.0.2")
        for writer in held:
            writer.close()
