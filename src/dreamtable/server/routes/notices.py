"""The HTTP routes that set up a table's notices."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from secrets import token_hex

from aiohttp import web
from msgspec.structs import replace
from yarl import URL

from dreamtable.core.language import READER
from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.notices import (
    Channel,
    ChannelWishes,
    NewHook,
    NoticesView,
    PushKey,
    PushSubscription,
)
from dreamtable.server.auth.keyring import Caller
from dreamtable.server.http.access import SEAT_QUERY, address_of, seated
from dreamtable.server.http.routing import ROOMS, Routes, read_body, reply
from dreamtable.server.notices import wording
from dreamtable.server.notices.addresses import SNOWFLAKE, hook_address
from dreamtable.server.notices.service import NOTICES
from dreamtable.server.notices.targets import Device, Hook, Targets
from dreamtable.server.rooms.room import Room
from dreamtable.server.routes.tables import TABLE
from dreamtable.store import notices as rows
from dreamtable.table.journal import WATCHER

routes = Routes()

MOST_DEVICES = 5
"""For each seat. One more takes the place of the oldest."""

_PATH = f"{TABLE}/notices"
_SEATED = {"reply": NoticesView, "query": SEAT_QUERY, "seated": True}
_NO_ANSWER = msg("Discord did not answer. Try again in a moment.")
_WHY_NOT = {
    "gone": msg("Discord does not know that webhook. Copy its address again."),
    "refused": msg(
        "Discord would not post there. For a forum, add ?thread_id= and a post’s ID to the address."
    ),
}


@routes("GET", _PATH, **_SEATED)
async def notices(request: web.Request) -> web.Response:
    """How this seat is told of its turn, and what keeps failing."""
    async with _changing(request) as (room, caller, _):
        return _view(request, room, caller)


@routes("POST", f"{_PATH}/discord", body=NewHook, **_SEATED)
async def connect_channel(request: web.Request) -> web.Response:
    """For the host: greet a Discord channel, and then tell it of each turn, in your language."""
    asked = await read_body(request, NewHook)
    room, caller = await _player(request, hosting=True)
    rooms, service = request.app[ROOMS], request.app[NOTICES]
    address = str(hook_address(asked.address, rooms.settings.notice_origins))
    if (old := service.targets(room).hook) and old.address == address:
        return _view(request, room, caller)
    rooms.jobs.spend(address_of(request))
    hook = Hook(token_hex(8), address, _site(request), READER.get().code)
    greeting = wording.welcome(room.stored, rooms.reach.base or hook.site)
    outcome = await service.sender.discord.post(address, greeting)
    if outcome.result != "sent":
        raise Refusal("bad_address", _WHY_NOT.get(outcome.result, _NO_ANSWER))
    async with _changing(request, hosting=True) as (room, caller, targets):
        await service.change(room, replace(targets, hook=hook, hook_deleted=False))
    return _view(request, room, caller)


@routes("DELETE", f"{_PATH}/discord", **_SEATED)
async def disconnect_channel(request: web.Request) -> web.Response:
    """For the host: forget the webhook, and everyone's wishes for it."""
    async with _changing(request, hosting=True) as (room, caller, targets):
        await request.app[NOTICES].change(room, replace(targets, hook=None, hook_deleted=False))
    return _view(request, room, caller)


@routes("POST", f"{_PATH}/wishes", body=ChannelWishes, **_SEATED)
async def set_wishes(request: web.Request) -> web.Response:
    """Be mentioned in the channel on your turn, or answer whether it may have the story."""
    asked = await read_body(request, ChannelWishes)
    mention = asked.mention and asked.mention.strip()
    if mention and not SNOWFLAKE.fullmatch(mention):
        text = msg("A Discord user ID is 17 to 20 digits. It is not your username.")
        raise Refusal("bad_request", text)
    request.app[ROOMS].jobs.spend(address_of(request))
    async with _changing(request) as (room, caller, targets):
        if (hook := targets.hook) is None:
            raise Refusal("bad_request", msg("This table has no Discord channel."))
        hook = hook.wishing(caller.seat, language=READER.get().code)
        if mention is not None:
            hook = hook.wishing(caller.seat, mention=mention)
        if asked.story is not None:
            hook = hook.wishing(caller.seat, story=asked.story)
        unsent = [rows.drop(room.stored.row.number, kind="story")] if asked.story is False else []
        await request.app[NOTICES].change(room, replace(targets, hook=hook), unsent)
    return _view(request, room, caller)


