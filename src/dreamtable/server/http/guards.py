"""What stands round every request: Host and Origin checks, safe headers, and errors as JSON."""

import logging
from functools import lru_cache
from ipaddress import ip_address

from aiohttp import web
from yarl import URL

from dreamtable.core.message import Text, listed, msg
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.protocol.messages import Problem, Refused
from dreamtable.server.http import unknown_name
from dreamtable.server.http.routing import ROOMS, Handler, reply

log = logging.getLogger(__name__)

STATUS = {
    **dict.fromkeys(("no_token", "bad_token"), 401),
    **dict.fromkeys(("forbidden", "bad_invite", "bad_origin", "bad_host", "needs_key"), 403),
    **dict.fromkeys(("unknown_table", "unknown_picture", "unknown_code"), 404),
    **dict.fromkeys(("stale_offer", "paused", "id_reused", "name_taken", "not_absent"), 409),
    **dict.fromkeys(("table_full", "table_locked", "damaged", "newer_data"), 409),
    **dict.fromkeys(("needs_agreement", "table_busy", "declined", "pack_in_use"), 409),
    "too_large": 413,
    "wrong_process": 421,
    "too_fast": 429,
    **dict.fromkeys(("storage", "busy"), 503),
}
FAULT = Problem("fault", msg("Something went wrong in the server. Its log has the details."))
_PRIVATE_NAMES = (".local", ".localhost", ".lan", ".home.arpa", ".internal")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Check where a request came from, and turn every failure into one shape of JSON."""
    try:
        _check_source(request)
        return await handler(request)
    except Refusal as refusal:
        if refusal.code == "bad_host" and "/api/" not in request.path:
            return unknown_name.page(refusal.text)
        problem, status = Problem(refusal.code, refusal.text), STATUS.get(refusal.code, 400)
    except web.HTTPClientError as error:
        code = error.reason.lower().replace(" ", "_")
        problem, status = Problem(code, _unrouted(request, error)), error.status
    except web.HTTPException:
        raise
    except Exception:
        log.exception("Fault in %s", handler.__name__)
        problem, status = FAULT, 500
    return reply(Refused(problem), status)


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    """Safe headers on every reply that has not chosen its own."""
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)


def policy_with_sockets(request: web.Request) -> str:
    """The policy with our own sockets named, since before iOS 15.4 'self' does not cover them."""
    ours = (request.url, request.app[ROOMS].settings.base)
    hosts = {url.host_port_subcomponent for url in ours if url.raw_host and ":" not in url.raw_host}
    sockets = sorted(f"{scheme}://{host}" for host in hosts for scheme in ("ws", "wss"))
    own = "connect-src 'self'"
    return _HEADERS["Content-Security-Policy"].replace(own, " ".join([own, *sockets]))


def _unrouted(request: web.Request, error: web.HTTPClientError) -> Text:
    method, path = request.method, quoted(request.path)
    if isinstance(error, web.HTTPNotFound):
        return msg("There is nothing at {path}.", path=path)
    if isinstance(error, web.HTTPMethodNotAllowed):
        allowed = listed(sorted(error.allowed_methods), "or")
        return msg(
            "{path} takes {allowed}, not {method}.", path=path, allowed=allowed, method=method
        )
    return msg("The server cannot answer {method} {path}.", method=method, path=path)


def _check_source(request: web.Request) -> None:
    rooms = request.app[ROOMS]
    base = URL(rooms.reach.tunnel) if rooms.reach.tunnel else rooms.settings.base
    here, known, from_us = _read_source(
        request.host, request.headers.get("Origin"), base, rooms.settings.allowed_hosts
    )
    if not known:
        unknown_name.log_name(request, here)
        raise Refusal(
            "bad_host",
            msg(
                "This server does not answer to {host}. Its operator can allow that "
                "with --base-url or --allow-host.",
                host=quoted(here),
            ),
        )
    if not from_us:
        raise Refusal(
            "bad_origin",
            msg(
                "Requests from other sites' pages are not accepted. "
                "If this is the server's own page, "
                "its operator should set --base-url to the address in your browser."
            ),
        )


@lru_cache(maxsize=64)
def _read_source(
    host: str, origin: str | None, base: URL, allowed: tuple[str, ...]
) -> tuple[str, bool, bool]:
    """The name that was asked for, whether it is ours, and whether the page that asked is."""
    try:
        here = (URL.build(scheme="http", authority=host).raw_host or "").lower()
        from_us = origin is None or _is_our_page(URL(origin), host, base)
    except ValueError:
        raise Refusal("bad_host", msg("The Host or Origin header cannot be read.")) from None
    return here, _is_ours(here, (base.raw_host, *allowed)), from_us


def _is_our_page(origin: URL, host: str, base: URL) -> bool:
    if not origin.absolute:
        return False
    if base.absolute and origin.host_port_subcomponent == base.host_port_subcomponent:
        # Anyone on the way could forge a plain HTTP page at an HTTPS server's name.
        return origin.scheme in (base.scheme, "https")
    return origin.raw_authority == host.lower()


def _is_ours(host: str, names: tuple[str | None, ...]) -> bool:
    """A stranger's public name may point here, to let their page read ours. These cannot be one."""
    if "." not in host or host.removesuffix(".").endswith(_PRIVATE_NAMES):
        return True
    try:
        ip_address(host)
    except ValueError:
        return host in names
    return True
