"""`dreamtable play`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from dreamtable import locale
from dreamtable.cli.options import PackFile, Seed, TableOptions, options_from
from dreamtable.core.language import reading
from dreamtable.store.folder import default_folder
from dreamtable.terminal import opening
from dreamtable.terminal.keyboards import open_keyboard
from dreamtable.terminal.saved_games import Shelf
from dreamtable.terminal.wishes import Wishes

_PLAIN = Parameter(show_default=False)


def play(
    target: Annotated[str, Parameter(name="GAME or LINK", show_default=False)] = "",
    /,
    *,
    name: Annotated[tuple[str, ...], _PLAIN] = (),
    option: TableOptions = (),
    pack: PackFile = None,
    rule_out: Annotated[tuple[str, ...], _PLAIN] = (),
    seed: Seed = None,
    new: Annotated[bool, _PLAIN] = False,
    server: str | None = None,
    create_key: Annotated[str, _PLAIN] = "",
    data: Annotated[Path | None, Parameter(env_var="DREAMTABLE_DATA")] = None,
) -> None:
    """Play in this terminal: alone, around one keyboard, or at a hosted table.

    Every move is saved as it is made. Run it with nothing more to choose from a list.

    Args:
        target: `tears-in-rain` or `dreamscapes`; an invite link; or a saved game's folder.
        name: A player's name. Give it once for each person at this keyboard.
        rule_out: A subject to keep out of a game on this computer. Give it once for each.
        new: Start a new game, or take a new seat, even if you have one already.
        server: Make the table on this server, or look up a spoken code there.
        create_key: The key to make a table, if that server needs one.
        data: The folder for saved games and seats. By default, your user's data folder.
    """
    options = options_from(option)
    wishes = Wishes(target, name, options, pack, seed, new, server, create_key)
    with reading(locale.load(locale.of_this_computer())):
        opening.play(open_keyboard(), Shelf(data or default_folder()), wishes, rule_out)
