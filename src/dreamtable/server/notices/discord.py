"""Discord's webhooks: their limits, their Markdown and their answers."""

import re
from collections.abc import Collection, Iterator, Sequence
from importlib.metadata import version
from time import time

from msgspec import json
from yarl import URL

from dreamtable.core.refusal import Refusal
from dreamtable.server.notices.addresses import SNOWFLAKE, hook_address
from dreamtable.server.notices.calls import Answer, Client, Outcome, seconds

MOST_CHARACTERS = 2_000

_SUPPRESS_EMBEDS, _SUPPRESS_NOTIFICATIONS = 1 << 2, 1 << 12
_MARKUP = re.compile(r"[\\*_~`|<>\[\]@#]|^ *[-+]|^ *\d+\.", re.MULTILINE)
# A word, or as much of a long one as is sure to fit. An escape stays with what it escapes.
_WORD = re.compile(r"(?:\\.|\S){1,400}|\s")


def escaped(text: str) -> str:
    """Text that Discord shows as it was written."""
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def length(text: str) -> int:
    """In UTF-16 units, which are never fewer than characters, however Discord counts those."""
    return len(text.encode("utf-16-le")) // 2


def cut_to_fit(text: str) -> Iterator[str]:
    """The whole text, in parts that each fit a message."""
    part, used = "", 0
    for word in _WORD.findall(text):
        if used + length(word) > MOST_CHARACTERS:
            if part.strip():
                yield part.strip()
            part, used = "", 0
        part, used = part + word, used + length(word)
    if part.strip():
        yield part.strip()


class Discord:
    """Every hook's way out. One that is over the global limit makes them all wait."""

    def __init__(self, client: Client, added: Collection[URL]) -> None:
        self._client, self._added = client, added
        self._barred_until = 0.0

    async def post(
        self, address: str, content: str, mentions: Sequence[str] = (), quietly: bool = False
    ) -> Outcome:
        """Send a message that can ping only these users."""
        flags = _SUPPRESS_EMBEDS | (_SUPPRESS_NOTIFICATIONS if quietly else 0)
        return await self._call("POST", address, "", _message(content, mentions, flags))

    async def correct(self, address: str, message: str, content: str) -> Outcome:
        """Change a message or, with no content, delete it. `gone` is then only that message."""
        body = _message(content, (), _SUPPRESS_EMBEDS) if content else None
        return await self._call("PATCH" if content else "DELETE", address, message, body)

    async def _call(self, method: str, address: str, message: str, body: bytes | None) -> Outcome:
        if self._barred_until > time():
            return Outcome("limited", self._barred_until - time())
        try:
            url = hook_address(address, self._added)
        except Refusal:
            return Outcome("failed")
        # Without `wait`, Discord reports no error for a message that it did not save.
        url = (
            (url / "messages" / message).with_query(url.query)
            if message
            else url.update_query(wait="true")
        )
        agent = f"DiscordBot (dreamtable, {version('dreamtable')})"
        headers = {"Content-Type": "application/json", "User-Agent": agent}
        answer = await self._client.call(method, url, headers, body)
        outcome = _outcome(answer)
        if outcome.result == "limited" and answer.body.get("global"):
            self._barred_until = time() + outcome.wait
        return outcome


def _message(content: str, mentions: Sequence[str], flags: int) -> bytes:
    allowed = {"parse": [], "users": mentions}
    return json.encode({"content": content, "allowed_mentions": allowed, "flags": flags})


def _outcome(answer: Answer) -> Outcome:
    status, headers, body = answer
    if status == 429:
        return Outcome("limited", seconds(body.get("retry_after", headers.get("Retry-After"))))
    spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0
    if 200 <= status < 300:
        id = str(body.get("id"))
        return Outcome("sent", wait, id if SNOWFLAKE.fullmatch(id) else "")
    if status in (401, 404):
        return Outcome("gone", wait)
    return Outcome("refused" if status == 400 else "failed", wait)
