"""The HTTP routes of the workshop, where a table's host writes its material in private."""

from base64 import b64decode
from collections.abc import Callable
from typing import Annotated, Any

from aiohttp import web
from msgspec import Meta, Struct
from msgspec.structs import replace

from dreamtable.core.events import SeatId
from dreamtable.core.message import msg, number
from dreamtable.core.pictures import Picture
from dreamtable.core.refusal import Refusal
from dreamtable.packs.documents import Document
from dreamtable.printing.typesetting import Paper
from dreamtable.protocol.messages import Done, Short
from dreamtable.server import shares
from dreamtable.server.http.access import SEAT_QUERY, seated
from dreamtable.server.http.routing import ROOMS, Query, Routes, read_body, reply
from dreamtable.server.http.uploads import read_large_body
from dreamtable.server.rooms.room import Room
from dreamtable.server.routes.printing import paper_of
from dreamtable.server.routes.tables import TABLE
from dreamtable.store import changes
from dreamtable.store import workshop as stored
from dreamtable.workshop import files, jobs
from dreamtable.workshop.guide import Difficulty, Path
from dreamtable.workshop.jobs import Draft, Verdict
from dreamtable.workshop.parts import (
    Edit,
    Parts,
    differences,
    document_of,
    edited,
    overlaid,
    packed,
    unpacked,
    with_images,
)
from dreamtable.workshop.shapes import Shape, shape_of, walk

routes = Routes()

WORKSHOP = f"{TABLE}/workshop"
_SEATED: dict[str, Any] = {"query": SEAT_QUERY, "seated": True}
_AT = {"at": Query("A part, such as `missions/hotel`.", required=True), **SEAT_QUERY}
_PRINTED = {**_AT, "paper": Query("`a4` (the default) or `letter`.", Paper)}


class Workshop(Struct):
    """`pack` is the table's. The `draft` is the parts that differ from it, by `key` or `key/id`."""

    game: str
    seat: SeatId
    shape: Shape
    pack: Document
    draft: Parts


class Edits(Struct, forbid_unknown_fields=True):
    """Sending the same edits again changes nothing."""

    edits: Annotated[list[Edit], Meta(max_length=500)]


class Upload(Struct, forbid_unknown_fields=True):
    """A pack file. What it holds joins the draft, unless it is to `replace` the whole pack."""

    pack_text: str
    filename: Short = "your pack"
    replace: bool = False


class Roll(Struct, forbid_unknown_fields=True):
    """The keys and indexes that lead to what is to be rolled."""

    path: Annotated[Path, Meta(min_length=1, max_length=16)]


class Rolled(Struct):
    """It is not in the draft until it is sent as an edit."""

    value: Any


class Proofs(Struct):
    """The first few printed pages, each a PNG."""

    pages: list[bytes]


class Published(Struct):
    """The parts that are now on the table."""

    parts: list[str]


@routes("GET", WORKSHOP, reply=Workshop, **_SEATED)
async def workshop(request: web.Request) -> web.Response:
    """The host's own draft, the table's pack, and the shape of both."""
    room, seat = await _author(request)
    game, sitting = room.table.game, room.table.membership.sitting
    parts = unpacked(await _read(room, seat))
    shape, pack = shape_of(game.id), document_of(sitting.pack)
    return reply(Workshop(game.id, seat, shape, pack, parts))


@routes("POST", WORKSHOP, body=Edits, reply=Done, **_SEATED)
async def edit_draft(request: web.Request) -> web.Response:
    """Change the draft. It may be left unfinished, and nobody else sees it."""
    room, _ = await _author(request)
    asked = await read_body(request, Edits, room.settings.limits.draft_bytes)
    shape = shape_of(room.table.game.id)
    await _rewrite(request, lambda whole: edited(shape, whole, asked.edits))
    return reply(Done())


