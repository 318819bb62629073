"""The HTTP routes for handouts and keepsakes."""

import asyncio
from collections.abc import Sequence
from typing import TypeVar, get_args

from aiohttp import web

from dreamtable import packs
from dreamtable.catalogue import game_named, part_of
from dreamtable.core.events import SeatId
from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.core.spelling import among
from dreamtable.printing.handouts import handouts, order_for
from dreamtable.printing.keepsakes import Export, Format, export_encoded
from dreamtable.printing.kit import Order, Part
from dreamtable.printing.typesetting import Paper
from dreamtable.protocol.messages import encode
from dreamtable.server.http.access import SEAT_QUERY, address_of, seated
from dreamtable.server.http.routing import ROOMS, Query, Routes
from dreamtable.server.kits import Kits
from dreamtable.server.rooms.room import Room
from dreamtable.server.routes.tables import TABLE
from dreamtable.store.stored_table import StoredTable
from dreamtable.table.journal import Journal
from dreamtable.table.rules import read_options

Word = TypeVar("Word", bound=str)

routes = Routes()

LINES_AT_ONCE = 500
_MEDIA: dict[Format, str] = {
    "md": "text/markdown; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "pdf": "application/pdf",
    "json": "application/json",
}
_FORMATS: tuple[Format, ...] = get_args(Format)
_BOOKS: tuple[Format, ...] = ("pdf", "html", "md")
_PAPERS: tuple[Paper, ...] = get_args(Paper)
_PARTS: tuple[Part, ...] = get_args(Part)
_PAPER = {"paper": Query("`a4` (the default) or `letter`.", Paper)}
_PART = {
    "part": Query(
        "`all`, `players`, `blank` or `gm`; or the GM's `sheets`, `missions` or `briefings`.", Part
    )
}
_FORMAT = {"format": Query("`md`, `html`, `pdf` or `json` (the default).", Format)}

_kits = Kits()


@routes(
    "GET",
    f"{TABLE}/export",
    reply=Export,
    or_media=(_MEDIA["md"], _MEDIA["html"], _MEDIA["pdf"]),
    query={**_FORMAT, **_PAPER, **SEAT_QUERY},
    seated=True,
)
async def export(request: web.Request) -> web.Response:
    """The game so far, as a file to keep. It holds only what this seat may see.

    The reply is Markdown, HTML or a PDF if `format` asks for one.
    """
    room, caller = await seated(request)
    return await _keepsake(
        request, room, caller.seat, _chosen(request, "format", _FORMATS) or "json"
    )


@routes(
    "GET",
    f"{TABLE}/book",
    reply=_MEDIA["pdf"],
    or_media=(_MEDIA["md"], _MEDIA["html"]),
    query={"format": "`pdf` (the default), `html` or `md`.", **_PAPER, **SEAT_QUERY},
    seated=True,
)
async def campaign_book(request: web.Request) -> web.Response:
    """A whole campaign as one book, without its dice. It holds only what this seat may see."""
    room, caller = await seated(request)
    table, format = room.table, _chosen(request, "format", _BOOKS) or "pdf"
    if (own := part_of(table.game.id, "printing.campaign")) is None:
        raise Refusal("forbidden", msg("This game has no campaigns. Its keepsake is its book."))
    known = own.contents(table.position.play, table.membership.sitting, caller.seat)
    return await _keepsake(request, room, caller.seat, format, encode(known))


async def _keepsake(
    request: web.Request, room: Room, seat: SeatId, format: Format, campaign: bytes = b""
) -> web.Response:
    table, paper = room.table, paper_of(request)
    _spend(request)
    view = encode(table.views.view(seat))
    pages = await _pages(table.journal, seat)
    images = {} if format == "md" else await room.stored.keepsake_images(seat)
    workers, heavy = request.app[ROOMS].workers, format == "pdf" or bool(images)
    made = await workers.run(
        export_encoded, view, pages, format, paper, campaign, images, heavy=heavy
    )
    return _download(made, f"{table.game.id}-{'campaign' if campaign else 'keepsake'}", format)


@routes(
    "GET",
    "/api/games/{game}/handouts",
    reply=_MEDIA["pdf"],
    query={**_PAPER, **_PART, "pack": "The name of a built-in pack."},
)
async def game_handouts(request: web.Request) -> web.Response:
    """A game's printable kit, with the default options. With no `part`, the players' pages."""
    game = game_named(request.match_info["game"])
    name = _chosen(request, "pack", packs.builtin_names(game.id)) or game.id
    part, paper = _chosen(request, "part", _PARTS) or "players", paper_of(request)
    pack = packs.builtin(name)
    made = await _kit(request, game.id, Order(pack, read_options(game, pack, {}), part), paper)
    return _download(made, f"{name}-{part}-{paper}", "pdf")


@routes(
    "GET",
    f"{TABLE}/handouts",
    reply=_MEDIA["pdf"],
    query={**_PAPER, **_PART, **SEAT_QUERY},
    seated=True,
)
async def table_handouts(request: web.Request) -> web.Response:
    """This seat's pages, with the table's pack and options.

    A player gets their own playbook and the briefings released to them. The GM gets the GM's
    pages with the present mission, and may ask for any other part.
    """
    room, caller = await seated(request)
    table, paper = room.table, paper_of(request)
    sitting = table.membership.sitting
    asked = Order(sitting.pack, dict(sitting.options), _chosen(request, "part", _PARTS))
    _spend(request)
    order = order_for(table.game.id, asked, table.views.view(caller.seat))
    made = await _kit(request, table.game.id, order, paper, room.stored)
    return _download(made, f"{table.game.id}-handouts-{paper}", "pdf")


async def _kit(
    request: web.Request, game: str, order: Order, paper: Paper, table: StoredTable | None = None
) -> bytes:
    async def make() -> bytes:
        if table is None:
            _spend(request)
        whole = await table.with_images(order) if table else order
        return await request.app[ROOMS].workers.run(handouts, game, whole, paper, heavy=True)

    return await _kits.get(game, order, paper, table, make)


async def _pages(journal: Journal, seat: SeatId) -> list[bytes]:
    """A seat's whole journal as it is now, a little at a time so that play goes on meanwhile."""
    pages = []
    for last in range(journal.length(seat), 0, -LINES_AT_ONCE):
        pages.append(encode(journal.before(seat, last + 1, LINES_AT_ONCE)))
        await asyncio.sleep(0)
    return pages[::-1]


def _chosen(request: web.Request, name: str, choices: Sequence[Word]) -> Word | None:
    given = request.query.get(name, "").lower()
    return choices[choices.index(among(name, given, choices))] if given else None


def paper_of(request: web.Request) -> Paper:
    """The paper that a request asks for."""
    return _chosen(request, "paper", _PAPERS) or "a4"


def _spend(request: web.Request) -> None:
    request.app[ROOMS].jobs.spend(address_of(request))


def _download(body: bytes, name: str, format: Format) -> web.Response:
    """`name` is made of our own ids, so nothing that anyone typed reaches a header."""
    disposition = f'attachment; filename="{name}.{format}"'
    headers = {"Content-Type": _MEDIA[format], "Content-Disposition": disposition}
    return web.Response(body=body, headers=headers)
