"""The browser's files. Every address in them is relative, so they work under any sub-path."""

from functools import cache, lru_cache
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import NamedTuple

from aiohttp import web
from deflate import gzip_compress

from dreamtable.catalogue import GAMES, folder_of
from dreamtable.core.language import READER, Language
from dreamtable.core.message import msg
from dreamtable.server.http.guards import policy_with_sockets
from dreamtable.server.http.routing import ROOMS
from dreamtable.server.routes.page_messages import page_messages
from dreamtable.server.routes.previews import Preview, preview

WEB = Path(__file__).parents[2] / "web"
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
    ".txt": "text/plain; charset=utf-8",
}


_VARY = "Accept-Encoding, Accept-Language, Cookie"
_BEFORE_SCRIPTS = {
    "loading": msg("Setting the table…"),
    "no_script": msg("Dreamtable needs JavaScript. Turn it on, then reload."),
    "too_old": msg(
        "This browser is too old for Dreamtable, which needs iOS 15, Chrome 100 or Firefox 100. "
        "Update it, or open this link on another device. You can also share a friend’s phone."
    ),
    "no_storage": msg(
        "This browser is not letting Dreamtable store anything, so it could not keep your seat or "
        "your words. Allow cookies and site data for this site, then reload."
    ),
}


class Asset(NamedTuple):
    """A file, ready to send."""

    type: str
    plain: bytes
    zipped: bytes
    tag: str


def page_routes(prefix: str) -> list[web.RouteDef]:
    """Every page, and the files that they use."""
    return [
        web.get(f"{prefix}/", _home),
        web.get(f"{prefix}/t/{{table}}", _table),
        web.get(f"{prefix}/rules/{{game}}", _rules),
        web.get(f"{prefix}/workshop/{{table}}", _workshop),
        web.get(f"{prefix}/odds", _odds),
        web.get(f"{prefix}/static/{{name:.+}}", _static),
    ]


async def _home(request: web.Request) -> web.Response:
    return _send(request, _page(READER.get(), "./", "home", preview(request)))


async def _odds(request: web.Request) -> web.Response:
    return _send(request, _page(READER.get(), "./", "odds", preview(request)))


async def _rules(request: web.Request) -> web.Response:
    return _send(request, _page(READER.get(), "../", "rules", preview(request)))


async def _workshop(request: web.Request) -> web.Response:
    return _send(request, _page(READER.get(), "../", "workshop", preview(request)))


async def _table(request: web.Request) -> web.Response:
    # Knowing the game lets its screen come with the page instead of after it.
    id = request.match_info["table"]
    row = await request.app[ROOMS].store.read(lambda db: db.table(id))
    game = row.game if row and row.game in GAMES else ""
    page = _send(request, _page(READER.get(), "../", "table", preview(request, game), game))
    page.headers["Content-Security-Policy"] = policy_with_sockets(request)
    return page


async def _static(request: web.Request) -> web.Response:
    name = request.match_info["name"]
    if name not in _files():
        raise web.HTTPNotFound
    return _send(request, _file(name))


def _send(request: web.Request, asset: Asset) -> web.Response:
    headers = {"ETag": f'W/"{asset.tag}"', "Cache-Control": "no-cache", "Vary": _VARY}
    if any(tag.value == asset.tag for tag in request.if_none_match or ()):
        return web.Response(status=304, headers=headers)
    headers["Content-Type"] = asset.type
    if "gzip" in request.headers.get("Accept-Encoding", "") and len(asset.zipped) < len(
        asset.plain
    ):
        return web.Response(body=asset.zipped, headers={**headers, "Content-Encoding": "gzip"})
    return web.Response(body=asset.plain, headers=headers)


def _asset(suffix: str, body: bytes) -> Asset:
    zipped = bytes(gzip_compress(body, 10))
    return Asset(TYPES[suffix], body, zipped, sha256(body).hexdigest()[:16])


@cache
def _files() -> dict[str, Path]:
    """The scripts and styles as they were built, and what they use. Their sources are not sent."""
    names = (
        "icon.svg",
        "browser-check.js",
        "push-worker.js",
        "*.webmanifest",
        "built/*.js",
        "built/*.css",
        "fonts/*",
        "pictures/*",
    )
    files = [file for name in names for file in WEB.glob(name)]
    covers = {f"games/{id}/cover.svg": folder_of(id) / "screen" / "cover.svg" for id in GAMES}
    return {file.relative_to(WEB).as_posix(): file for file in files} | covers


@cache
def _file(name: str) -> Asset:
    return _asset(Path(name).suffix, _files()[name].read_bytes())


@lru_cache(maxsize=64)
def _page(language: Language, root: str, page: str, shown: Preview, game: str = "") -> Asset:
    bundle = f"{page}-{folder_of(game).name}" if game else page
    shell = (WEB / "shell.html").read_text("utf-8")
    tags = {name: escape(str(text)) for name, text in (shown._asdict() | _BEFORE_SCRIPTS).items()}
    tags |= {"lang": language.locale.replace("_", "-"), "messages": page_messages(language, bundle)}
    picture = game if f"pictures/{game}.jpg" in _files() else "dreamtable"
    html = shell.format(root=root, page=page, game=game, bundle=bundle, picture=picture, **tags)
    return _asset(".html", html.encode())
