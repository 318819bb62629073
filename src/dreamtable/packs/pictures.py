"""The pictures in a pack, which are made as safe as any that is uploaded."""

from base64 import b64decode, b64encode
from typing import Any

from dreamtable.core.pictures import PACK_PICTURE_BYTES, Picture, with_pictures
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.packs.problems import BadPack, Problem

MOST_PICTURES = 100


def checked_pictures(pack: Any, filename: str) -> Any:
    """The pack with each image prepared. Those that were prepared before are not touched."""
    prepared: dict[str, str] = {}

    def check(picture: Picture) -> Picture:
        if not picture.data:
            return picture
        if picture.data not in prepared:
            prepared[picture.data] = _prepared(picture, filename)
        size = sum(map(len, prepared.values())) * 3 // 4
        if len(prepared) > MOST_PICTURES or size > PACK_PICTURE_BYTES:
            most = f"{MOST_PICTURES} pictures, or {PACK_PICTURE_BYTES / 10**6} MB of them"
            raise BadPack(filename, [Problem("", f"is past the limit of {most}.")])
        return Picture(picture.alt, prepared[picture.data])

    return with_pictures(pack, check)


def _prepared(picture: Picture, filename: str) -> str:
    from dreamtable.packs.images import prepare  # Pillow is slow to load, and most packs have none.

    try:
        image = b64decode("".join(picture.data.split()), validate=True)
        return b64encode(prepare(image, small=True)).decode()
    except Refusal as refusal:
        cause = str(refusal.text)
    except ValueError:
        cause = "Its `data` is not base64."
    advice = "`dreamtable pack picture` makes one from an image file."
    raise BadPack(filename, [Problem(f"the picture {quoted(picture.alt)}", f"{cause} {advice}")])
