"""A real server on loopback, and a thin client that hides nothing of the HTTP API."""

from contextlib import asynccontextmanager
from uuid import uuid4

import aiohttp

from dreamtable.server.app import serving
from dreamtable.server.settings import Settings
from tests.support.frames import Picture, read


@asynccontextmanager
async def running(data, port=0, **settings):
    """A server in this process."""
    async with (
        serving(Settings(data=data, **settings), "127.0.0.1", port) as port,
        connected(port) as api,
    ):
        yield api


@asynccontextmanager
async def connected(port):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield Api(session, port)


class Api:
    def __init__(self, session, port):
        self.session, self.port, self.url = session, port, f"http://127.0.0.1:{port}"

    async def call(self, method, path, body=None, token=None, headers=None, **more):
        """The status and the JSON of a reply."""
        headers = {**(headers or {}), **({"Authorization": f"Bearer {token}"} if token else {})}
        async with self.session.request(
            method, self.url + path, json=body, headers=headers, **more
        ) as reply:
            return reply.status, await reply.json()

    async def ok(self, *request, **more):
        status, body = await self.call(*request, **more)
        assert status == 200, body
        return body

    async def table(self, game="tears-in-rain", names=("Ana", "Bo", "Cy"), **more):
        """A seat for each name. The first is the host's."""
        opened = await self.ok("POST", "/api/tables", {"game": game, "name": names[0], **more})
        host = Seat(self, opened, opened)
        return [host, *[await host.invite(name) for name in names[1:]]]


class Seat:
    def __init__(self, api, opened, seated):
        self.api, self.opened = api, opened
        self.id, self.token = seated["seat"], seated["token"]
        self.path = f"/api/tables/{opened['table']}"

    async def invite(self, name):
        body = {"invite": self.opened["invite"], "name": name}
        return Seat(self.api, self.opened, await self.api.ok("POST", f"{self.path}/seats", body))

    async def claim(self, key):
        """The seat that a link, the host key or the watchers' key opens."""
        seated = await self.api.ok("POST", f"{self.path}/claims", {"key": key})
        return Seat(self.api, self.opened, seated)

    async def watcher(self):
        return await self.claim((await self.look())["links"]["watch"])

    async def call(self, method, path="", body=None, **more):
        return await self.api.call(method, self.path + path, body, self.token, **more)

    async def look(self):
        return await self.api.ok("GET", self.path, token=self.token)

    async def view(self):
        return (await self.look())["view"]

    async def lines(self):
        return [line["text"] for line in (await self.look())["journal"]]

    async def offer(self, kind):
        return next((each for each in (await self.look())["offers"] if each["kind"] == kind), None)

    async def send(self, offer, values=None, id=None):
        body = {"id": id or uuid4().hex, "offer": offer, "values": values or {}}
        return await self.call("POST", "/commands", body)

    async def do(self, kind, /, **values):
        offer = await self.offer(kind)
        assert offer, f"{kind} is not on offer to {self.id}"
        status, body = await self.send(offer["id"], values)
        assert status == 200, body

    @asynccontextmanager
    async def live(self, **query):
        headers = {"Authorization": f"Bearer {self.token}"}
        url = f"{self.api.url}{self.path}/live"
        async with self.api.session.ws_connect(url, headers=headers, params=query) as socket:
            live = Live(socket)
            await live.next()
            yield live


class Live(Picture):
    """A socket, and the picture that its frames add up to."""

    def __init__(self, socket):
        super().__init__()
        self.socket, self.frames = socket, []

    async def next(self):
        frame = (await self.socket.receive(20)).data
        self.frames.append(frame)
        self.take(read(frame))
        return read(frame)

    async def catch_up(self):
        """Read all that has been sent so far."""
        await self.socket.send_str("ping")
        while await self.next():
            pass

    async def send(self, offer, values=None, id=None):
        """Send a command, and give the frame that answers it."""
        id = id or uuid4().hex
        await self.socket.send_json({"id": id, "offer": offer, "values": values or {}})
        while (update := await self.next()).get("ack") != id:
            pass
        return update


async def play_scene(seats, effort):
    """One scene of Tears in Rain, with its candle if one is due."""
    for kind, values in (
        ("choose_apparition", {}),
        ("frame_scene", {}),
        ("judge", {"effort": effort}),
        ("extinguish", {}),
    ):
        for seat in seats:
            if await seat.offer(kind):
                await seat.do(kind, **values)
