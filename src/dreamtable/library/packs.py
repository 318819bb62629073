"""Content packs, for odds, simulation and hosted tables."""

from pathlib import Path
from typing import Any

from dreamtable import packs
from dreamtable.packs.documents import read_text


def pack_to_send(pack: str | Path | None) -> dict[str, str]:
    """A request's fields for the name of a pack that a server has, or for a file to upload."""
    if pack and (Path(pack).suffix or Path(pack).is_file()):
        return {"pack_text": read_text(Path(pack))}
    return {"pack": str(pack)} if pack else {}


def load_pack(source: str | Path) -> Any:
    """The pack in a TOML file, or with a built-in name, to pass to `odds` and `simulate`."""
    return packs.load_pack(source)[1]
