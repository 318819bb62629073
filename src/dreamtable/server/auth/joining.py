"""The ways into a seat: the invite, a one-time link, the host key and the watchers' link."""

from dreamtable.core.events import Event, SeatId
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Claim, NewSeat, Seated
from dreamtable.server.auth.keyring import cut
from dreamtable.server.auth.keys import derived, hashed, new_secret, same
from dreamtable.server.rooms.connection import Caller
from dreamtable.server.rooms.receipts import receipt
from dreamtable.server.rooms.room import Room
from dreamtable.store.rows import Key
from dreamtable.table import events as happened
from dreamtable.table.journal import WATCHER


def check_invite(room: Room, invite: str) -> None:
    """Refuse all but the table's present invite."""
    if not same(invite, room.stored.row.invite):
        raise Refusal("bad_invite", "This invite is wrong, or has been changed. Ask for a new one.")


async def sit_down(room: Room, asked: NewSeat, device: str | None) -> Seated:
    """Give a newcomer a seat. The same request again gets the same seat."""
    seed = asked.id or new_secret()
    token = derived(seed, f"seat at {room.stored.row.id}")
    proof = receipt("door", seed, (asked.invite, asked.name))
    async with room.turn():
        if room.stored.receipts.seen(proof, seed):
            return await again(room, token, device)
        check_invite(room, asked.invite)
        seat = room.table.membership.next_seat
        advance = room.table.join(asked.name)
        await room.commit(advance, proof, add=cut(seat, token, device))
        await room.play_stand_ins()
    return Seated(seat, token)


async def again(room: Room, token: str, device: str | None) -> Seated:
    """Answer a repeated request, unless its seat has been cut off since."""
    seat = room.caller(token).seat
    await room.rekey(add=cut(seat, device))
    return Seated(seat, token)


async def make_link(room: Room, caller: Caller, seat: SeatId) -> str:
    """A key that opens a seat once: one's own or, for the host, one that was reissued."""
    key = new_secret()
    async with room.turn():
        membership = room.table.membership
        room.caller(caller.secret, caller.seat)
        reissued = caller.seat == membership.sitting.host and seat in membership.reissued
        if caller.seat == WATCHER or not (seat == caller.seat or reissued):
            raise Refusal("forbidden", "Only a seat's own player can make a link to it.")
        earlier = frozenset(old for old in room.keys if (old.seat, old.kind) == (seat, "link"))
        await room.rekey(add=frozenset({Key(hashed(key), seat, "link")}), drop=earlier)
    return key


async def claim(room: Room, asked: Claim, device: str | None) -> Seated:
    """Open a seat on this device. The host key also cuts off the host's other devices."""
    token = derived(asked.id or new_secret(), f"claim {asked.key}")
    async with room.turn():
        if same(asked.key, room.stored.row.watch):
            await room.rekey(add=cut(WATCHER, device))
            return Seated(None, asked.key)
        if any(key.hash == hashed(token) for key in room.keys):
            return await again(room, token, device)
        given = hashed(asked.key)
        key = next((key for key in room.keys if key.hash == given and key.kind != "seat"), None)
        if key is None:
            raise Refusal("bad_invite", "This link has been used or replaced. Ask for a new one.")
        events: list[Event] = [happened.Reclaimed(key.seat)]
        if key.kind == "host":
            events.insert(0, happened.Reissued(key.seat))
        spent = frozenset({key} if key.kind == "link" else ())
        advance = room.table.advance(key.seat, events)
        await room.commit(advance, None, add=cut(key.seat, token, device), drop=spent)
    return Seated(key.seat, token)


async def forget(room: Room, caller: Caller) -> None:
    """This token or cookie no longer opens anything here."""
    async with room.turn():
        await room.rekey(drop=frozenset(key for key in room.keys if key.hash == caller.key))


def check_host(room: Room, secret: str) -> None:
    """Refuse all but the host key, and the host's own seat."""
    host = room.table.membership.sitting.host
    if Key(hashed(secret), host, "host") not in room.keys and host not in room.caller(secret).held:
        raise Refusal("forbidden", "Only the host can do that.")
