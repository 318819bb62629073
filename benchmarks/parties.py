"""Players for our two games, who choose among their offers, and players for the peer's."""

from collections import deque
from functools import partial

from msgspec import json

from benchmarks.load import COMMANDS, LINE, Party
from tests.support.frames import Picture, read

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus")


async def _post(http, path, **body):
    async with http.post(path, json=body) as reply:
        return await reply.json()


class _Ours(Party):
    game: str

    async def sit_down(self, http):
        opened = await _post(http, "/api/tables", game=self.game, name=NAMES[0])
        self.table, self.invite, self.tokens = opened["table"], opened["invite"], [opened["token"]]
        self._path = f"/api/tables/{self.table}"
        self._pictures = [Picture() for _ in range(self.seats)]
        self._unread = [deque() for _ in range(self.seats)]
        for name in NAMES[1 : self.seats]:
            seated = await _post(http, f"{self._path}/seats", invite=self.invite, name=name)
            self.tokens.append(seated["token"])
        await self.connect_all()

    async def connect_all(self, cursor=False):
        """Connect every seat: as a new page does, or with its `cursor` in the journal."""
        for seat, token in enumerate(self.tokens):
            greeted, bearer = self.expect(1), {"Authorization": f"Bearer {token}"}
            query = f"&after={self._picture(seat).cursor}" if cursor else ""
            await self.connect(
                f"{self._path}/live?deflate{query}", partial(self._heard, seat), bearer
            )
            await greeted

    def _heard(self, seat, _, message):
        if message.startswith(b'{"present"'):
            return None
        if message.startswith(b'{"ack"') and b'"error"' in message:
            return self.fail(message.decode())
        self._unread[seat].append(message)
        return self.counted(message)

    def _picture(self, seat):
        """Frames are read only when needed, so that reading is not timed. The peer's never are."""
        picture, unread = self._pictures[seat], self._unread[seat]
        while unread:
            picture.take(read(unread.popleft()))
        return picture

    def journal_line(self, seat):
        return self._order(seat, "say", {"text": LINE})

    def _order(self, seat, offer, values):
        id = self.dice.randbytes(10).hex()
        return self.sockets[seat], json.encode({"id": id, "offer": offer, "values": values})

    def _first(self, kinds, seats):
        """The first of these kinds of move that one of these seats is offered."""
        offered = {
            offer["kind"]: (seat, offer)
            for seat in seats
            for offer in self._picture(seat).now["offers"].values()
        }
        for kind in kinds:
            if kind in offered:
                seat, offer = offered[kind]
                needed = [field for field in offer["fields"] if field["required"]]
                return self._order(seat, offer["id"], {f["name"]: self._fill(f) for f in needed})
        return None

    def _fill(self, field):
        if "choices" not in field:
            return LINE
        # "Other" would need words of its own.
        return self.dice.choice([c["value"] for c in field["choices"] if c["value"] != "other"])


class Tears(_Ours):
    """From the cards to the last words."""

    game = "tears-in-rain"
    _MOVES = "choose_apparition start frame_scene judge extinguish reveal last_words"

    def rules_move(self):
        return self._first(self._MOVES.split(), range(self.seats))


class Dreamscapes(_Ours):
    """Four agents are rolled up. The GM gives a clue, calls a roll, runs a fight, and debriefs."""

    game = "dreamscapes"
    _OWED = ("crisis_save", "keep", "roll_damage", "answer_call")

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._plan = ["start", "reveal", "call_roll", "move_to", "add_foe"]

    def rules_move(self):
        gm, players = [0], range(1, self.seats)
        if self.commands >= COMMANDS - 2:
            return self._first(["end_mission"], gm)
        if self._plan:
            owed = self._OWED if self.commands >= 2 * self.seats else ["roll_up_agent"]
            return self._first(owed, players) or self._first([self._plan.pop(0)], gm)
        return self.fight_move()

    def fight_move(self):
        move = self.players_move(range(1, self.seats))
        return move or self._first(["foes_act", "add_foe"], [0])

    def players_move(self, seats):
        return self._first([*self._OWED, "attack"], seats)

    def first_aid(self):
        """The GM's corrections that keep everyone in a fight for as long as it is wanted."""
        for agent in self._picture(0).now["view"]["agents"]:
            stats = agent["stats"]
            if agent["heart_rate"] > stats["bands"]["high"] or agent["hp"] < stats["max_hp"]:
                well = {"heart_rate": stats["bands"]["resting"], "hp": stats["max_hp"]}
                yield self._order(0, f"correct:{agent['id']}", well)

    def into_a_fight(self):
        """Moves that enlist every player, walk about the map, and bring in foes."""
        for seat in range(1, self.seats):
            yield self._first(["roll_up_agent"], [seat])
        for kind in "start", *["move_to"] * 8, "add_foe", "add_foe":
            yield self._first([kind], [0])


class Peer(Party):
    """Speaks Socket.IO over a WebSocket, as boardgame.io's own client does."""

    async def sit_down(self, http):
        self._match = (await _post(http, "/games/story/create", numPlayers=self.seats))["matchID"]
        self._keys = []
        for seat, name in enumerate(NAMES[: self.seats]):
            join = f"/games/story/{self._match}/join"
            joined = await _post(http, join, playerID=str(seat), playerName=name)
            self._keys.append(joined["playerCredentials"])
        for seat in range(self.seats):
            greeted = self.expect(1)
            await self.connect("/socket.io/?EIO=4&transport=websocket", partial(self._heard, seat))
            await greeted

    def _heard(self, seat, socket, message):
        if message.startswith((b'42/story,["update"', b'42/story,["patch"', b'42/story,["sync"')):
            self.counted(message)
        elif message.startswith(b"0"):
            socket.send(b"40/story,")
        elif message.startswith(b"40"):
            socket.send(_event("sync", self._match, str(seat), self._keys[seat], self.seats))
        elif message == b"2":
            socket.send(b"3")

    def rules_move(self):
        if self.commands >= COMMANDS:
            return None
        return self._move(self.commands // 2 % self.seats, "judge", self.dice.randint(1, 3))

    def journal_line(self, seat):
        return self._move(seat, "say", LINE)

    def _move(self, seat, name, value):
        player, key = str(seat), self._keys[seat]
        move = {"type": name, "args": [value], "playerID": player, "credentials": key}
        action = {"type": "MAKE_MOVE", "payload": move}
        return self.sockets[seat], _event("update", action, self.commands, self._match, player)


def _event(*arguments):
    return b"42/story," + json.encode(arguments)
