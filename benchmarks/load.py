"""The load generator. Both servers meet this same code, and differ only in their `Party`."""

import asyncio
import gc
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from random import Random
from time import perf_counter, process_time

import aiohttp
from picows import WSListener, WSMsgType, ws_connect

COMMANDS = 60
LINE = ("The rain has not stopped since she left, and nobody will say where she went. " * 2)[:100]
PATIENCE_SECONDS = 120
_SEATED_AT_ONCE = 20


class Socket(WSListener):
    """One seat's WebSocket. It hands each message to `heard`."""

    def __init__(self, heard):
        self._heard = heard

    def on_ws_connected(self, transport):
        self._transport = transport

    def on_ws_frame(self, transport, frame):
        if frame.msg_type in (WSMsgType.TEXT, WSMsgType.BINARY):
            self._heard(self, frame.get_payload_as_bytes())

    def send(self, message):
        self._transport.send(WSMsgType.TEXT, message)

    def close(self):
        self._transport.disconnect()


class Party:
    """One table's players. Each command waits until every seat has heard of the one before."""

    def __init__(self, server, seats, dice):
        self.server, self.seats, self.dice = server, seats, dice
        self.sockets, self.commands, self.bytes = [], 0, 0
        self._unheard, self._all_heard = 0, None

    async def sit_down(self, http):
        """Make the table, take its seats, and connect them."""
        raise NotImplementedError

    def rules_move(self):
        """The socket and the message of the next move in the game; None once it is over."""
        raise NotImplementedError

    def journal_line(self, seat):
        """The socket and the message with which a seat says `LINE`."""
        raise NotImplementedError

    def next_command(self):
        """Moves and lines alternate. Talk goes on after a game that ends early."""
        if self.commands % 2 == 0:
            move = self.rules_move()
            if move or self.commands >= COMMANDS:
                return move
        return self.journal_line(self.commands // 2 % self.seats)

    async def connect(self, path, heard, headers=None):
        url = f"ws://127.0.0.1:{self.server.port}{path}"
        _, socket = await ws_connect(
            lambda: Socket(heard),
            url,
            extra_headers=headers,
            websocket_handshake_timeout=PATIENCE_SECONDS,
        )
        self.sockets.append(socket)

    def hang_up(self):
        while self.sockets:
            self.sockets.pop().close()

    def expect(self, messages):
        """A future for the moment when so many more messages have been `counted`."""
        self._unheard, self._all_heard = messages, asyncio.get_running_loop().create_future()
        return self._all_heard

    def counted(self, message):
        self.bytes += len(message)
        self._unheard -= 1
        if not self._unheard:
            self._all_heard.set_result(perf_counter())

    def fail(self, why):
        self._all_heard.set_exception(RuntimeError(why))

    async def command(self, socket, message):
        """Send one, and give the seconds until the last seat had heard."""
        self.commands += 1
        all_heard, sent = self.expect(self.seats), perf_counter()
        socket.send(message)
        return await all_heard - sent


@dataclass
class Tally:
    """What some games cost. `waits` holds each move's seconds from sending to all seats."""

    waits: list = field(default_factory=list)
    seconds: float = 0
    server_cpu: float = 0
    generator_cpu: float = 0
    bytes: int = 0

    @property
    def moves(self):
        return len(self.waits)


@asynccontextmanager
async def seated(make_party, server, seats, tables):
    """So many tables, with every seat connected."""
    parties = [make_party(server, seats, Random(n)) for n in range(tables)]
    try:
        async with aiohttp.ClientSession(server.url, raise_for_status=True) as http:
            for start in range(0, tables, _SEATED_AT_ONCE):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    some = parties[start : start + _SEATED_AT_ONCE]
                    await asyncio.gather(*(party.sit_down(http) for party in some))
        yield parties
    finally:
        for party in parties:
            party.hang_up()


async def play(parties, rate=None):
    """Every table plays a whole game: flat out, or at `rate` moves a second among them all."""
    tally, server = Tally(), parties[0].server
    slot = len(parties) / rate if rate else 0

    async def game(party, command):
        party.bytes, turn = 0, 0
        while command:
            if rate:
                # A random moment in each slot, so that moves collide as they do in real play.
                await asyncio.sleep(began + (turn + party.dice.random()) * slot - perf_counter())
            tally.waits.append(await party.command(*command))
            command, turn = party.next_command(), turn + 1

    # Choosing these reads every snapshot. On the clock, that would bunch the first moves.
    openings = [party.next_command() for party in parties]
    # The generator's own pauses would be counted against the server.
    gc.disable()
    try:
        began, theirs, own = perf_counter(), server.cpu_seconds(), process_time()
        async with asyncio.timeout(PATIENCE_SECONDS):
            await asyncio.gather(*map(game, parties, openings))
        tally.seconds, tally.generator_cpu = perf_counter() - began, process_time() - own
        tally.server_cpu = server.cpu_seconds() - theirs
    finally:
        gc.enable()
    tally.bytes = sum(party.bytes for party in parties)
    return tally
