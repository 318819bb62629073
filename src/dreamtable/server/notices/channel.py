"""Working through a channel's notices, one request at a time."""

import asyncio
from collections.abc import Sequence
from hashlib import sha256
from itertools import takewhile
from typing import NamedTuple

from msgspec import json

from dreamtable import locale
from dreamtable.core.language import Language, reading
from dreamtable.server.notices import wording
from dreamtable.server.notices.calls import Outcome
from dreamtable.server.notices.discord import MOST_CHARACTERS, Discord, cut_to_fit, length
from dreamtable.server.notices.targets import Hook
from dreamtable.server.rooms.room import Room
from dreamtable.store import notices as rows
from dreamtable.store.changes import Statement
from dreamtable.store.notices import Notice, Post
from dreamtable.store.stored_table import StoredTable

Parts = list[tuple[int, int]]
"""Which part of which journal line."""


class Attempt(NamedTuple):
    """If it got through, the notices that are `done` leave the outbox, and `writes` are made.

    There is no `outcome` if there was nothing left to say.
    """

    outcome: Outcome | None
    done: Sequence[Notice]
    writes: Sequence[Statement] = ()


async def language_named(code: str) -> Language:
    """The nearest that the server has now."""
    return await asyncio.to_thread(locale.load, locale.choose([code]))


async def send_next(
    discord: Discord, room: Room, hook: Hook, site: str, due: Sequence[Notice]
) -> Attempt:
    """The first of these notices, with those after it that can share its message."""
    first = due[0]
    batch = list(takewhile(lambda each: each.kind == first.kind, due))
    if first.kind == "turn":
        return await _turn(discord, room, hook, site, batch)
    send = _story if first.kind == "story" else _correction
    with reading(await language_named(hook.language)):
        return await send(discord, room, hook, batch)


async def _turn(
    discord: Discord, room: Room, hook: Hook, site: str, batch: Sequence[Notice]
) -> Attempt:
    codes = [hook.listener(each.seat).language or hook.language for each in batch]
    alike = [each for each, code in zip(batch, codes, strict=True) if code == codes[0]]
    done = alike[: wording.MOST_NAMED]
    seats = list(dict.fromkeys(each.seat for each in done))
    with reading(await language_named(codes[0])):
        content = wording.turn(room.stored, hook, site, seats)
    mentions = sorted({hook.listener(seat).mention for seat in seats} - {""})
    return Attempt(await discord.post(hook.address, content, mentions), done)


async def _story(discord: Discord, room: Room, hook: Hook, batch: Sequence[Notice]) -> Attempt:
    async with room.turn():
        number = room.stored.row.number
        parts, done, unfinished = _next_message(room.stored, batch)
        content = _content(room.stored, parts)
    if not content:
        return Attempt(None, done)
    outcome = await discord.post(hook.address, content, quietly=True)
    writes = [rows.update(number, unfinished)] if unfinished else []
    if outcome.message:
        post = Post(outcome.message, json.encode(parts), _digest(content))
        writes.append(rows.keep_post(number, post))
    return Attempt(outcome, done, writes)


def _next_message(
    stored: StoredTable, batch: Sequence[Notice]
) -> tuple[Parts, list[Notice], Notice | None]:
    """As much as fits, the notices that this finishes, and the one that it stops in."""
    parts: Parts = []
    done: list[Notice] = []
    space = MOST_CHARACTERS + 1
    for notice in batch:
        texts = wording.story_parts(stored, notice.line)
        for part in range(notice.part, len(texts)):
            space -= length(texts[part]) + 1
            if space < 0:
                return parts, done, notice._replace(part=part, tries=0)
            parts.append((notice.line, part))
        done.append(notice)
    return parts, done, None


async def _correction(discord: Discord, room: Room, hook: Hook, batch: Sequence[Notice]) -> Attempt:
    """Put right the latest message that the journal no longer bears out."""
    number = room.stored.row.number
    for post in await room.store.read(lambda db: rows.posts(db.connection, number)):
        await room.store.pause()
        content = _content(room.stored, json.decode(post.parts, type=Parts))
        if _digest(content) == post.digest:
            continue
        outcome = await discord.correct(hook.address, post.message, content)
        if content and outcome.result == "sent":
            mended = post._replace(digest=_digest(content))
            return Attempt(outcome, (), [rows.keep_post(number, mended)])
        if outcome.result == "gone":
            outcome = outcome._replace(result="sent")
        return Attempt(outcome, (), [rows.drop_posts(number, post.message)])
    return Attempt(None, batch)


def _content(stored: StoredTable, parts: Parts) -> str:
    texts = (wording.story_parts(stored, line)[part : part + 1] for line, part in parts)
    # A corrected line may be longer than it was.
    return next(cut_to_fit("\n".join(text for found in texts for text in found)), "")


def _digest(content: str) -> bytes:
    # Enough to see a change, and too little to confirm a guess at many erased words.
    return sha256(content.encode()).digest()[:4]
