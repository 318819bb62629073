"""The HTTP routes by which a seat asks its game something, such as a fight's danger."""

from inspect import getdoc, signature

from aiohttp import web

from dreamtable.catalogue import parts_named
from dreamtable.core.message import msg
from dreamtable.core.questions import SeatQuestion, SeatReading
from dreamtable.core.refusal import Refusal
from dreamtable.server.http.access import SEAT_QUERY, address_of, seated
from dreamtable.server.http.routing import ROOMS, Handler, Routes, reply
from dreamtable.server.routes.tables import TABLE

routes = Routes()


def _declare(game: str, question: SeatQuestion) -> None:
    async def handler(request: web.Request) -> web.Response:
        room, caller = await seated(request)
        state, sitting = room.table.position.play, room.table.membership.sitting
        if room.table.game.id != game or not question.may_ask(sitting, caller.seat):
            raise Refusal("forbidden", question.forbidden)
        if not question.is_slow(state, sitting):
            return reply(question.answer(state, sitting))
        rooms = request.app[ROOMS]
        rooms.jobs.spend(address_of(request))
        return reply(await rooms.workers.run(question.answer, state, sitting))

    _route(question, handler)


def _declare_reading(game: str, reading: SeatReading) -> None:
    async def handler(request: web.Request) -> web.Response:
        room, caller = await seated(request)
        table = room.table
        if table.game.id != game:
            raise Refusal("forbidden", msg("This table is playing another game."))
        return reply(reading.answer(table.position.play, table.membership.sitting, caller.seat))

    _route(reading, handler)


def _route(asked: SeatQuestion | SeatReading, handler: Handler) -> None:
    handler.__name__, handler.__doc__ = asked.answer.__name__, getdoc(asked.answer)
    answer = signature(asked.answer).return_annotation
    routes("GET", f"{TABLE}/{asked.path}", reply=answer, query=SEAT_QUERY, seated=True)(handler)


for _game, _api in parts_named("api").items():
    for _question in _api.SEAT_QUESTIONS:
        if isinstance(_question, SeatReading):
            _declare_reading(_game, _question)
        else:
            _declare(_game, _question)
