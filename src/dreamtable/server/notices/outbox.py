"""One table's notices: what each move puts in its outbox, and takes out."""

import asyncio
from collections.abc import Sequence

from msgspec import json

from dreamtable.core.events import SeatId
from dreamtable.protocol.messages import Update
from dreamtable.server.notices.targets import Hook, Targets
from dreamtable.server.notices.wording import is_story
from dreamtable.server.rooms.room import Room
from dreamtable.store import notices as rows
from dreamtable.store.changes import Statement
from dreamtable.table import events as happened
from dreamtable.table.engine import Engine
from dreamtable.table.journal import WATCHER
from dreamtable.table.position import Advance
from dreamtable.table.seat_views import SeatViews

GRACE_SECONDS = 3.0
"""Time to undo a slip before anyone hears of it, and for lines to gather into one message."""


def whose_turn(views: SeatViews) -> tuple[SeatId, ...]:
    """The people whom a game in play is waiting on, and those who have been asked to agree."""
    membership = views.position.membership
    waiting = views.waiting_on if views.table.stage == "playing" else ()
    asked = membership.proposal.asked if membership.proposal else ()
    seats = dict.fromkeys(waiting + asked)
    return tuple(s for s in seats if s in membership.members and s not in membership.vacant)


class Outbox:
    """`owed` has the seats that may have a notice queued. `told` has who has had one, and where."""

    def __init__(self, number: int, id: str, targets: Targets) -> None:
        self.number, self.id, self.targets = number, id, targets
        self.owed: set[SeatId] = set()
        self.told: set[tuple[str, SeatId]] = set()
        self.stirred = asyncio.Event()

    def statements(self, table: Engine, advance: Advance) -> list[Statement]:
        """The writes that go with a move."""
        hook = self.targets.hook
        if not (hook or self.targets.devices):
            return []
        return [*(self._story(hook, table, advance) if hook else ()), *self._turns(table, advance)]

    async def change(self, room: Room, targets: Targets, more: Sequence[Statement] = ()) -> None:
        """Store new targets, and have every page ask again. Hold the room's turn."""
        old = self.targets
        if targets == old and not more:
            return
        gone = {each.id for each in old.all()} - {each.id for each in targets.all()}
        writes = [*(rows.drop(self.number, target=id) for id in gone), *more]
        if old.hook and old.hook.id in gone:
            writes.append(rows.drop_posts(self.number))
        if targets != old:
            body = b"" if targets == Targets() else json.encode(targets)
            writes += rows.set_settings(self.number, body)
        await room.store.write(None, writes)
        self.targets = targets
        if targets != old:
            self.announce(room)

    def announce(self, room: Room) -> None:
        """Tell every seat's page that there is something new to ask for."""
        for connection in room.broadcast:
            if connection.caller.seat != WATCHER:
                connection.send(Update(notices=True))

    def _story(self, hook: Hook, table: Engine, advance: Advance) -> list[Statement]:
        writes = []
        if advance.revises:
            writes.append(rows.drop(self.number, kind="correction"))
            writes.append(rows.queue(self.number, hook.id, "correction"))
        members = advance.membership.members
        # Safety tools are the anonymous moves. Not even what follows from one is posted.
        if advance.record.seat is None or hook.agreed(members) < len(members):
            return writes
        public = (entry for entry, to in advance.told if to is None)
        for line, entry in enumerate(public, table.journal.length(WATCHER) + 1):
            if is_story(entry):
                writes.append(rows.queue(self.number, hook.id, "story", "", line, GRACE_SECONDS))
        return writes

    def _turns(self, table: Engine, advance: Advance) -> list[Statement]:
        before = whose_turn(table.views)
        after = whose_turn(SeatViews(table.game, advance.position, table.views))
        mover = advance.record.seat
        # A move that is undone and made again leads to the same turn, which has had its notice.
        if before != after and not any(type(e) is happened.Undone for e in advance.record.events):
            self.told = {(target, seat) for target, seat in self.told if seat in after}
        over = [s for s in before if s in self.owed and (s not in after or s == mover)]
        writes = [rows.drop(self.number, kind="turn", seat=seat) for seat in over]
        for seat in after:
            if seat in before or seat == mover:
                continue
            for target in self.targets.of(seat):
                if (target.id, seat) not in self.told:
                    self.owed.add(seat)
                    writes.append(
                        rows.queue(self.number, target.id, "turn", seat, 0, GRACE_SECONDS)
                    )
        return writes
