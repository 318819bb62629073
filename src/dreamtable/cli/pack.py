"""`dreamtable pack`."""

import sys
from base64 import b64encode
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from dreamtable.catalogue import GAMES
from dreamtable.cli.options import Json
from dreamtable.cli.output import print_json, say, warn
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.packs import builtin, builtin_names, load_pack
from dreamtable.packs.documents import read_text
from dreamtable.packs.importing import import_sheets
from dreamtable.packs.problems import BadPack, at
from dreamtable.packs.writing import as_toml, excerpt, save, starter

app = App(name="pack", help="Write and check content packs: settings, house rules and missions.")

Out = Annotated[Path | None, Parameter(help="The file to write. Without it, the pack is printed.")]
Force = Annotated[bool, Parameter(help="Replace the file if it is there.", show_default=False)]

_ENCODING_ADVICE = "Save it as “CSV UTF-8”, or name its encoding, such as --encoding cp1252."


@app.command(sort_key=1)
def new(game: str, /, out: Out = None, *, force: Force = False) -> None:
    """Write a commented starter pack.

    Parameters
    ----------
    game
        `tears-in-rain`, `dreamscapes`, or another built-in pack to start from.
    """
    _deliver(starter(game), out, force)


@app.command(sort_key=2)
def check(file: str, /, *, json: Json = False) -> None:
    """Find the mistakes in a pack. Exits 2 if there are any. Advice does not fail it.

    Parameters
    ----------
    file
        The pack's TOML file.
    """
    try:
        game, pack = load_pack(file)
    except BadPack as bad:
        if json:
            print_json({"ok": False, "file": bad.filename, "problems": bad.problems})
        raise
    # The workshop loads the typesetter, which no other command here needs.
    from dreamtable.workshop.review import advice_on

    advice = [at(note.path, str(note.text)) for note in advice_on(game, pack)]
    if json:
        found = {"problems": [], "advice": advice, "game": game, "title": pack.title}
        print_json({"ok": True, "file": file, **found})
    else:
        say(f"{file}: {quoted(pack.title)} is a sound pack for {game}.")
        for each in advice:
            say(f"Advice: {each.key}: {each.cause}")


@app.command(name="import", sort_key=3)
def import_(
    *files: Path,
    out: Out = None,
    extends: str | None = None,
    add: Annotated[bool, Parameter(show_default=False)] = False,
    encoding: str = "utf-8",
    force: Force = False,
    json: Json = False,
) -> None:
    """Make a pack from spreadsheets saved as CSV.

    Oracle lists have a column each: apparitions, triggers, alpha, beta, gamma, delta.
    Foes have a row each, under: name, tier, look, want, tell, way past, attribute, behaviour,
    targets, and if you like flees and hostile.

    Parameters
    ----------
    files
        One or more CSV files, all for the same game.
    extends
        The built-in pack to extend, if not the game's own.
    add
        Add to the inherited oracle lists, instead of replacing them.
    encoding
        How the files were saved. Excel's plain “CSV” is cp1252 in western Europe and America.
    """
    if not files:
        raise Refusal("bad_option", "Name a CSV file to import.")
    if out and out.exists() and any(file.exists() and out.samefile(file) for file in files):
        raise Refusal("bad_option", f"{out} is being imported. Write the pack to another file.")
    texts = [(str(file), read_text(file, encoding, _ENCODING_ADVICE)) for file in files]
    imported = import_sheets(texts, extends, add)
    if out or not json:
        _deliver(as_toml(imported.document), out, force)
    if json:
        print_json({"pack": imported.document, "report": imported.report})
    else:
        warn("\n".join(imported.report))


@app.command(sort_key=4)
def show(name: str = "", key: str = "", /, *, json: Json = False) -> None:
    """List the built-in packs, or print part of one to copy from.

    Parameters
    ----------
    name
        A built-in pack.
    key
        The part to print, such as `triggers` or `classes.security`.
    """
    if name and json:
        print_json(excerpt(name, key))
    elif name:
        _deliver(as_toml(excerpt(name, key)))
    else:
        _list_builtins(json)


def _list_builtins(json: bool) -> None:
    packs = [
        {"name": name, "game": game, "title": builtin(name).title}
        for game in GAMES
        for name in builtin_names(game)
    ]
    if json:
        print_json(packs)
    else:
        say(*(f"{pack['name']:<16}{pack['title']}, for {pack['game']}" for pack in packs))


@app.command(sort_key=9)
def picture(file: Path, alt: str, /) -> None:
    """Print the lines that put an image in a pack, under a place, foe or briefing.

    Parameters
    ----------
    file
        A JPEG, PNG, WebP or GIF. It is turned upright and shrunk, and loses its metadata.
    alt
        What it shows, for anyone who cannot see it.
    """
    from dreamtable.packs.images import prepare_file  # Pillow is slow to load.

    keys = as_toml({"alt": alt, "data": b64encode(prepare_file(file)).decode()})
    sys.stdout.writelines(f"picture.{line}\n" for line in keys.split("\n") if line)


def _deliver(text: str, out: Path | None = None, force: bool = False) -> None:
    if out is None:
        # A pack is UTF-8 whatever the terminal's encoding, since this may be sent to a file.
        sys.stdout.buffer.write(text.encode())
    else:
        save(text, out, replace=force)
        warn(f"Wrote {out}. After editing it, run: dreamtable pack check {out}")
