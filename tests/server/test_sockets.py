"""The WebSocket itself, as a client that writes its own frames meets it."""

import asyncio
import gc
import json
from contextlib import asynccontextmanager

import pytest
from aiohttp import web
from websockets.client import ClientProtocol
from websockets.frames import CloseCode, Frame, Opcode
from websockets.uri import parse_uri

from dreamtable.server import websocket


class Bare:
    """A client that answers nothing by itself."""

    def __init__(self, reader, writer, protocol):
        self.reader, self.writer, self.protocol, self._events = reader, writer, protocol, []

    def write(self, *frames):
        self.writer.write(b"".join(frame.serialize(mask=True) for frame in frames))

    async def next(self):
        """The next frame, or None once the server has hung up."""
        while not self._events:
            if not (data := await asyncio.wait_for(self.reader.read(2**16), 20)):
                return None
            self.protocol.receive_data(data)
            self._events += self.protocol.events_received()
        return self._events.pop(0)

    async def update(self):
        return json.loads(bytes((await self.next()).data))


@asynccontextmanager
async def bare(seat):
    protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{seat.api.port}{seat.path}/live"))
    request = protocol.connect()
    request.headers["Authorization"] = f"Bearer {seat.token}"
    protocol.send_request(request)
    reader, writer = await asyncio.open_connection("127.0.0.1", seat.api.port)
    writer.writelines(protocol.data_to_send())
    client = Bare(reader, writer, protocol)
    try:
        await client.next()
        assert protocol.handshake_exc is None
        assert "snapshot" in await client.update()
        yield client
    finally:
        writer.close()


def saying(id, text):
    return json.dumps({"id": id, "offer": "say", "values": {"text": text}}).encode()


async def test_a_command_may_come_in_pieces_with_a_ping_between_them(api):
    ana, *_ = await api.table()
    command = saying("c1", "In pieces")
    async with bare(ana) as client:
        client.write(
            Frame(Opcode.TEXT, command[:9], fin=False),
            Frame(Opcode.PING, b"there?"),
            Frame(Opcode.CONT, command[9:]),
        )
        assert await client.next() == Frame(Opcode.PONG, b"there?")
        assert (await client.update())["ack"] == "c1"
    assert (await ana.lines())[-1] == "In pieces"


async def test_commands_sent_without_waiting_are_carried_out_in_order_even_after_hanging_up(api):
    ana, bo, _ = await api.table()
    said = [f"Line {n}" for n in range(20)]
    async with bo.live() as live:
        async with bare(ana) as client:
            frames = [Frame(Opcode.TEXT, saying(text, text)) for text in said]
            client.write(*frames, Frame(Opcode.CLOSE, b""))
            while await client.next():
                pass
        while live.journal[-1]["text"] != said[-1] or ana.id in live.now["present"]:
            await live.next()
        assert [line["text"] for line in live.journal[-20:]] == said


async def test_a_socket_that_is_written_to_while_it_is_busy_goes_on_being_read(api):
    ana, *_ = await api.table()
    async with bare(ana) as client:
        for n in range(30):
            client.write(Frame(Opcode.TEXT, saying(str(n), "Again")))
            await asyncio.sleep(0)
        assert [(await client.update())["ack"] for _ in range(30)] == [str(n) for n in range(30)]


async def test_a_frame_that_breaks_the_protocol_closes_the_socket_with_the_reason(api):
    ana, *_ = await api.table()
    async with bare(ana) as client:
        client.write(Frame(Opcode.CONT, b"of nothing"))
        assert (await client.next()).opcode is Opcode.CLOSE
        assert client.protocol.close_rcvd.code == CloseCode.PROTOCOL_ERROR
        assert await client.next() is None


@pytest.mark.parametrize("answers", [True, False])
async def test_a_silent_device_is_pinged_and_dropped_unless_it_answers(api, monkeypatch, answers):
    monkeypatch.setattr(websocket, "BEAT_SECONDS", 0.1)
    ana, *_ = await api.table()
    async with bare(ana) as client:
        for _ in range(3 if answers else 1):
            assert (await client.next()).opcode is Opcode.PING
            if answers:
                client.write(Frame(Opcode.PONG, b""))
        if not answers:
            assert await client.next() is None
        assert (ana.id in (await ana.look())["present"]) == answers


async def test_an_open_socket_keeps_nothing_of_its_request(api):
    ana, *_ = await api.table()
    async with ana.live() as live:
        await live.send("say", {"text": "Still here"})
        gc.collect()
        kept = [each for each in gc.get_objects() if type(each) is web.Request]
        assert not [each for each in kept if each.path == f"{ana.path}/live"]
