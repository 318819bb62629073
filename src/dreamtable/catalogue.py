"""The games that can be played. A new one needs a line here."""

from importlib import import_module

from dreamtable.core.game import AnyGame
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import listing, quoted

# By module name, so that a command loads only the game that it needs.
GAMES = {
    "tears-in-rain": "dreamtable.games.tears.game",
    "dreamscapes": "dreamtable.games.dreamscapes.game",
}


def game_named(id: str) -> AnyGame:
    """The game with this id."""
    if id not in GAMES:
        raise Refusal("unknown_game", f"There is no game {quoted(id)}. Try {listing(GAMES, 'or')}.")
    game: AnyGame = import_module(GAMES[id]).GAME
    return game
