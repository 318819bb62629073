"""`dreamtable backup` and `dreamtable restore`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from dreamtable.cli.options import Json
from dreamtable.cli.output import print_json, say
from dreamtable.core.text import counted
from dreamtable.store import backups
from dreamtable.store.folder import default_folder

Data = Annotated[
    Path | None,
    Parameter(
        name="--data",
        env_var="DREAMTABLE_DATA",
        help="The server's data folder. By default, your user's.",
    ),
]


def backup(file: Path, *, data: Data = None, json: Json = False) -> None:
    """Copy every table into one file. The server can keep running.

    The file holds every secret and whisper, so keep it as safe as the server.

    Args:
        file: Where to write the backup. It must not exist yet.
    """
    tables = backups.back_up(data or default_folder(), file)
    if json:
        print_json({"file": file, "tables": tables})
    else:
        say(f"Backed up {counted(tables, 'table')} to {file}.")


def restore(file: Path, *, data: Data = None, replace: bool = False, json: Json = False) -> None:
    """Put a backup in place. Stop the server first.

    Args:
        file: A file made by `dreamtable backup`.
        replace: If the folder already holds data, set that aside and go ahead.
    """
    folder = data or default_folder()
    tables, aside = backups.restore(file, folder, replace)
    if json:
        print_json({"tables": tables, "set_aside": aside})
        return
    say(f"Restored {counted(tables, 'table')} to {folder}.")
    if aside:
        say(f"The old data is in {aside}. Delete it once you are sure: erasing does not reach it.")
