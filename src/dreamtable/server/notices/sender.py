"""Emptying outboxes, off the path of any move. A notice leaves only once it has been taken."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from time import time

from dreamtable.core.events import SeatId
from dreamtable.core.language import reading
from dreamtable.core.refusal import Refusal
from dreamtable.server.notices import channel, wording
from dreamtable.server.notices.calls import PATIENCE_SECONDS, Client
from dreamtable.server.notices.channel import Attempt, language_named
from dreamtable.server.notices.discord import Discord
from dreamtable.server.notices.outbox import Outbox, whose_turn
from dreamtable.server.notices.push import KEPT_SECONDS, Push
from dreamtable.server.notices.targets import Hook, Target
from dreamtable.server.rooms.registry import Rooms
from dreamtable.server.rooms.room import Room
from dreamtable.store import notices as rows
from dreamtable.store.notices import Notice
from dreamtable.table.journal import WATCHER

log = logging.getLogger(__name__)

RETRY_SECONDS: Sequence[float] = (5, 20, 60, 300, 900, 3_600)
TRIES_BEFORE_TELLING = 3


class Sender:
    """A task for each table that has anything to send, and none for the rest."""

    def __init__(self, rooms: Rooms) -> None:
        self._rooms, self._client = rooms, Client()
        added = rooms.settings.notice_origins
        self.discord = Discord(self._client, added)
        self.push = Push(self._client, added, rooms.settings.data)
        self._tasks: dict[Outbox, asyncio.Task[None]] = {}
        self._resting: dict[str, float] = {}
        self._closing = False

    def wake(self, outbox: Outbox) -> None:
        """Look at this outbox, as soon as any move in hand is stored."""
        outbox.stirred.set()
        if outbox not in self._tasks and not self._closing:
            self._tasks[outbox] = asyncio.create_task(self._empty(outbox))

    async def close(self) -> None:
        """Let requests in flight finish, so that a restart does not send them again."""
        self._closing = True
        for outbox in self._tasks:
            outbox.stirred.set()
        if tasks := list(self._tasks.values()):
            await asyncio.wait(tasks, timeout=PATIENCE_SECONDS + 1)
        for task in tasks:
            task.cancel()
        await self._client.close()

    async def _empty(self, outbox: Outbox) -> None:
        try:
            while not self._closing:
                outbox.stirred.clear()
                again = await self._try_round(outbox)
                if again == inf and not outbox.stirred.is_set():
                    return
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(again - time(), RETRY_SECONDS[-1])):
                        await outbox.stirred.wait()
        finally:
            del self._tasks[outbox]

    async def _try_round(self, outbox: Outbox) -> float:
        try:
            return await self._round(outbox)
        except Refusal as refusal:
            return time() + RETRY_SECONDS[2] if refusal.code == "storage" else inf
        except Exception:
            log.exception("Fault in sending notices for %s", outbox.id)
            return time() + RETRY_SECONDS[-1]

    async def _round(self, outbox: Outbox) -> float:
        """Make one request to each target that is due one. Gives when to look again."""
        room = await self._rooms.room(outbox.id)
        if room.stored.row.number != outbox.number:
            return inf
        async with room.turn():
            queued = await self._still_wanted(outbox, room)
        # A notice that is held back is looked at again when a tab closes, or play resumes.
        held = _held_back(room, queued)
        again, sending = inf, []
        self._resting = {id: until for id, until in self._resting.items() if until > time()}
        for target in outbox.targets.all():
            own = [each for each in queued if each.target == target.id]
            if not (
                ready := [each for each in own if each.seat not in held or each.kind != "turn"]
            ):
                continue
            # Taking words back comes before posting more.
            ready.sort(key=lambda each: each.kind != "correction")
            # A wait that the service asked for holds for everything that goes there.
            waits = (each.due for each in own if each.tries)
            due = max(ready[0].due, self._resting.get(target.id, 0), *waits)
            again = min(again, due)
            if due <= time():
                ready = [each for each in ready if each.due <= time() or each.kind == "story"]
                sending.append(self._send(outbox, room, target, ready))
        for failure in await asyncio.gather(*sending, return_exceptions=True):
            if failure:
                raise failure
        return again

    async def _still_wanted(self, outbox: Outbox, room: Room) -> list[Notice]:
        table = room.table
        await outbox.change(room, outbox.targets.only_for(table.membership.members, room.keys))
        queued = await room.store.read(lambda db: rows.outbox(db.connection, outbox.number))
        waiting = whose_turn(table.views)
        stale = {
            each.id
            for each in queued
            if (each.kind == "turn" and each.seat not in waiting)
            or (each.tries > len(RETRY_SECONDS) and each.queued + KEPT_SECONDS < time())
        }
        await outbox.change(room, outbox.targets, [rows.drop(outbox.number, id=id) for id in stale])
        queued = [each for each in queued if each.id not in stale]
        outbox.owed = {each.seat for each in queued if each.kind == "turn"}
        return queued

    async def _send(self, outbox: Outbox, room: Room, target: Target, due: list[Notice]) -> None:
        if isinstance(target, Hook):
            site = self._rooms.reach.base or target.site
            attempt = await channel.send_next(self.discord, room, target, site, due)
        else:
            with reading(await language_named(target.language)):
                words = wording.pushed(room.stored, target, due[0].kind)
            attempt = Attempt(await self.push.send(target, outbox.id, *words), due[:1])
        async with room.turn():
            if any(each.id == target.id for each in outbox.targets.all()):
                await self._record(outbox, room, target, due[0], attempt)

    async def _record(
        self, outbox: Outbox, room: Room, target: Target, first: Notice, attempt: Attempt
    ) -> None:
        number, targets, outcome = outbox.number, outbox.targets, attempt.outcome
        writes = [*(rows.drop(number, id=each.id) for each in attempt.done), *attempt.writes]
        if outcome is None:
            await outbox.change(room, targets, writes)
            return
        self._resting[target.id] = time() + outcome.wait
        failing = outcome.result == "refused" or (
            outcome.result == "gone" and isinstance(target, Hook)
        )
        if outcome.result == "sent":
            waiting = whose_turn(room.table.views)
            turns = (each.seat for each in attempt.done if each.kind == "turn")
            outbox.told |= {(target.id, seat) for seat in turns if seat in waiting}
        elif outcome.result in ("failed", "limited"):
            patience = RETRY_SECONDS[min(first.tries, len(RETRY_SECONDS) - 1)]
            wait = outcome.wait if outcome.result == "limited" and outcome.wait else patience
            later = first._replace(due=time() + max(wait, outcome.wait), tries=first.tries + 1)
            writes = [rows.update(number, later)]
            failing = target.failing or later.tries >= TRIES_BEFORE_TELLING
        if outcome.result == "gone":
            targets, writes = targets.without(target.id), []
        else:
            targets = targets.changing(target.id, failing=failing)
        if failing and not target.failing:
            log.warning("Notices from table %s are not getting through", outbox.id)
            hosts = room.table.membership.moderators
            working = (each for each in targets.devices if each.seat in hosts and not each.failing)
            writes += [rows.queue(number, each.id, "trouble") for each in working]
        await outbox.change(room, targets, writes)


def _held_back(room: Room, queued: Sequence[Notice]) -> set[SeatId]:
    """Seats that are not to be told of their turn just now."""
    if room.table.membership.paused:
        return {each.seat for each in queued}
    looking = (each for each in room.broadcast if each.looking and each.caller.seat != WATCHER)
    return {seat for connection in looking for seat in connection.caller.held}
