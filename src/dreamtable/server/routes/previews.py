"""What a chat app shows for a pasted link.

Its servers fetch the page with no invite, and keep what they get. So a preview says which game it
is, and nothing of the table: no names, no pack and no words.
"""

from typing import NamedTuple

from aiohttp import web

from dreamtable.catalogue import game_named
from dreamtable.core.message import msg
from dreamtable.server.http.access import is_secure
from dreamtable.server.http.routing import ROOMS


class Preview(NamedTuple):
    """`site` is the server's full address, since chat apps follow no relative one."""

    title: str
    description: str
    site: str


def preview(request: web.Request, game: str = "") -> Preview:
    """For a table of this game, or for the server as a whole."""
    settings = request.app[ROOMS].settings
    scheme = "https" if is_secure(request) else "http"
    site = str(settings.base) if settings.base_url else f"{scheme}://{request.host}/"
    if not game:
        about = msg("Two games set inside a sleeping mind. Share a link, and play on your phones.")
        return Preview("Dreamtable", str(about), site)
    played = game_named(game)
    return Preview(str(msg("Come and play {game}", game=played.title)), str(played.blurb), site)
