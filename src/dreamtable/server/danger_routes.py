"""The HTTP route that tells a GM how dangerous a fight is."""

from aiohttp import web
from msgspec import Struct

from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.options import gm_of
from dreamtable.games.dreamscapes.state import State
from dreamtable.server.access import SEAT_QUERY, address_of, seated
from dreamtable.server.routing import HOUSE, Routes, reply
from dreamtable.server.table_routes import TABLE
from dreamtable.simulation.danger import Danger, danger, fight_in_prospect

routes = Routes()


class Outlook(Struct):
    """`danger` is null when there is no fight here, and none written for this place."""

    danger: Danger | None


@routes("GET", f"{TABLE}/danger", reply=Outlook, query=SEAT_QUERY, seated=True)
async def fight_danger(request: web.Request) -> web.Response:
    """Simulate this fight for the team as it stands. Only a Dreamscapes GM may ask."""
    room, caller = await seated(request)
    state, sitting = room.table.position.play, room.table.company.sitting
    if not isinstance(state, State) or caller.seat != gm_of(sitting):
        raise Refusal("forbidden", "Only the GM of a Dreamscapes table can ask that.")
    if not fight_in_prospect(state, sitting):
        return reply(Outlook(None))
    house = request.app[HOUSE]
    house.jobs.spend(address_of(request))
    return reply(Outlook(await house.workers.run(danger, state, sitting)))
