"""Content packs, for odds and simulation."""

from pathlib import Path
from typing import Any

from dreamtable import packs


def load_pack(source: str | Path) -> Any:
    """The pack in a TOML file, or with a built-in name, to pass to `odds` and `simulate`."""
    return packs.load_pack(source)[1]
