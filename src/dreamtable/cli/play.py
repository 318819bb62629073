"""`dreamtable play`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from dreamtable.cli.options import PackFile, Seed
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.store.folder import default_folder
from dreamtable.terminal import opening
from dreamtable.terminal.keyboard import open_keyboard
from dreamtable.terminal.shelf import Shelf


def play(
    target: Annotated[str, Parameter(name="GAME or LINK", show_default=False)] = "",
    /,
    *,
    name: tuple[str, ...] = (),
    option: tuple[str, ...] = (),
    pack: PackFile = None,
    seed: Seed = None,
    new: bool = False,
    server: str | None = None,
    create_key: Annotated[str, Parameter(show_default=False)] = "",
    data: Annotated[Path | None, Parameter(env_var="DREAMTABLE_DATA")] = None,
) -> None:
    """Play in this terminal: alone, around one keyboard, or at a hosted table.

    Every move is saved as it is made. Run it with nothing more to choose from a list.

    Args:
        target: `tears-in-rain` or `dreamscapes`; an invite link; or a saved game's folder.
        name: A player's name. Give it once for each person at this keyboard.
        option: A table option, such as `gm=none`.
        new: Start a new game, or take a new seat, even if you have one already.
        server: Make the table on this server, or look up a spoken code there.
        create_key: The key to make a table, if that server needs one.
        data: The folder for saved games and seats. By default, your user's data folder.
    """
    wishes = opening.Wishes(target, name, _read(option), pack, seed, new, server, create_key)
    opening.play(open_keyboard(), Shelf(data or default_folder()), wishes)


def _read(options: tuple[str, ...]) -> dict[str, str]:
    for option in options:
        if "=" not in option:
            raise Refusal("bad_option", f"Write --option NAME=VALUE, not {quoted(option)}.")
    return dict(option.split("=", 1) for option in options)
