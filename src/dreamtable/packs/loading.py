"""From a pack's text, path or built-in name to its game's pack struct."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from dreamtable.core.refusal import Refusal

BUILTIN = Path(__file__).parent / "builtin"


def _merged(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    out = dict(base)
    for key, value in over.items():
        both = isinstance(value, dict) and isinstance(out.get(key), dict)
        out[key] = _merged(out[key], value) if both else value
    return out


def _pack_type(game_id: str) -> Any:
    if game_id == "tears-in-rain":
        from dreamtable.games.tears.pack import TearsPack

        return TearsPack
    from dreamtable.games.dreamscapes.pack import DreamscapesPack

    return DreamscapesPack


def _names() -> list[str]:
    return sorted({path.stem for path in BUILTIN.iterdir()})


def _extended(data: dict[str, Any]) -> dict[str, Any]:
    return _merged(_document(data["extends"]), data) if "extends" in data else data


def _document(name: str) -> dict[str, Any]:
    if name not in _names():
        raise Refusal("bad_pack", "There is no such built-in pack.")
    data: dict[str, Any] = {}
    for path in [*BUILTIN.glob(f"{name}.toml"), *sorted(BUILTIN.glob(f"{name}/*.toml"))]:
        data = _merged(data, tomllib.loads(path.read_text("utf-8")))
    return _extended({"game": name, **data})


def _built(data: dict[str, Any], filename: str, game_id: str | None) -> tuple[str, Any]:
    game = data.pop("game", game_id)
    data.pop("extends", None)
    try:
        return game, msgspec.convert(data, _pack_type(game))
    except msgspec.ValidationError as error:
        raise Refusal("bad_pack", f"{filename}: {error}") from None


@cache
def builtin(name: str) -> Any:
    """The built-in pack of this name. A game's own pack has the game's id for a name."""
    return _built(_document(name), name, None)[1]


def builtin_names(game_id: str) -> tuple[str, ...]:
    """The built-in packs of a game, its own first."""
    others = [n for n in _names() if n != game_id and _document(n)["game"] == game_id]
    return (game_id, *others)


def read_pack(text: str, filename: str, game_id: str | None = None) -> tuple[str, Any]:
    """The game and the pack in `text`. `filename` is only for messages."""
    try:
        return _built(_extended(tomllib.loads(text)), filename, game_id)
    except tomllib.TOMLDecodeError as error:
        raise Refusal("bad_pack", f"{filename}: {error}") from None


def load_pack(source: str | Path, game_id: str | None = None) -> tuple[str, Any]:
    """The game and the pack at a path, or with a built-in name. Never give it a visitor's text."""
    if isinstance(source, str) and source in _names():
        return _document(source)["game"], builtin(source)
    return read_pack(Path(source).read_text("utf-8-sig"), str(source), game_id)
