"""Kill a busy server again and again, and count the moves that were lost or applied twice.

    python benchmarks/kills.py [--kills 100] [--tables 12] [--seed 1]

It starts its own server on loopback, in a temporary folder. Every seat plays and talks as fast as
it is answered, half of the tables by HTTP and half by socket, until the process is killed outright.
After each restart, and before anything is resent:

- every line of talk that was acknowledged must be in the journal;
- every journal line that a seat had been shown must still be there, in its place.

Then each seat resends its last acknowledged command and the one in flight, as a client would, and
the database must hold exactly one move for each command that was ever acknowledged.
"""

import argparse
import asyncio
import re
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import aiohttp

GAMES = ("tears-in-rain", "dreamscapes")
KILLS_A_SITTING = 5
REWRITING = ("change_note", "delete_note", "recall_briefing")
"""These change earlier lines on purpose, which would be counted as lost."""
_IDS = map(str, count())


@dataclass
class Tally:
    kills: int = 0
    tables: int = 0
    acknowledged: int = 0
    in_flight: int = 0
    lost: int = 0
    twice: int = 0
    unopened: int = 0


class Player:
    def __init__(self, table, token, chance):
        self.table, self.chance = table, chance
        self.headers = {"Authorization": f"Bearer {token}"}
        self.shown, self.last, self.pending = {}, None, None

    async def look(self, http, path=""):
        async with http.get(self.table.path + path, headers=self.headers) as reply:
            reply.raise_for_status()
            return await reply.json()

    async def journal(self, http):
        lines = (await self.look(http))["journal"]
        while lines[0]["n"] > 1:
            lines = (await self.look(http, f"/journal?before={lines[0]['n']}"))["journal"] + lines
        return {line["n"]: line["text"] for line in lines}

    async def choose(self, http):
        id = next(_IDS)
        if self.chance.random() < 0.5:
            seen = await self.look(http)
            self.shown |= {line["n"]: line["text"] for line in seen["journal"]}
            offers = [each for each in seen["offers"] if each.get("group") in (None, "turn")]
            # A stand-in's moves would be stored without a command of ours to count them by.
            offers = [each for each in offers if "stand_in" not in each["kind"]]
            offers = [each for each in offers if each["kind"] not in REWRITING]
            if offers:
                offer = self.chance.choice(offers)
                values = {each["name"]: self.fill(each) for each in offer["fields"]}
                return {"id": id, "offer": offer["id"], "values": values}
        return {"id": id, "offer": "say", "values": {"text": f"Line {id}."}}

    def fill(self, field):
        if not field["required"]:
            return None
        if field["type"] == "choice":
            return self.chance.choice(field["choices"])["value"]
        return field.get("min", "d6")

    async def post(self, http, command):
        url = f"{self.table.path}/commands"
        async with http.post(url, json=command, headers=self.headers) as reply:
            assert reply.status < 500, await reply.text()
            return reply.status == 200

    async def play(self, http):
        with suppress(aiohttp.ClientError, ConnectionError):
            if not self.table.by_socket:
                await self.send_for_ever(http, lambda command: self.post(http, command))
            async with http.ws_connect(f"{self.table.path}/live", headers=self.headers) as socket:
                await self.send_for_ever(http, lambda command: ask_socket(socket, command))

    async def send_for_ever(self, http, send):
        while True:
            self.pending = await self.choose(http)
            self.settle(await send(self.pending))

    def settle(self, accepted):
        if accepted:
            self.last = self.pending
            self.table.moves += 1
            if self.last["offer"] == "say":
                self.table.said.append(self.last["values"]["text"])
        self.pending = None


async def ask_socket(socket, command):
    await socket.send_json(command)
    async for frame in socket:
        if (
            frame.type is aiohttp.WSMsgType.TEXT
            and (got := frame.json()).get("ack") == command["id"]
        ):
            return "error" not in got
    raise ConnectionError


