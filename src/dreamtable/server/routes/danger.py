"""The HTTP route that tells a GM how dangerous a fight is."""

from aiohttp import web
from msgspec import Struct

from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.model.options import gm_of
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.simulation.danger import Danger, danger, fight_in_prospect
from dreamtable.server.auth.access import SEAT_QUERY, address_of, seated
from dreamtable.server.http.routing import ROOMS, Routes, reply
from dreamtable.server.routes.tables import TABLE

routes = Routes()


class Outlook(Struct):
    """`danger` is null when there is no fight here, and none written for this place."""

    danger: Danger | None


@routes("GET", f"{TABLE}/danger", reply=Outlook, query=SEAT_QUERY, seated=True)
async def fight_danger(request: web.Request) -> web.Response:
    """Simulate this fight for the team as it stands. Only a Dreamscapes GM may ask."""
    room, caller = await seated(request)
    state, sitting = room.table.position.play, room.table.membership.sitting
    if not isinstance(state, State) or caller.seat != gm_of(sitting):
        raise Refusal("forbidden", "Only the GM of a Dreamscapes table can ask that.")
    if not fight_in_prospect(state, sitting):
        return reply(Outlook(None))
    rooms = request.app[ROOMS]
    rooms.jobs.spend(address_of(request))
    return reply(Outlook(await rooms.workers.run(danger, state, sitting)))
