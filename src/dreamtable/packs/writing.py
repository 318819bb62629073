"""Pack files for people to edit."""

from pathlib import Path

import tomli_w

from dreamtable.catalogue import folder_of
from dreamtable.core.refusal import Refusal
from dreamtable.core.spelling import suggestion
from dreamtable.core.text import quoted
from dreamtable.packs.documents import Document, read_text
from dreamtable.packs.loading import builtin_document, game_of


def starter(name: str) -> str:
    """A commented pack that extends the built-in of this name, and changes only its title."""
    game = game_of(name)
    text = read_text(folder_of(game) / "starter.toml")
    return text.replace(f'extends = "{game}"', f'extends = "{name}"').replace(
        f"show {game}", f"show {name}"
    )


def excerpt(name: str, key: str) -> Document:
    """What a built-in pack holds at a dotted key, still under that key. No key is all of it."""
    return _narrowed(builtin_document(name), key.split(".") if key else [], name)


def as_toml(document: Document) -> str:
    """A document as the text of a pack file."""
    return tomli_w.dumps(document, indent=2)


def save(text: str, path: Path, *, replace: bool) -> None:
    """Write a pack file. One that is there already is kept, unless `replace` says otherwise."""
    try:
        with path.open("w" if replace else "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        message = f"{path} is there already. Choose another name, or replace it with --force."
        raise Refusal("file_exists", message) from None
    except OSError as error:
        raise Refusal("bad_file", f"{path} cannot be written: {error.strerror}.") from None


def _narrowed(table: object, steps: list[str], within: str) -> Document:
    known = table if isinstance(table, dict) else {}
    if not steps:
        return known
    step, *rest = (step.strip('"') for step in steps)
    if step not in known:
        hint = suggestion(step, known)
        raise Refusal("bad_key", f"There is no key {quoted(step)} in {within}.{hint}")
    return {step: _narrowed(known[step], rest, step) if rest else known[step]}
