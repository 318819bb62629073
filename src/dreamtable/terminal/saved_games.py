"""What the terminal keeps between runs: saved games, and the tokens of hosted seats.

It has a folder of its own, so it never meets a server that uses the same data folder.
"""

import os
from datetime import date
from itertools import count
from pathlib import Path
from tempfile import NamedTemporaryFile

from msgspec import DecodeError, Struct, json

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.library.links import Link
from dreamtable.library.saves import holds_a_save
from dreamtable.server.auth.keys import hashed, new_secret


class Ticket(Struct, omit_defaults=True):
    """A hosted seat. It is written before the seat is asked for, so a crash leaves no ghost."""

    base: str
    table: str
    id: str
    name: str = ""
    key: str = ""
    token: str = ""
    host_key: str | None = None
    title: str = ""

    @classmethod
    def new(cls, link: Link, name: str) -> "Ticket":
        """A ticket for a seat that has yet to be asked for."""
        return cls(link.base, link.table, new_secret(), name, link.key)

    @property
    def address(self) -> str:
        """The link that leads back to this seat."""
        return str(Link(self.base, self.table))


class Shelf:
    """Everything on it is readable by its owner alone."""

    def __init__(self, data: Path) -> None:
        self._games, self._seats = data / "terminal" / "games", data / "terminal" / "seats"
        self.memory = data / "terminal" / "memory.json"
        try:
            for folder in (data, self._games.parent, self._games, self._seats):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(
                "storage",
                msg("Cannot keep data in {folder}: {error}.", folder=data, error=error.strerror),
            ) from error

    def new_folder(self, game: str) -> Path:
        """Where a new game can be saved."""
        names = (self._games / f"{game}-{date.today()}-{n}" for n in count(1))
        return next(path for path in names if not path.exists())

    def saves(self, game: str = "") -> list[Path]:
        """The folders of saved games, the last played first."""
        found = filter(holds_a_save, self._games.glob(f"{game}*"))
        return sorted(found, key=lambda folder: -max(map(_modified, folder.glob("*.sqlite3*"))))

    def tickets(self) -> list[Ticket]:
        """Every hosted seat, the last used first."""
        found = []
        for path in sorted(self._seats.glob("*.json"), key=_modified, reverse=True):
            try:
                found.append(json.decode(path.read_bytes(), type=Ticket))
            except (OSError, DecodeError) as error:
                raise Refusal(
                    "damaged", msg("Cannot read {path}. Mend or delete it.", path=path)
                ) from error
        return found

    def keep(self, ticket: Ticket) -> None:
        """Write a ticket, whole or not at all."""
        try:
            # A temporary file is made with mode 600.
            with NamedTemporaryFile(dir=self._seats, delete=False) as file:
                file.write(json.encode(ticket))
                file.flush()
                os.fsync(file.fileno())
            Path(file.name).replace(self._path(ticket))
        except OSError as error:
            message = msg(
                "Cannot keep your seat in {folder}: {error}.",
                folder=self._seats,
                error=error.strerror,
            )
            raise Refusal("storage", message) from error

    def discard(self, ticket: Ticket) -> None:
        """Forget a seat that the server no longer knows."""
        self._path(ticket).unlink(missing_ok=True)

    def _path(self, ticket: Ticket) -> Path:
        return self._seats / f"{ticket.table}-{hashed(ticket.id).hex()[:8]}.json"


def _modified(path: Path) -> float:
    return path.stat().st_mtime if path.stat().st_size and "-shm" not in path.name else 0
