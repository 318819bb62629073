"""What a player's own machine recalls from one game to the next, such as whom they have met."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import DecodeError, json

from dreamtable.core.fields import PROSE_LENGTH
from dreamtable.core.message import msg
from dreamtable.core.offers import Offer
from dreamtable.core.refusal import Refusal


def recalled(path: Path, offer: Offer) -> dict[str, str]:
    """Values for an offer's `remembered` fields."""
    names = [field.name for field in offer.fields if field.remembered]
    return {name: " ".join(_read(path).get(name, ())) for name in names}


def keep(path: Path, names: tuple[str, ...], view: Mapping[str, Any]) -> None:
    """Add what a view holds under these names. When there is too much, the oldest goes."""
    before = _read(path)
    after = dict(before)
    for name in names:
        words = [*(word for word in before.get(name, ()) if word not in view[name]), *view[name]]
        while len(" ".join(words)) > PROSE_LENGTH:
            del words[0]
        after[name] = words
    if after != before:
        draft = path.with_name(f"{path.name}.new")
        try:
            draft.write_bytes(json.encode(after))
            draft.replace(path)
        except OSError as error:
            text = msg("Cannot write {path}: {cause}.", path=path, cause=error.strerror)
            raise Refusal("storage", text) from error


def _read(path: Path) -> dict[str, list[str]]:
    try:
        return json.decode(path.read_bytes(), type=dict[str, list[str]])
    except FileNotFoundError:
        return {}
    except (OSError, DecodeError) as error:
        raise Refusal(
            "damaged", msg("Cannot read {path}. Mend or delete it.", path=path)
        ) from error
