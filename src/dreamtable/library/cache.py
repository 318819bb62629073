"""Files that are slow to make and hold nobody's words, kept in the user's cache folder."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from dreamtable import locale

MOST_BYTES = 32_000_000

_SUFFIX = ".kept"
_CHECK_BYTES = sha256().digest_size
_LIBRARIES = ("typst", "pypdf", "babel")


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    """What `make` gave under this name, if it was this very installation that ran it.

    Each file begins with a checksum, so one that is half written or damaged is made again.
    """
    folder = os.environ.get("DREAMTABLE_CACHE") or user_cache_path("dreamtable", appauthor=False)
    key = sha256(_installation() + name.encode(errors="backslashreplace")).hexdigest()
    file = Path(folder, key + _SUFFIX)
    with suppress(OSError):
        kept = file.read_bytes()
        if kept[:_CHECK_BYTES] == sha256(made := kept[_CHECK_BYTES:]).digest():
            with suppress(OSError):
                os.utime(file)
            return made
    made = make()
    with suppress(OSError):
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        file.write_bytes(sha256(made).digest() + made)
        _trim(file.parent)
    return made


def _trim(folder: Path) -> None:
    """Those that were used longest ago go first."""
    files, size = {file: file.stat() for file in folder.glob(f"*{_SUFFIX}")}, 0
    for file in sorted(files, key=lambda file: -files[file].st_mtime_ns):
        size += files[file].st_size
        if size > MOST_BYTES:
            file.unlink(missing_ok=True)


@cache
def _installation() -> bytes:
    """Changes with any code, template, font, pack or translation, or a library that prints."""
    folders = {Path(__file__).parents[1], *locale.folders().values()}
    files = [file for folder in folders for file in _files_in(str(folder))]
    files += [spec.origin for spec in map(find_spec, _LIBRARIES) if spec and spec.origin]
    found = zip(files, map(os.stat, files), strict=True)
    stamps = sorted((file, stat.st_size, stat.st_mtime_ns) for file, stat in found)
    return sha256(repr(stamps).encode()).digest()


def _files_in(folder: str) -> Iterator[str]:
    for entry in os.scandir(folder):
        if entry.is_file():
            yield entry.path
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _files_in(entry.path)