@routes("DELETE", WORKSHOP, reply=Done, **_SEATED)
async def erase_draft(request: web.Request) -> web.Response:
    """Erase this seat's draft from every file. What is on the table stays."""
    room, caller = await seated(request)
    async with room.turn():
        await room.store.write(None, [changes.erase_drafts(room.stored.row.number, caller.seat)])
    await room.store.shredded()
    return reply(Done())


@routes("GET", f"{WORKSHOP}/verdict", reply=Verdict, **_SEATED)
async def review_draft(request: web.Request) -> web.Response:
    """What is ready, what play still needs, and advice."""
    _, draft = await _draft(request)
    return reply(await request.app[ROOMS].workers.run(jobs.verdict, draft))


@routes("POST", f"{WORKSHOP}/rolls", body=Roll, reply=Rolled, **_SEATED)
async def roll_part(request: web.Request) -> web.Response:
    """Roll a mission, or a part of one, clear of what the table has ruled out."""
    _, draft = await _draft(request)
    asked = await read_body(request, Roll)
    return reply(Rolled(await request.app[ROOMS].workers.run(jobs.roll, draft, asked.path)))


@routes("GET", f"{WORKSHOP}/difficulty", reply=Difficulty, query=_AT, seated=True)
async def simulate_part(request: web.Request) -> web.Response:
    """How this table's team fares in a mission of the draft, in simulated games."""
    room, draft = await _draft(request)
    state, workers = room.table.position.play, request.app[ROOMS].workers
    return reply(await workers.run(jobs.difficulty, draft, state, _at(request), heavy=True))


@routes("GET", f"{WORKSHOP}/proofs", reply=Proofs, query=_PRINTED, seated=True)
async def proofs(request: web.Request) -> web.Response:
    """How a part of the draft will print."""
    return reply(Proofs(await _typeset(request, jobs.proofs)))


@routes("GET", f"{WORKSHOP}/pages", reply="application/pdf", query=_PRINTED, seated=True)
async def print_part(request: web.Request) -> web.Response:
    """A part of the draft, to print."""
    return _download(await _typeset(request, jobs.pdf), "application/pdf", "draft.pdf")


@routes("GET", f"{WORKSHOP}/pictures/{{picture}}", reply="image/jpeg", **_SEATED)
async def pack_picture(request: web.Request) -> web.Response:
    """A picture in one of the table's packs, shown or not."""
    room, _ = await _author(request)
    found = await room.stored.with_images(Picture("-", id=request.match_info["picture"]))
    if not found.data:
        raise Refusal("unknown_picture", msg("There is no such picture."))
    return web.Response(body=b64decode(found.data), content_type="image/jpeg")


@routes("GET", f"{WORKSHOP}/file", reply="application/toml", **_SEATED)
async def export_draft(request: web.Request) -> web.Response:
    """The table's pack and the draft, finished or not, as one pack file."""
    draft = await _illustrated(request)
    text = await request.app[ROOMS].workers.run(jobs.whole_file, draft)
    return _download(text.encode(), "application/toml", f"{draft.game}-pack.toml")


@routes("POST", f"{WORKSHOP}/file", body=Upload, reply=Done, **_SEATED)
async def import_draft(request: web.Request) -> web.Response:
    """Take a pack file into the draft. Nothing changes at the table."""
    _, draft = await _draft(request)
    asked = await read_large_body(request, Upload)
    whole, own = await request.app[ROOMS].workers.run(
        files.read, draft.game, asked.pack_text, asked.filename
    )
    await _rewrite(
        request, lambda now: whole if asked.replace else overlaid(now, own), asked.replace
    )
    return reply(Done())


