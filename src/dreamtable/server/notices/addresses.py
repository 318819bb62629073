"""The only places that the server will call: the services' own hosts, and the operator's."""

import re
from collections.abc import Collection

from yarl import URL

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted

_DISCORD = re.compile(r"((ptb|canary)\.)?discord(app)?\.com")
_PUSH = re.compile(
    r"fcm\.googleapis\.com|jmt\d+\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+(push\.apple|notify\.windows)\.com"
)
_HOOK_PATH = re.compile(r"/api(/v\d{1,2})?/webhooks/(\d{1,20}/[\w-]{1,200})/?", re.ASCII)
_PLAIN = re.compile(r"[!-\[\]-~]+")

SNOWFLAKE = re.compile(r"[0-9]{17,20}")
"""Discord's id for a user, a thread or a message."""


def hook_address(given: str, added: Collection[URL]) -> URL:
    """A webhook, rebuilt from only the parts that one has. A refusal never repeats it."""
    url = _read(given.strip())
    path = url and _HOOK_PATH.fullmatch(url.raw_path)
    if not (url and path and _allowed(url, _DISCORD, added)):
        text = msg(
            "That is not the address of a Discord webhook, which starts with {start}",
            start="https://discord.com/api/webhooks/",
        )
        raise Refusal("bad_address", text)
    thread = url.query.get("thread_id")
    if thread is not None and not SNOWFLAKE.fullmatch(thread):
        raise Refusal("bad_address", msg("The thread’s ID should be 17 to 20 digits."))
    hook = url.origin().with_path(f"/api/v10/webhooks/{path[2]}")
    return hook.with_query(thread_id=thread) if thread else hook


def push_address(given: str, added: Collection[URL]) -> URL:
    """A browser's endpoint, exactly as its service spelt it."""
    url = _read(given)
    if not (url and _allowed(url, _PUSH, added)):
        text = msg(
            "This browser uses a push service that the server does not know, {host}. "
            "Its operator can allow that with --notice-host.",
            host=quoted((url and url.raw_host) or ""),
        )
        raise Refusal("bad_address", text)
    return url


def _read(given: str) -> URL | None:
    try:
        url = URL(given, encoded=True)
        whole = url.scheme and url.raw_host and url.port and "@" not in url.raw_authority
    except ValueError:
        return None
    return url if whole and _PLAIN.fullmatch(given) else None


def _allowed(url: URL, own: re.Pattern[str], added: Collection[URL]) -> bool:
    scheme, host, port = place = _place(url)
    theirs = (scheme, port) == ("https", 443) and own.fullmatch(host)
    return bool(theirs) or place in map(_place, added)


def _place(url: URL) -> tuple[str, str, int | None]:
    return url.scheme, (url.raw_host or "").lower(), url.port
