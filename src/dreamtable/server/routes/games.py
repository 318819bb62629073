"""The HTTP routes that describe the games."""

from functools import cache
from typing import Any

from aiohttp import web
from msgspec import Struct

from dreamtable import packs
from dreamtable.catalogue import GAMES, game_named
from dreamtable.core.fields import Field
from dreamtable.core.game import Alone, AnyGame, RuleSection
from dreamtable.core.message import Text
from dreamtable.server.http.access import SEAT_QUERY, seated, who_makes_tables
from dreamtable.server.http.routing import Routes, reply
from dreamtable.server.routes.tables import TABLE
from dreamtable.table.rules import read_options
from dreamtable.table.untranslated import untranslated

routes = Routes()


class GameCard(Struct):
    """A game, with its built-in packs by name and its table options.

    `untranslated` warns of a first pack that this reader cannot have whole.
    """

    id: str
    title: str
    author: str
    blurb: Text
    content_note: Text
    packs: dict[str, str]
    options: tuple[Field, ...]
    alone: Alone
    untranslated: Text = ""


class Shelf(Struct):
    """What can be played here, and whether making a table takes a key, or is only for its host."""

    games: list[GameCard]
    needs_key: bool
    join_only: bool


class Rulebook(Struct):
    """A game's rules in words. `spoilers` warns of what its GM's handouts hold, if it has any."""

    game: str
    title: str
    author: str
    sections: tuple[RuleSection, ...]
    spoilers: Text


@routes("GET", "/api/games", reply=Shelf)
async def games(request: web.Request) -> web.Response:
    """The games on this server."""
    who = who_makes_tables(request)
    return reply(Shelf(list(map(_card, GAMES)), who == "key", who == "host"))


@routes("GET", "/api/games/{game}/rules", reply=Rulebook)
async def game_rules(request: web.Request) -> web.Response:
    """A game's rules, with the default pack and options."""
    game = game_named(request.match_info["game"])
    pack = packs.builtin(game.id)
    return _rulebook(game, pack, read_options(game, pack, {}))


@routes("GET", f"{TABLE}/rules", reply=Rulebook, query=SEAT_QUERY, seated=True)
async def table_rules(request: web.Request) -> web.Response:
    """The rules as this table plays them."""
    room, _ = await seated(request)
    sitting = room.table.membership.sitting
    return _rulebook(room.table.game, sitting.pack, dict(sitting.options))


def _rulebook(game: AnyGame, pack: Any, options: dict[str, str]) -> web.Response:
    return reply(
        Rulebook(game.id, game.title, game.author, game.rules(pack, options), game.spoilers)
    )


@cache
def _card(id: str) -> GameCard:
    game = game_named(id)
    titles = {name: packs.builtin(name).title for name in packs.builtin_names(id)}
    pack = packs.builtin(id)
    options = game.option_fields(pack)
    return GameCard(
        id,
        game.title,
        game.author,
        game.blurb,
        game.content_note,
        titles,
        options,
        game.alone,
        untranslated(pack),
    )
