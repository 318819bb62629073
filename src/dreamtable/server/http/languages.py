"""Answering each request in its reader's language."""

import asyncio
from contextlib import suppress
from functools import lru_cache

from aiohttp import web

from dreamtable import locale
from dreamtable.core.language import ENGLISH, READER, Language
from dreamtable.server.http.routing import Handler

COOKIE = "dreamtable_language"

_MOST_CHARACTERS = 200
_loaded: dict[str, Language] = {ENGLISH.code: ENGLISH}


@web.middleware
async def in_their_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    """`?language=` comes first, then what was chosen on a page, then `Accept-Language`."""
    chosen = request.query.get("language") or request.cookies.get(COOKIE)
    code = _code_for((chosen or request.headers.get("Accept-Language", ""))[:_MOST_CHARACTERS])
    if code not in _loaded:
        _loaded[code] = await asyncio.to_thread(locale.load, code)
    token = READER.set(_loaded[code])
    try:
        return await handler(request)
    finally:
        READER.reset(token)


@lru_cache(maxsize=256)
def _code_for(accepted: str) -> str:
    ranked = []
    for tag, _, weight in (each.partition(";") for each in accepted.split(",")):
        with suppress(ValueError):
            ranked.append((float(weight.strip().lower().removeprefix("q=") or 1), tag.strip()))
    ranked.sort(key=lambda each: -each[0])
    return locale.choose(tag for weight, tag in ranked if weight > 0)
