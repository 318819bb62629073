"""What a person sees when they come by a name that the server does not answer to."""

import logging
from base64 import b64encode
from hashlib import sha256
from html import escape

from aiohttp import web

from dreamtable.core.message import Text, msg
from dreamtable.core.text import quoted

log = logging.getLogger(__name__)

MOST_LOGGED = 20
LOGGED = web.AppKey("unknown_names", set[str])
# The page cannot load our style sheets: they would be refused too.
_STYLE = (
    "body{background:#0d0a08;color:#efe3cd;font:1.15rem/1.5 Georgia,serif;max-width:32rem;"
    "margin:12vh auto;padding:0 1.25rem;overflow-wrap:anywhere}"
    "h1{color:#f5b95a;font-weight:400;line-height:1.15}"
)
_POLICY = (
    f"default-src 'none'; style-src 'sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}'"
    "; base-uri 'none'; frame-ancestors 'none'"
)


def log_name(request: web.Request, name: str) -> None:
    """Once for each name, and for only so many: strangers choose them."""
    logged = request.app[LOGGED]
    if name not in logged and len(logged) < MOST_LOGGED:
        logged.add(name)
        log.warning(
            "Someone came by the name %s, and was turned away. If it is yours, add it with "
            "--allow-host, or --base-url if a proxy stands in front.",
            quoted(name),
        )


def page(why: Text) -> web.Response:
    """The refusal, for a browser."""
    title = escape(str(msg("This link does not lead to the table")))
    advice = escape(str(msg("Ask your host for the invite that their screen shows now.")))
    html = (
        '<!doctype html><html lang="en-GB"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style>"
        f"<main><h1>{title}</h1><p>{advice}</p><p>{escape(str(why))}</p></main></html>"
    )
    headers = {"Content-Security-Policy": _POLICY}
    return web.Response(text=html, status=403, content_type="text/html", headers=headers)
