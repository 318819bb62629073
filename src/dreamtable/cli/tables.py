"""`dreamtable tables`: the operator's commands. Only `compact` needs the server stopped."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter, validators

from dreamtable.cli.backup import Data
from dreamtable.cli.options import Json
from dreamtable.cli.output import print_json, say
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import counted, listing
from dreamtable.server.auth.keys import hashed, new_secret
from dreamtable.server.settings import PORT, Settings
from dreamtable.store import admin, backups
from dreamtable.store.admin import Overview
from dreamtable.store.folder import default_folder
from dreamtable.store.rows import Key

app = App(name="tables")

Base = Annotated[
    str,
    Parameter(name="--base-url", env_var="DREAMTABLE_BASE_URL", help="The server's address."),
]
Days = Annotated[int, Parameter(validator=validators.Number(gte=1, lte=100_000))]
LOCAL = f"http://localhost:{PORT}/"


@app.default
@app.command(name="list", sort_key=1)
def list_tables(*, data: Data = None, json: Json = False) -> None:
    """List the tables, oldest first."""
    with admin.opened(data or default_folder()) as database:
        found = [admin.overview(database, row) for row in database.tables()]
    if json:
        print_json(found)
    else:
        say(*_lines(found) or ["There are no tables."])


@app.command(sort_key=2)
def delete(table: str, /, *more: str, data: Data = None, json: Json = False) -> None:
    """Delete tables for good. Earlier backups keep them.

    Args:
        table: A table's id.
        more: Any others.
    """
    ids = list(dict.fromkeys([table, *more]))
    with admin.opened(data or default_folder()) as database:
        admin.delete(database, [admin.find(database, id) for id in ids])
    _report(json, "deleted", ids, "Deleted {}.")


@app.command(sort_key=3)
def expire(*, idle_days: Days, yes: bool = False, data: Data = None, json: Json = False) -> None:
    """Delete the tables that nobody has played at for a while.

    Args:
        idle_days: How many days without a move.
        yes: Really delete them. Without this they are only listed.
    """
    with admin.opened(data or default_folder()) as database:
        idle = admin.expire(database, datetime.now(UTC) - timedelta(idle_days), really=yes)
    if not json and idle:
        say(*_lines(idle))
    name, news = ("deleted", "Deleted {}.") if yes else ("idle", "Add --yes to delete {}.")
    _report(json, name, [each.table for each in idle], news if idle else "No table is that idle.")


@app.command(sort_key=4)
def export(
    table: str,
    /,
    *more: str,
    out: Path,
    remove: bool = False,
    data: Data = None,
    json: Json = False,
) -> None:
    """Write tables to a file, secrets and all, for another server to import.

    Args:
        table: A table's id.
        more: Any others.
        out: The file to write. It must not exist yet.
        remove: Delete them here in the same step, so that no move is left behind.
    """
    ids = list(dict.fromkeys([table, *more]))
    with admin.opened(data or default_folder()) as database:
        admin.export(database, ids, out, remove)
    _report(json, "exported", ids, "Moved {} to the file." if remove else "Copied {} to the file.")


@app.command(name="import", sort_key=5)
def take_in(file: Path, /, *tables: str, data: Data = None, json: Json = False) -> None:
    """Add the tables of an export or a backup.

    Args:
        file: Made by `dreamtable tables export` or `dreamtable backup`.
        tables: The ids to take. By default, all.
    """
    folder = data or default_folder()
    with admin.opened(folder, create=True) as database:
        _report(json, "imported", admin.take_in(database, file, tables), "Imported {}.")


@app.command(sort_key=6)
def recover(
    table: str, /, *, base_url: Base = LOCAL, data: Data = None, json: Json = False
) -> None:
    """Make a new host key, and print a link that opens the host's seat.

    Args:
        table: The table's id.
    """
    key, folder = new_secret(), data or default_folder()
    link = _link(folder, base_url, table, key)
    with admin.opened(folder) as database:
        row = admin.find(database, table)
        host = admin.overview(database, row).host
        admin.replace_keys(database, row, [Key(hashed(key), host, "host")])
    if json:
        print_json({"table": table, "host_key": key, "link": link})
    else:
        say("The old host key no longer works. Give this link to the host alone, to keep:", link)


@app.command(sort_key=7)
def links(table: str, /, *, base_url: Base = LOCAL, data: Data = None, json: Json = False) -> None:
    """Print a one-time link to each seat, for when a table has moved to another address.

    Args:
        table: The table's id.
    """
    folder = data or default_folder()
    with admin.opened(folder) as database:
        row = admin.find(database, table)
        seen = admin.overview(database, row)
        if seen.fault:
            raise Refusal(seen.fault, f"Table {table} cannot be read: its data is {seen.fault}.")
        keys = {seat: new_secret() for seat in seen.people}
        made = {seen.people[seat]: _link(folder, base_url, table, keys[seat]) for seat in keys}
        admin.replace_keys(database, row, [Key(hashed(keys[seat]), seat, "link") for seat in keys])
    if json:
        print_json(made)
    else:
        say(
            "Give each link to its own player alone:",
            *(f"{url}  {who}" for who, url in made.items()),
        )


@app.command(sort_key=8)
def compact(*, data: Data = None, json: Json = False) -> None:
    """Give back the disk space of deleted tables. Stop the server first."""
    freed = backups.compact(data or default_folder())
    if json:
        print_json({"bytes_freed": freed})
    else:
        say(f"Freed {freed:,} bytes.")


def _link(folder: Path, base_url: str, table: str, key: str) -> str:
    return f"{Settings(folder, base_url or LOCAL).base}t/{table}#seat={key}"


def _lines(tables: Sequence[Overview]) -> list[str]:
    def line(each: Overview) -> str:
        when = f"{each.last_move.astimezone():%Y-%m-%d %H:%M}" if each.last_move else ""
        who = f"[{each.fault}]" if each.fault else listing(each.people.values())
        return layout.format(each.table, each.game, each.moves, when, who)

    layout = "{:16}  {:13}  {:>6}  {:16}  {}"
    heading = layout.format("Table", "Game", "Moves", "Last move", "People")
    return [heading, *map(line, tables)] if tables else []


def _report(json: bool, name: str, ids: list[str], news: str) -> None:
    if json:
        print_json({name: ids})
    else:
        say(news.format(counted(len(ids), "table")))
