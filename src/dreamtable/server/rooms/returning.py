"""Getting one's own seat back on a new device or at a new address."""

import asyncio
import re
from difflib import get_close_matches
from hashlib import pbkdf2_hmac

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.protocol.messages import AskBack, Asking, ComeBack, KeepWords, Seated
from dreamtable.server.auth.codes import WORDS
from dreamtable.server.auth.keyring import Caller
from dreamtable.server.auth.keys import derived, hashed, new_secret
from dreamtable.server.rooms import joining
from dreamtable.server.rooms.receipts import receipt
from dreamtable.server.rooms.room import Room
from dreamtable.store.rows import Key
from dreamtable.table import agreement
from dreamtable.table.events import Declined
from dreamtable.table.journal import WATCHER
from dreamtable.table.seat_narration import check_number

RETURN_WORDS = 5
_ROUNDS = 20_000


async def keep_words(room: Room, caller: Caller, asked: KeepWords) -> str | None:
    """A seat's return words, if they are new or the caller knows them. Only a hash is stored."""
    if caller.seat == WATCHER:
        raise Refusal("forbidden", msg("A watcher has no seat to come back to."))
    words = _words_from(f"{asked.id or new_secret()} {caller.seat}")
    new = Key(await _stretched(room, words), caller.seat, "words")
    if asked.known and not asked.replace:
        known = read_words(asked.known)
        if Key(await _stretched(room, known), caller.seat, "words") in room.keys:
            return known
    async with room.turn():
        room.caller(caller.secret, caller.seat)
        old = frozenset(key for key in room.keys if (key.seat, key.kind) == (caller.seat, "words"))
        if new not in old:
            if old and not asked.replace:
                return None
            await room.rekey(add=frozenset({new}), drop=old)
    return words


async def by_words(room: Room, asked: ComeBack, device: str | None) -> Seated:
    """Open the seat that these words belong to. Its other devices keep it too."""
    words = read_words(asked.words)
    token, given = (
        derived(asked.id or new_secret(), f"words {words}"),
        await _stretched(room, words),
    )
    async with room.turn():
        if joining.is_known(room, token):
            return await joining.again(room, token, device)
        key = next((key for key in room.keys if (key.hash, key.kind) == (given, "words")), None)
        if key is None:
            message = msg("Those are not the return words of any seat at this table.")
            raise Refusal("bad_invite", message)
        return await joining.reopen(room, key.seat, token, device)


def is_new(room: Room, asked: AskBack) -> bool:
    """Whether this request has yet to be put to the table."""
    return not room.stored.receipts.seen(_receipt(asked), asked.id)


async def by_agreement(room: Room, asked: AskBack, device: str | None) -> Asking:
    """Ask the table for a seat. The same request again tells how that stands."""
    token = derived(asked.id, f"return to {room.stored.row.id}")
    ticket = hashed(derived(token, "ticket")).hex()
    async with room.turn():
        if joining.is_known(room, token):
            return Asking(seated=await joining.again(room, token, device))
        if is_new(room, asked) and not asked.withdraw:
            joining.check_invite(room, asked.invite)
            await _put_to_table(room, asked, ticket)
        membership = room.table.membership
        for seat in membership.reissued:
            if membership.tickets.get(seat) == ticket:
                return Asking(seated=await joining.reopen(room, seat, token, device))
        proposal = membership.proposal
        if asked.withdraw:
            if proposal and proposal.ticket == ticket:
                await room.commit(room.table.advance(None, [Declined(proposal.seat, True)]), None)
            return Asking()
        if proposal is None or proposal.ticket != ticket:
            raise Refusal("declined", msg("The table did not agree. You can ask again."))
        names = [membership.sitting.names[seat] for seat in proposal.asked]
        afresh = proposal.request == "return_afresh"
        return Asking(check_number(ticket), names, proposal.needed, afresh)


def read_words(typed: str) -> str:
    """Return words in any case, with any spacing or punctuation, as they are stored."""
    words = re.findall("[a-z]+", typed.lower())
    if len(words) != RETURN_WORDS:
        message = msg(
            "There are {n} return words, and that is {typed}.", n=RETURN_WORDS, typed=len(words)
        )
        raise Refusal("bad_value", message)
    return " ".join(map(_as_listed, words))


def _as_listed(word: str) -> str:
    """A slip of the thumb is put right. The list is no secret, so that helps no guesser."""
    if near := get_close_matches(word, WORDS, n=1, cutoff=0.75):
        return near[0]
    raise Refusal("bad_value", msg("{word} is not a return word.", word=quoted(word)))


def _words_from(seed: str) -> str:
    number, words = int.from_bytes(hashed(derived(seed, "return words"))), []
    for _ in range(RETURN_WORDS):
        number, at = divmod(number, len(WORDS))
        words.append(WORDS[at])
    return " ".join(words)


async def _stretched(room: Room, words: str) -> bytes:
    """Words are far shorter than other secrets, so their hash is salted and slow."""
    salt = (room.table.membership.origin or room.stored.row.id).encode()
    return await asyncio.to_thread(pbkdf2_hmac, "sha256", words.encode(), salt, _ROUNDS, 20)


def _receipt(asked: AskBack) -> bytes:
    return receipt("return", asked.id, asked.seat)


async def _put_to_table(room: Room, asked: AskBack, ticket: str) -> None:
    table, seat = room.table, asked.seat
    if seat not in table.membership.members:
        raise Refusal("bad_value", msg("Nobody has that seat at this table."))
    events = list(agreement.come_back(table.game, table.position, seat, ticket))
    await room.commit(table.advance(None, events), _receipt(asked))
