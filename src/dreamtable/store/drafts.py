"""Copies of the data that a command is working on. None outlives an interrupted command."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from filelock import FileLock

from dreamtable.store.database import FILE

LOCK = "dreamtable.drafts.lock"
_INSIDE, _OUTSIDE = ".dreamtable-", "dreamtable-unfinished-"
_WHERE = ".dreamtable-elsewhere"


@contextmanager
def draft(folder: Path, elsewhere: Path | None = None) -> Iterator[Path]:
    """An empty file, in a data folder or `elsewhere`. One command at a time has any."""
    with FileLock(folder / LOCK):
        _remove_all(folder)
        place = folder / f"{_INSIDE}{token_hex(4)}"
        if elsewhere:
            place = elsewhere.absolute() / f"{_OUTSIDE}{token_hex(4)}"
            # A full disk is no time to refuse a backup to another.
            with suppress(OSError):
                (folder / _WHERE).write_bytes(bytes(place))
        try:
            place.mkdir(0o700)
            (place / FILE).touch(0o600)
            yield place / FILE
        finally:
            shutil.rmtree(place, ignore_errors=True)
            _remove_all(folder)


def sweep(folder: Path) -> bool:
    """Remove what interrupted commands have left. Gives whether no copy remains."""
    try:
        if any(folder.glob(f"{_INSIDE}*")):
            with FileLock(folder / LOCK, blocking=False):
                _remove_all(folder)
    except OSError:
        return False
    return True


def put(draft: Path, file: Path) -> None:
    """Make a draft the file, in one step that survives a power cut."""
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.replace(file)
    sync(file.parent)


def sync(folder: Path) -> None:
    """Put a folder's own entries on disk."""
    if sys.platform != "win32":
        opened = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(opened)
        finally:
            os.close(opened)


def _remove_all(folder: Path) -> None:
    for left in list(folder.glob(f"{_INSIDE}*")):
        if left.name == _WHERE:
            place = Path(os.fsdecode(left.read_bytes()))
            if place.name.startswith(_OUTSIDE) and place.exists():
                shutil.rmtree(place)
            left.unlink()
        elif left.is_dir():
            shutil.rmtree(left)