@routes("GET", f"{_PATH}/push", reply=PushKey, query=SEAT_QUERY, seated=True)
async def push_key(request: web.Request) -> web.Response:
    """The key that a browser needs in order to subscribe."""
    await _player(request)
    return reply(PushKey(await request.app[NOTICES].sender.push.public_key()))


@routes("POST", f"{_PATH}/push", body=PushSubscription, **_SEATED)
async def subscribe(request: web.Request) -> web.Response:
    """Get a push on this seat's turn, for as long as this token or cookie opens the seat."""
    asked = await read_body(request, PushSubscription)
    await _player(request)
    request.app[ROOMS].jobs.spend(address_of(request))
    await request.app[NOTICES].sender.push.check(asked)
    async with _changing(request) as (room, caller, targets):
        if not any(
            _is_theirs(each, caller) and each.subscription == asked for each in targets.devices
        ):
            language = READER.get().code
            device = Device(token_hex(8), caller.seat, caller.key, asked, _site(request), language)
            welcome = rows.queue(room.stored.row.number, device.id, "welcome")
            await request.app[NOTICES].change(room, _with(targets, device), [welcome])
    return _view(request, room, caller)


@routes("DELETE", f"{_PATH}/push", **_SEATED)
async def unsubscribe(request: web.Request) -> web.Response:
    """Stop this seat's pushes to this token or cookie."""
    async with _changing(request) as (room, caller, targets):
        others = tuple(each for each in targets.devices if not _is_theirs(each, caller))
        await request.app[NOTICES].change(room, replace(targets, devices=others))
    return _view(request, room, caller)


async def _player(request: web.Request, hosting: bool = False) -> tuple[Room, Caller]:
    room, caller = await seated(request)
    _check(room, caller, hosting)
    return room, caller


@asynccontextmanager
async def _changing(
    request: web.Request, hosting: bool = False
) -> AsyncIterator[tuple[Room, Caller, Targets]]:
    room, caller = await seated(request)
    async with room.turn():
        _check(room, room.caller(caller.secret, caller.seat), hosting)
        yield room, caller, request.app[NOTICES].targets(room)


def _check(room: Room, caller: Caller, hosting: bool) -> None:
    if caller.seat == WATCHER:
        raise Refusal("forbidden", msg("Notices are for people with a seat."))
    if hosting and caller.seat not in room.table.membership.moderators:
        raise Refusal("forbidden", msg("Only the host can do that."))


def _view(request: web.Request, room: Room, caller: Caller) -> web.Response:
    targets, membership = request.app[NOTICES].targets(room), room.table.membership
    channel = None
    if hook := targets.hook:
        own, members = hook.listener(caller.seat), membership.members
        channel = Channel(own.mention, own.story, hook.agreed(members), len(members))
    push = any(_is_theirs(each, caller) for each in targets.devices)
    troubles = wording.troubles(targets, membership, caller.seat)
    manages = caller.seat in membership.moderators
    return reply(NoticesView(push, channel, manages, troubles, manages and targets.hook_deleted))


def _is_theirs(device: Device, caller: Caller) -> bool:
    return (device.seat, device.key) == (caller.seat, caller.key)


def _with(targets: Targets, new: Device) -> Targets:
    """One browser is never told twice of one turn."""
    own = [
        each
        for each in targets.devices
        if each.seat == new.seat
        and each.key != new.key
        and each.subscription.endpoint != new.subscription.endpoint
    ]
    others = [each for each in targets.devices if each.seat != new.seat]
    return replace(targets, devices=(*others, *own[1 - MOST_DEVICES :], new))


def _site(request: web.Request) -> str:
    """Where the caller has the table open. The guard has checked both headers."""
    return f"{URL(request.headers.get('Origin') or request.url).origin()}/"