class Table:
    def __init__(self, by_socket):
        self.by_socket, self.moves, self.said, self.players = by_socket, 0, [], []

    async def open(self, http, game, chance):
        async def post(path, body):
            async with http.post(path, json=body, raise_for_status=True) as reply:
                got = await reply.json()
            self.players.append(Player(self, got["token"], chance))
            self.moves += 1
            return got

        opened = await post("/api/tables", {"game": game, "name": "Ana"})
        self.id, self.path = opened["table"], f"/api/tables/{opened['table']}"
        for name in ("Bo", "Cy"):
            await post(f"{self.path}/seats", {"invite": opened["invite"], "name": name})
        return self

    async def audit(self, http, data):
        """What is lost, what is there twice, and how many commands were in flight."""
        lost = 0
        for player in self.players:
            journal = await player.journal(http)
            lost = max(lost, sum(journal.get(n) != text for n, text in player.shown.items()))
        lost = max(lost, len(set(self.said) - set(journal.values())))
        in_flight = sum(bool(player.pending) for player in self.players)
        for player in self.players:
            if player.last and not await player.post(http, player.last):
                lost += 1
            if player.pending:
                player.settle(await player.post(http, player.pending))
        heard = Counter((await self.players[0].journal(http)).values())
        surplus = stored_moves(data, self.id) - self.moves
        twice = sum(heard[text] > 1 for text in self.said)
        return max(lost, -surplus), max(twice, surplus), in_flight


def query(data, sql, *values):
    with closing(sqlite3.connect(data / "dreamtable.sqlite3")) as database:
        return database.execute(sql, values).fetchone()[0]


def stored_moves(data, id):
    sql = "SELECT count(*) FROM moves JOIN tables ON number = table_number WHERE id = ?"
    return query(data, sql, id)


@contextmanager
def server(data):
    command = [sys.executable, "-m", "dreamtable", "serve", "--port", "0", "--data", str(data)]
    command += ["--log-level", "warning", "--limit.commands-per-minute", "1000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, "The server did not start."
            yield process, address[0]
        finally:
            process.kill()


async def audit(tables, http, data, tally, faults):
    for table in tables:
        try:
            lost, twice, in_flight = await table.audit(http, data)
        except aiohttp.ClientResponseError:
            faults[table, "unopened"] = 1
        else:
            faults[table, "lost"] = max(faults[table, "lost"], lost)
            faults[table, "twice"] = max(faults[table, "twice"], twice)
            tally.in_flight += in_flight


async def measure(data, kills=100, tables=12, seed=1, after_kill=lambda: None):
    """The tally after so many kills. `after_kill` lets a test prove that a loss would be seen."""
    chance, tally, faults, every, sitting = Random(seed), Tally(), Counter(), [], []
    for turn in range(kills + 1):
        with server(data) as (process, address):
            async with aiohttp.ClientSession(address) as http:
                await audit(every if turn == kills else sitting, http, data, tally, faults)
                if turn == kills:
                    break
                if turn % KILLS_A_SITTING == 0:
                    sitting = [
                        await Table(n % 4 < 2).open(http, GAMES[n % 2], chance)
                        for n in range(tables)
                    ]
                    every += sitting
                load = asyncio.gather(*(one.play(http) for each in sitting for one in each.players))
                await asyncio.sleep(chance.uniform(0.15, 0.6))
                process.kill()
                await asyncio.wait_for(load, 60)
                tally.kills += 1
        after_kill()
    assert query(data, "PRAGMA integrity_check") == "ok"
    tally.tables, tally.acknowledged = len(every), sum(table.moves for table in every)
    for (_, kind), number in faults.items():
        setattr(tally, kind, getattr(tally, kind) + number)
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name, default in (("kills", 100), ("tables", 12), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    with TemporaryDirectory() as folder:
        tally = asyncio.run(measure(Path(folder), **vars(parser.parse_args())))
    for name, number in asdict(tally).items():
        print(f"{name.replace('_', ' '):13}{number:8,}")
    return 1 if tally.lost or tally.twice or tally.unopened else 0


if __name__ == "__main__":
    sys.exit(main())
