"""The browser's files. Every address in them is relative, so they work under any sub-path."""

import gzip
from functools import cache
from hashlib import sha256
from pathlib import Path
from posixpath import dirname
from typing import NamedTuple

from aiohttp import web

from dreamtable.catalogue import GAMES
from dreamtable.server import bundles
from dreamtable.server.routing import HOUSE

WEB = Path(__file__).parent.parent / "web"
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".txt": "text/plain; charset=utf-8",
}
# Each page's own script and styles, and for a table, its game's too.
_BUNDLES = {
    **{page: (page, "") for page in ("home", "odds", "rules", "table")},
    **{f"table-{game}": ("table", game) for game in GAMES},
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
        web.get(f"{prefix}/odds", _odds),
        web.get(f"{prefix}/static/bundles/{{name}}.{{kind:js|css}}", _bundled),
        web.get(f"{prefix}/static/{{name:.+}}", _static),
    ]


async def _home(request: web.Request) -> web.Response:
    return _send(request, _page("./", "home"))


async def _odds(request: web.Request) -> web.Response:
    return _send(request, _page("./", "odds"))


async def _rules(request: web.Request) -> web.Response:
    return _send(request, _page("../", "rules"))


async def _table(request: web.Request) -> web.Response:
    # Knowing the game lets its screen come with the page instead of after it.
    id = request.match_info["table"]
    row = await request.app[HOUSE].store.read(lambda db: db.table(id))
    bundle = f"table-{row.game}" if row and row.game in GAMES else "table"
    return _send(request, _page("../", bundle))


async def _bundled(request: web.Request) -> web.Response:
    name, make = request.match_info["name"], {"js": _script, "css": _sheet}
    if name not in _BUNDLES:
        raise web.HTTPNotFound
    return _send(request, make[request.match_info["kind"]](*_BUNDLES[name]))


async def _static(request: web.Request) -> web.Response:
    name = request.match_info["name"]
    if name not in _files():
        raise web.HTTPNotFound
    return _send(request, _file(name))


def _send(request: web.Request, asset: Asset) -> web.Response:
    headers = {"ETag": f'W/"{asset.tag}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if any(tag.value == asset.tag for tag in request.if_none_match or ()):
        return web.Response(status=304, headers=headers)
    headers["Content-Type"] = asset.type
    if "gzip" in request.headers.get("Accept-Encoding", "") and len(asset.zipped) < len(
        asset.plain
    ):
        return web.Response(body=asset.zipped, headers={**headers, "Content-Encoding": "gzip"})
    return web.Response(body=asset.plain, headers=headers)


def _asset(suffix: str, body: bytes) -> Asset:
    return Asset(TYPES[suffix], body, gzip.compress(body, mtime=0), sha256(body).hexdigest()[:16])


@cache
def _files() -> frozenset[str]:
    return frozenset(p.relative_to(WEB).as_posix() for p in WEB.rglob("*") if p.suffix in TYPES)


@cache
def _file(name: str) -> Asset:
    return _asset(Path(name).suffix, (WEB / name).read_bytes())


@cache
def _page(root: str, bundle: str) -> Asset:
    page, game = _BUNDLES[bundle]
    html = _text("shell.html").format(root=root, page=page, game=game, bundle=bundle)
    return _asset(".html", html.encode())


@cache
def _script(page: str, game: str) -> Asset:
    screens = [f"games/{game}/screen.js"] if game else []
    return _asset(".js", bundles.script(_text, f"{page}/main.js", screens).encode())


@cache
def _sheet(page: str, game: str) -> Asset:
    styles = sorted(name for name in _files() if name.endswith(".css"))
    folders = ("common", page, f"games/{game}")
    names = [name for folder in folders for name in styles if dirname(name) == folder]
    return _asset(".css", bundles.sheet(_text, names).encode())


def _text(name: str) -> str:
    return (WEB / name).read_text("utf-8")
