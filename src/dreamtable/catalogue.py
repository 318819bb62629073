"""The games that can be played. A new one needs a line here."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from dreamtable.core.game import AnyGame
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import listing, quoted

# By module name, so that a command loads only the game that it needs.
GAMES = {
    "tears-in-rain": "dreamtable.games.tears.game",
    "dreamscapes": "dreamtable.games.dreamscapes.game",
}


def folder_of(id: str) -> Path:
    """Where a game keeps its content and its screen. It does not load the game."""
    return Path(__file__).parent.joinpath(*GAMES[id].split(".")[1:-1])


def part_of(id: str, name: str) -> ModuleType | None:
    """A module or package that a game may have beside its rules, such as `printing.handouts`."""
    if id not in GAMES:
        return None
    path = folder_of(id).joinpath(*name.split("."))
    if not (path.with_suffix(".py").is_file() or (path / "__init__.py").is_file()):
        return None
    return import_module(f"{GAMES[id].rpartition('.')[0]}.{name}")


def parts_named(name: str) -> dict[str, ModuleType]:
    """That part of each game which has it, by the game's id."""
    return {id: part for id in GAMES if (part := part_of(id, name))}


def game_named(id: str) -> AnyGame:
    """The game with this id."""
    if id not in GAMES:
        raise Refusal("unknown_game", f"There is no game {quoted(id)}. Try {listing(GAMES, 'or')}.")
    game: AnyGame = import_module(GAMES[id]).GAME
    return game
