"""The ways into a seat: the invite, a one-time link, the host key and the watchers' link."""

from dreamtable.core.events import Event, SeatId
from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Claim, NewSeat, Seated
from dreamtable.server.auth.keyring import Caller, cut
from dreamtable.server.auth.keys import derived, hashed, new_secret, same
from dreamtable.server.rooms.receipts import receipt
from dreamtable.server.rooms.room import Room
from dreamtable.store.rows import Key
from dreamtable.table import events as happened
from dreamtable.table.journal import WATCHER


def check_invite(room: Room, invite: str) -> None:
    """Refuse all but the table's present invite."""
    if not same(invite, room.stored.row.invite):
        message = msg("This invite is wrong, or has been changed. Ask for a new one.")
        raise Refusal("bad_invite", message)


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


def is_known(room: Room, token: str) -> bool:
    """Whether a token has been given out already."""
    hash = hashed(token)
    return any(key.hash == hash for key in room.keys)


async def make_link(room: Room, caller: Caller, seat: SeatId) -> str:
    """A key that opens a seat once: one's own or, for the host, one that was reissued.

    Earlier ones, which may be on their way to someone, work until the seat is opened.
    """
    key = new_secret()
    async with room.turn():
        membership = room.table.membership
        room.caller(caller.secret, caller.seat)
        reissued = caller.seat in membership.moderators and seat in membership.reissued
        # A seat that its own player has asked for goes to that device, and to no link.
        for_host = reissued and not membership.tickets.get(seat) and seat != membership.owner
        if caller.seat == WATCHER or not (seat == caller.seat or for_host):
            raise Refusal("forbidden", msg("Only a seat's own player can make a link to it."))
        await room.rekey(add=frozenset({Key(hashed(key), seat, "link")}))
    return key


async def claim(room: Room, asked: Claim, device: str | None) -> Seated:
    """Open a seat on this device. The host key also cuts off the host's other devices."""
    token = derived(asked.id or new_secret(), f"claim {asked.key}")
    async with room.turn():
        if same(asked.key, room.stored.row.watch):
            await room.rekey(add=cut(WATCHER, device))
            return Seated(None, asked.key)
        if is_known(room, token):
            return await again(room, token, device)
        given = hashed(asked.key)
        key = next((key for key in room.keys if key.hash == given and key.kind != "seat"), None)
        if key is None:
            message = msg("This link has been used or replaced. Ask for a new one.")
            raise Refusal("bad_invite", message)
        return await reopen(room, key.seat, token, device, only_here=key.kind == "host")


async def reopen(
    room: Room, seat: SeatId, token: str, device: str | None, only_here: bool = False
) -> Seated:
    """Open a seat on one more device, tell the table, and end every link to it. Hold the turn."""
    events: list[Event] = [happened.Reissued(seat)] if only_here else []
    advance = room.table.advance(seat, [*events, happened.Reclaimed(seat)])
    links = frozenset(key for key in room.keys if (key.seat, key.kind) == (seat, "link"))
    await room.commit(advance, None, add=cut(seat, token, device), drop=links)
    return Seated(seat, token)


async def forget(room: Room, caller: Caller, every_seat: bool) -> None:
    """This token or cookie no longer opens the caller's seat, or anything here."""
    async with room.turn():
        own = (key for key in room.keys if key.hash == caller.key)
        await room.rekey(drop=frozenset(k for k in own if every_seat or k.seat == caller.seat))


def check_host(room: Room, secret: str) -> None:
    """Refuse all but the host key, and the seat whose table this is."""
    host = room.table.membership.owner
    if Key(hashed(secret), host, "host") not in room.keys and host not in room.caller(secret).held:
        raise Refusal("forbidden", msg("Only the host can do that."))
