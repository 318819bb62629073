"""The browser's files. Every address in them is relative, so they work under any sub-path."""

import gzip
import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from posixpath import dirname, normpath
from typing import NamedTuple

from aiohttp import web

from dreamtable.catalogue import GAMES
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
_IMPORT = re.compile(r'^import\b[^"]*"(\.[^"]+)";', re.MULTILINE)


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
        web.get(f"{prefix}/static/{{name:.+}}", _static),
    ]


async def _home(request: web.Request) -> web.Response:
    return _send(request, _page("./", "home"))


async def _odds(request: web.Request) -> web.Response:
    return _send(request, _page("./", "odds"))


async def _rules(request: web.Request) -> web.Response:
    return _send(request, _page("../", "rules"))


async def _table(request: web.Request) -> web.Response:
    # Knowing the game lets its screen load beside the page instead of after it.
    id = request.match_info["table"]
    row = await request.app[HOUSE].store.read(lambda db: db.table(id))
    return _send(request, _page("../", "table", row.game if row and row.game in GAMES else ""))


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
def _page(root: str, page: str, game: str = "") -> Asset:
    """The one HTML shell, with a page's styles, and all of its modules asked for at once."""
    folders = ["common", page, *([f"games/{game}"] if game else [])]
    styles = [name for folder in folders for name in sorted(_files()) if _is_style(name, folder)]
    modules = _imports([f"{page}/main.js", *([f"games/{game}/screen.js"] if game else [])])
    head = [f'<link rel="stylesheet" href="{root}static/{name}">' for name in styles]
    head += [f'<link rel="modulepreload" href="{root}static/{name}">' for name in modules]
    shell = _file("shell.html").plain.decode()
    html = shell.format(root=root, page=page, game=game, head="\n".join(head))
    return _asset(".html", html.encode())


def _is_style(name: str, folder: str) -> bool:
    return dirname(name) == folder and name.endswith(".css")


def _imports(modules: list[str]) -> list[str]:
    found = [name for name in modules if name in _files()]
    for name in found:
        for target in _IMPORT.findall(_file(name).plain.decode()):
            if (module := normpath(f"{dirname(name)}/{target}")) not in found:
                found.append(module)
    return found
