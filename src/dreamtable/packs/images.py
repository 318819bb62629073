"""From anyone's image file to a small, upright JPEG that says nothing of where it came from."""

import re
import warnings
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageCms, ImageOps, JpegImagePlugin, UnidentifiedImageError

from dreamtable.core.message import msg, number
from dreamtable.core.pictures import FILE_BYTES, LONGEST_SIDE, PICTURE_BYTES
from dreamtable.core.refusal import Refusal

MEGAPIXELS = {"JPEG": 17, "PNG": 17, "GIF": 17, "WEBP": 8}
"""For what must be held whole to be decoded. Each comes to about 130 MB."""
CAMERA_MEGAPIXELS = 170
"""For a JPEG of one scan, as cameras make, which is shrunk while it is decoded."""

_MOST_SCANS = 64
_QUALITIES = (85, 75, 62)
_SCAN, _END = b"\xff\xda", b"\xff\xd9"
_MARKER = re.compile(rb"\xff[^\0]")
_BARE_HEADER = b"\xff\xd8\xff\xe0\x00\x10JFIF\0"


def too_large() -> Refusal:
    """What a file past the limit gets."""
    most = number(FILE_BYTES // 10**6)
    return Refusal("too_large", msg("That file is larger than the limit of {n} MB.", n=most))


def prepare(file: bytes, *, small: bool = False) -> bytes:
    """The image as it is kept. One that has been prepared already comes back as it is.

    With `small`, one that needs shrinking is refused, which bounds the work for a whole pack.
    """
    if len(file) > FILE_BYTES:
        raise too_large()
    try:
        with warnings.catch_warnings():
            # Pillow warns of size, which is checked here, and of metadata, which is dropped.
            warnings.simplefilter("ignore")
            return _prepared(file, small)
    except Image.DecompressionBombError:
        raise _too_many_pixels(CAMERA_MEGAPIXELS) from None
    except UnidentifiedImageError:
        raise _not_an_image(file) from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError):
        raise _damaged() from None


def prepare_file(file: str | Path | bytes) -> bytes:
    """The same, for an image file's path or its contents."""
    if isinstance(file, bytes):
        return prepare(file)
    try:
        with Path(file).open("rb") as opened:
            return prepare(opened.read(FILE_BYTES + 1))
    except OSError as error:
        text = msg("{file} cannot be read: {cause}.", file=str(file), cause=str(error.strerror))
        raise Refusal("bad_file", text) from None


def size_of(image: bytes) -> tuple[int, int]:
    """The width and height of a prepared image."""
    return Image.open(BytesIO(image), formats=["JPEG"]).size


def _prepared(file: bytes, small: bool) -> bytes:
    stream = BytesIO(file)
    image: Image.Image = Image.open(stream, formats=list(MEGAPIXELS))
    _check_size(image, file, stream.tell())
    fits = max(image.size) <= LONGEST_SIDE
    if small and not fits:
        text = msg("That picture is more than {n} pixels across.", n=number(LONGEST_SIDE))
        raise Refusal("bad_picture", text)
    if fits and _is_bare(image, file):
        image.load()
        return file
    scale = min(1, LONGEST_SIDE / max(image.size))
    image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    image.load()
    if image.mode.startswith("I"):
        image = image.point(lambda level: level / 257).convert("L")
    if image.mode in ("1", "P") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    return _encoded(_on_white(ImageOps.exif_transpose(image)))


def _check_size(image: Image.Image, file: bytes, header_end: int) -> None:
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        scan = file.rfind(_SCAN, 0, header_end)
        # Each scan is a pass over the whole image, and costs a file only a few bytes.
        if _scans(file, scan) > _MOST_SCANS:
            raise _damaged()
        one_scan = "progressive" not in image.info and file[scan + 4] == image.layers
        most = CAMERA_MEGAPIXELS if one_scan else MEGAPIXELS["JPEG"]
    else:
        most = MEGAPIXELS[image.format or ""]
    # Every row costs memory and time, however narrow it is.
    if max(image.width, 256) * max(image.height, 256) > most * 10**6:
        raise _too_many_pixels(most)


def _scans(file: bytes, first: int) -> int:
    end = file.find(_END, first)
    return file.count(_SCAN, first, end if end > 0 else len(file))


def _is_bare(image: Image.Image, file: bytes) -> bool:
    """Whether it is a small JPEG with no metadata, and nothing after its end."""
    return (
        isinstance(image, JpegImagePlugin.JpegImageFile)
        and len(file) <= PICTURE_BYTES
        and file.startswith(_BARE_HEADER)
        and image.mode == "RGB"
        and len(image.applist) == 1
        and _MARKER.findall(file, file.find(_SCAN)) == [_SCAN, _END]
        and file.endswith(_END)
    )


def _on_white(image: Image.Image) -> Image.Image:
    """Only the pixels, in sRGB: a phone's wider colours would look dull without their profile."""
    clear = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    colours = image.convert("RGB")
    if profile := image.info.get("icc_profile"):
        # A profile that is broken, or is not for these colours, is only metadata.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            ImageCms.profileToProfile(colours, BytesIO(profile), srgb, inPlace=True)
    page = Image.new("RGB", image.size, "white")
    page.paste(colours, mask=clear)
    return page


def _encoded(image: Image.Image) -> bytes:
    while True:
        for quality in _QUALITIES:
            out = BytesIO()
            image.save(out, "JPEG", quality=quality, optimize=True)
            if out.tell() <= PICTURE_BYTES:
                return out.getvalue()
        side = max(image.size) * 3 // 4
        image.thumbnail((side, side), Image.Resampling.LANCZOS)


def _too_many_pixels(most: int) -> Refusal:
    text = msg(
        "That picture is past the limit of {n} megapixels for its kind. Save a smaller copy.",
        n=number(most),
    )
    return Refusal("too_large", text)


def _not_an_image(file: bytes) -> Refusal:
    if file[4:8] == b"ftyp":
        text = msg("HEIC, AVIF and video cannot be read. Save the picture as a JPEG.")
    else:
        text = msg("That file is not a JPEG, PNG, WebP or GIF picture.")
    return Refusal("bad_picture", text)


def _damaged() -> Refusal:
    return Refusal("bad_picture", msg("That picture is damaged, or was cut short."))
