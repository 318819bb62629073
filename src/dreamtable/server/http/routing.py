"""Declaring a route once, for both the router and the OpenAPI document."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from aiohttp import web

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Body, decode, encode
from dreamtable.server.rooms.registry import Rooms

ROOMS = web.AppKey("rooms", Rooms)

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class Query(NamedTuple):
    """A parameter in the address. One that is optional text needs only its description."""

    about: str
    kind: Any = str
    required: bool = False


@dataclass(frozen=True)
class Route:
    """`reply` is a type, or a media type. On a `socket` it is the type of the frames sent.

    A `seated` route needs a token or cookie. One that `knows_caller` reads it if it is there.
    """

    method: str
    path: str
    handler: Handler
    body: Any = None
    reply: Any = None
    query: Mapping[str, Query | str] = field(default_factory=dict)
    or_media: tuple[str, ...] = ()
    seated: bool = False
    knows_caller: bool = False
    socket: bool = False


class Routes(list[Route]):
    """A module's routes. A handler's docstring is its description."""

    def __call__(self, method: str, path: str, **about: Any) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            self.append(Route(method, path, handler, **about))
            return handler

        return declare


def reply(value: object, status: int = 200) -> web.Response:
    """A JSON reply."""
    return web.Response(body=encode(value), status=status, content_type="application/json")


async def read_body(request: web.Request, kind: type[Body], most: int | None = None) -> Body:
    """The request's JSON, of no more than `most` bytes."""
    most = most or request.app[ROOMS].settings.limits.message_bytes
    try:
        if (request.content_length or 0) <= most:
            return decode(await request.clone(client_max_size=most).read(), kind)
    except web.HTTPRequestEntityTooLarge:
        pass
    except (web.RequestPayloadError, ConnectionError):
        raise Refusal("bad_request", msg("The request's body did not arrive whole.")) from None
    raise too_large(most)


def too_large(most: int) -> Refusal:
    """What a body of more than `most` bytes gets."""
    text = msg("That request is too large: the limit is {most} bytes.", most=most)
    return Refusal("too_large", text)


def read_number(request: web.Request, name: str) -> int | None:
    """A whole number from the query, if it is there."""
    given = request.query.get(name)
    if given is not None and not (given.isascii() and given.isdigit() and len(given) < 12):
        raise Refusal("bad_request", msg("`{name}` must be a whole number.", name=name))
    return None if given is None else int(given)