@routes("POST", f"{WORKSHOP}/publish", reply=Published, **_SEATED)
async def publish_draft(request: web.Request) -> web.Response:
    """Put every part of the draft that is ready on the table. The rest stays in the draft."""
    rooms = request.app[ROOMS]
    _, draft = await _draft(request)
    text, ready = await rooms.workers.run(jobs.ready_file, draft)
    if not ready:
        return reply(Published([]))
    body = await rooms.read_pack(draft.game, None, text)
    room, seat = await _author(request)
    async with room.turn():
        if room.table.membership.sitting.pack != draft.sitting.pack:
            raise Refusal("stale", msg("The table's pack has just changed. Try again."))
        old = await _read(room, seat)
        # What has been typed since is not on the table yet.
        done = {name: draft.parts[name] for name in ready}
        left = {n: part for n, part in unpacked(old).items() if (n, part) not in done.items()}
        keeping = stored.rewriting(room.stored.row.number, seat, old, packed(left))
        if change := room.stored.changing_pack(seat, body):
            await room.commit(change.advance, statements=[*change.statements, *keeping])
            await room.play_stand_ins()
        else:
            await room.store.write(None, keeping)
    return reply(Published(ready))


async def _author(request: web.Request) -> tuple[Room, SeatId]:
    room, caller = await seated(request)
    if caller.seat != room.table.membership.sitting.host:
        raise Refusal("forbidden", msg("Only the table's host can use its workshop."))
    return room, caller.seat


async def _read(room: Room, seat: SeatId) -> bytes:
    table = room.stored.row.number
    return await room.store.read(lambda db: stored.read(db.connection, table, seat))


async def _draft(request: web.Request) -> tuple[Room, Draft]:
    room, seat = await _author(request)
    request.app[ROOMS].jobs.spend((room.stored.row.id, seat))
    parts, sitting = unpacked(await _read(room, seat)), room.table.membership.sitting
    return room, Draft(room.table.game.id, replace(sitting, options=dict(sitting.options)), parts)


async def _illustrated(request: web.Request) -> Draft:
    """The draft with the images that the table keeps apart put back in."""
    room, draft = await _draft(request)
    shape = shape_of(draft.game)
    whole = overlaid(document_of(draft.sitting.pack), draft.parts)
    found = (
        value for _, inner, value in walk(shape, whole, ()) if inner and inner.kind == "picture"
    )
    held = await room.stored.with_images(
        {each["id"]: Picture("-", id=each["id"]) for each in found if each.get("id")}
    )
    pack = await room.stored.with_images(draft.sitting.pack)
    parts = with_images(draft.parts, {id: each.data for id, each in held.items() if each.data})
    return Draft(draft.game, replace(draft.sitting, pack=pack), parts)


async def _rewrite(
    request: web.Request, change: Callable[[Document], Document], reorders: bool = False
) -> None:
    room, seat = await _author(request)
    limits = room.settings.limits
    request.app[ROOMS].jobs.spend((room.stored.row.id, seat))
    async with room.turn():
        old, base = await _read(room, seat), document_of(room.table.membership.sitting.pack)
        parts, shape = unpacked(old), shape_of(room.table.game.id)
        whole = change(overlaid(base, parts))
        new = packed(differences(shape, base, whole, whole if reorders else parts))
        if len(new) > len(old):
            shares.check_room_on_server(limits, room.store.size)
            if len(new) > limits.draft_bytes:
                text = msg(
                    "That would take your draft past its limit of {n} bytes. Take out a picture, "
                    "or put some of it on the table.",
                    n=number(limits.draft_bytes),
                )
                raise Refusal("too_large", text)
        await room.store.write(None, stored.rewriting(room.stored.row.number, seat, old, new))


async def _typeset(request: web.Request, job: Callable[[Draft, Path, Paper], Any]) -> Any:
    draft = await _illustrated(request)
    paper = paper_of(request)
    return await request.app[ROOMS].workers.run(job, draft, _at(request), paper, heavy=True)


def _at(request: web.Request) -> Path:
    if not request.query.get("at"):
        raise Refusal("bad_request", msg("Name a part with `at`, such as `missions/hotel`."))
    return tuple(request.query["at"].split("/", 1))


def _download(body: bytes, media: str, name: str) -> web.Response:
    disposition = f'attachment; filename="{name}"'
    return web.Response(body=body, content_type=media, headers={"Content-Disposition": disposition})
