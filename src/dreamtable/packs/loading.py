"""From a pack's text, path or built-in name to its game's pack struct."""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from dreamtable.catalogue import GAMES, folder_of, game_named
from dreamtable.core.language import ENGLISH
from dreamtable.core.passages import mark_pack, source_of
from dreamtable.core.refusal import Refusal
from dreamtable.core.spelling import nearest, suggestion
from dreamtable.core.text import listing, quoted
from dreamtable.packs.diagnosis import diagnose
from dreamtable.packs.documents import Document, parse, read_text
from dreamtable.packs.extending import extended, merged
from dreamtable.packs.pictures import checked_pictures
from dreamtable.packs.problems import BadPack, Key, Problem, at


@cache
def builtin(name: str) -> Any:
    """The built-in pack of this name. A game's own pack has the game's id for a name."""
    return _converted(builtin_document(name), game_of(name), name, [])


def builtin_names(game_id: str) -> tuple[str, ...]:
    """The built-in packs of a game, its own first."""
    game_named(game_id)  # Refuses an unknown game.
    others = (name for name in _sources() if name != game_id and game_of(name) == game_id)
    return (game_id, *others)


def marked(pack: Any, game_id: str) -> Any:
    """A pack that has just been read, with its prose ready to be translated."""
    if getattr(pack, "language", ENGLISH.code) == ENGLISH.code:
        return mark_pack(pack)
    built_in = (source_of(builtin(name)).passages for name in builtin_names(game_id))
    return mark_pack(pack, frozenset(chain.from_iterable(built_in)))


def game_of(name: str) -> str:
    """The game that a built-in pack is for."""
    return name if name in GAMES else str(_own_document(name)["game"])


def read_pack(text: str, filename: str, game_id: str | None = None) -> tuple[str, Any]:
    """The game and the pack in `text`, which may come from anyone. `filename` is for messages."""
    return pack_from(parse(text, filename), filename, game_id)


def load_pack(source: str | Path, game_id: str | None = None) -> tuple[str, Any]:
    """The game and the pack at a path or with a built-in name. It is not for a visitor's input."""
    name, path = str(source), Path(source)
    if name in _sources() and not path.is_file():
        return base_of({"extends": name}, name, game_id)[0], builtin(name)
    if (meant := nearest(name, _sources())) and not path.suffix and not path.exists():
        cause = f"is neither a file nor a built-in pack. Did you mean {quoted(meant)}?"
        raise BadPack(name, [Problem("", cause)])
    return read_pack(read_text(path), name, game_id)


def pack_from(own: Document, filename: str, game_id: str | None = None) -> tuple[str, Any]:
    """The game and the pack that come of laying a document over the built-in that it extends."""
    game, base = base_of(own, filename, game_id)
    problems: list[Problem] = []
    pack = _converted(extended(builtin_document(base), own, problems), game, filename, problems)
    if strays := [*_strays(own, pack), *_never_there(builtin_document(base), pack)]:
        raise BadPack(filename, strays)
    return game, checked_pictures(pack, filename)


@cache
def builtin_document(name: str) -> Document:
    """A built-in pack, whole, as plain tables and lists. It is shared, so do not change it."""
    own = _own_document(name)
    problems: list[Problem] = []
    base = {} if name in GAMES else builtin_document(own.get("extends") or own["game"])
    document = extended(base, own, problems)
    if problems:
        raise BadPack(name, problems)
    return document


@cache
def _sources() -> dict[str, list[Path]]:
    """Each built-in is NAME.toml, or a folder NAME of TOML files that merge in name order."""
    return {
        path.stem: sorted(path.glob("*.toml")) if path.is_dir() else [path]
        for path in sorted(path for id in GAMES for path in (folder_of(id) / "content").iterdir())
        if path.is_dir() or path.suffix == ".toml"
    }


@cache
def _own_document(name: str) -> Document:
    if name not in _sources():
        hint = suggestion(name, _sources())
        raise Refusal("bad_pack", f"There is no built-in pack {quoted(name)}.{hint}")
    return reduce(merged, (parse(read_text(path), path.name) for path in _sources()[name]))


def base_of(own: Document, filename: str, wanted: str | None) -> tuple[str, str]:
    """The game that a document is for, and the built-in that it extends."""
    for key, known, noun in (("game", GAMES, "game"), ("extends", _sources(), "built-in pack")):
        if key in own and (name := str(own[key])) not in known:
            cause = f"there is no {noun} {quoted(name)}.{suggestion(name, known)}"
            raise BadPack(filename, [Problem(key, cause)])
    base = own.get("extends") or own.get("game") or wanted
    if base is None:
        lines = listing((f'game = "{id}"' for id in GAMES), "or")
        raise BadPack(filename, [Problem("game", f"is missing. Begin the file with {lines}.")])
    game = game_of(base)
    if own.get("game", game) != game:
        cause = f"{quoted(base)} is a pack for {game}, but `game` is {own['game']}."
        raise BadPack(filename, [Problem("extends", cause)])
    if wanted not in (None, game):
        raise BadPack(filename, [Problem("game", f"this is a pack for {game}, not for {wanted}.")])
    return game, base


def _converted(document: Document, game: str, filename: str, problems: list[Problem]) -> Any:
    pack_type = game_named(game).pack_type
    try:
        pack = msgspec.convert(document, pack_type)
    except msgspec.ValidationError:
        raise BadPack(filename, chain(problems, diagnose(document, pack_type))) from None
    if problems:
        raise BadPack(filename, problems)
    return marked(pack, game)


def _strays(own: Document, pack: Any) -> Iterator[Problem]:
    """What the writer filed under a name that play will never look up.

    A pack type lists such tables in `looked_up_by`. Inherited strays are harmless, so this cannot
    be a rule of the pack itself.
    """
    tables: dict[Key, tuple[str, tuple[str, ...]]] = getattr(pack, "looked_up_by", {})
    for key, (noun, names) in tables.items():
        for source in (own, own.get("add", {})):
            table = reduce(lambda outer, step: outer.get(step, {}), key, source)
            for name in [name for name in table if name not in names][:10]:
                hint = suggestion(name, names)
                yield at((*key, name), f"is not one of this pack's {noun}.{hint}")


def _never_there(base: Document, pack: Any) -> Iterator[Problem]:
    """Names of things that are neither in the pack nor dropped from the one that it extends.

    A pack type lists them in `may_outlive`. Alone, it cannot tell a slip from what was dropped.
    """
    for key, name, table, noun in getattr(pack, "may_outlive", ()):
        known = getattr(pack, table)
        if name not in known and name not in base[table]:
            hint = suggestion(name, known)
            yield at(key, f"names {quoted(name)}, but there is no such {noun}.{hint}")
