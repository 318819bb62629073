"""What stands round every request: Host and Origin checks, safe headers, and errors as JSON."""

import logging
from ipaddress import ip_address

from aiohttp import web
from yarl import URL

from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.server.messages import Problem, Refused
from dreamtable.server.routing import HOUSE, Handler, reply
from dreamtable.server.settings import Settings

log = logging.getLogger(__name__)

STATUS = {
    **dict.fromkeys(("no_token", "bad_token"), 401),
    **dict.fromkeys(("forbidden", "bad_invite", "bad_origin", "bad_host", "needs_key"), 403),
    **dict.fromkeys(("unknown_table", "unknown_code"), 404),
    **dict.fromkeys(("stale_offer", "paused", "id_reused", "name_taken", "not_absent"), 409),
    **dict.fromkeys(("table_full", "table_locked", "damaged", "newer_data"), 409),
    "too_large": 413,
    "too_fast": 429,
    **dict.fromkeys(("storage", "busy"), 503),
}
FAULT = Problem("fault", "Something went wrong in the server. Its log has the details.")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Check where a request came from, and turn every failure into one shape of JSON."""
    try:
        _check_source(request, request.app[HOUSE].settings)
        return await handler(request)
    except Refusal as refusal:
        problem, status = Problem(refusal.code, refusal.message), STATUS.get(refusal.code, 400)
    except web.HTTPClientError as error:
        code = error.reason.lower().replace(" ", "_")
        message = f"{error.reason}: {request.method} {quoted(request.path)}."
        problem, status = Problem(code, message), error.status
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


def _check_source(request: web.Request, settings: Settings) -> None:
    try:
        here = URL.build(scheme="http", authority=request.host)
        origin = URL(request.headers["Origin"]) if "Origin" in request.headers else None
    except ValueError:
        raise Refusal("bad_host", "The Host or Origin header cannot be read.") from None
    if not _is_ours(here.host or "", settings):
        raise Refusal(
            "bad_host",
            f"This server does not answer to {quoted(here.host)}. Its operator can allow that "
            "with --base-url or --allow-host.",
        )
    if origin is not None and origin.raw_authority != request.host.lower():
        base = settings.base
        if not (settings.base_url and origin.absolute and origin.origin() == base.origin()):
            raise Refusal("bad_origin", "Requests from other sites' pages are not accepted.")


def _is_ours(host: str, settings: Settings) -> bool:
    """A stranger's public name may point here, to let their page read ours. These cannot be one."""
    if "." not in host or host.endswith((".local", ".localhost")):
        return True
    try:
        ip_address(host)
    except ValueError:
        return host == settings.base.host or host in settings.allowed_hosts
    return True
