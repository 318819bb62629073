"""The HTTP routes for getting one's own seat back."""

from aiohttp import web

from dreamtable.protocol.messages import AskBack, Asking, ComeBack, KeepWords, ReturnWords, Seated
from dreamtable.server.http.access import (
    SEAT_QUERY,
    address_of,
    device_of,
    reply_to_device,
    room_of,
    seated,
)
from dreamtable.server.http.routing import ROOMS, Routes, read_body, reply
from dreamtable.server.rooms import returning
from dreamtable.server.routes.tables import TABLE

routes = Routes()


@routes("POST", f"{TABLE}/words", body=KeepWords, reply=ReturnWords, query=SEAT_QUERY, seated=True)
async def keep_words(request: web.Request) -> web.Response:
    """Get the return words that open your seat from any device, at any address."""
    asked = await read_body(request, KeepWords)
    room, caller = await seated(request)
    request.app[ROOMS].jobs.spend(address_of(request))
    return reply(ReturnWords(await returning.keep_words(room, caller, asked)))


@routes("POST", f"{TABLE}/returns", body=ComeBack, reply=Seated)
async def come_back(request: web.Request) -> web.Response:
    """Open a seat with its return words. The table is told."""
    asked = await read_body(request, ComeBack)
    room, device = await room_of(request), device_of(request, asked.remember)
    # Counted before it is checked, as checking is slow and many guesses could arrive meanwhile.
    request.app[ROOMS].guesses.words.spend((address_of(request), room.stored.row.id))
    return reply_to_device(request, device, await returning.by_words(room, asked, device))


@routes("POST", f"{TABLE}/requests", body=AskBack, reply=Asking)
async def ask_back(request: web.Request) -> web.Response:
    """Ask the table for your seat, when you have the invite but no return words."""
    asked = await read_body(request, AskBack)
    room, device = await room_of(request), device_of(request, asked.remember)
    if returning.is_new(room, asked):
        request.app[ROOMS].guesses.asks.spend((address_of(request), room.stored.row.id))
    return reply_to_device(request, device, await returning.by_agreement(room, asked, device))
