"""What becomes of an image file."""

import struct
import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from dreamtable.core.pictures import FILE_BYTES, PICTURE_BYTES
from dreamtable.core.refusal import Refusal
from dreamtable.packs.images import prepare
from tests.support.pictures import PLACE_NAME, noise, photograph, saved


def opened(file):
    return Image.open(BytesIO(prepare(file)))


def near(colour, wanted):
    return colour == pytest.approx(wanted, abs=6)


def png_claiming(width, height):
    file = saved(Image.new("1", (1, 1)), "PNG")
    head = b"IHDR" + struct.pack(">II", width, height) + file[24:29]
    return file[:12] + head + struct.pack(">I", zlib.crc32(head)) + file[33:]


def progressive(claiming=None, more_scans=0):
    file = saved(Image.new("RGB", (64, 64)), progressive=True)
    if claiming:
        at = file.index(b"\xff\xc2") + 5
        file = file[:at] + struct.pack(">HH", *claiming) + file[at + 4 :]
    return file[:-2] + file[file.rindex(b"\xff\xda") : -2] * more_scans + file[-2:]


@pytest.mark.parametrize(
    ("size", "shrunk"), [((4032, 3024), (1200, 1600)), ((400, 300), (300, 400))]
)
def test_a_photograph_comes_upright_shrunk_and_without_its_metadata(size, shrunk):
    image = opened(photograph(size))
    assert image.size == shrunk
    assert near(image.getpixel((20, 20)), (255, 0, 0))
    assert near(image.getpixel((20, image.height - 20)), (0, 0, 255))
    assert not image.getexif()
    assert PLACE_NAME.encode() not in prepare(photograph(size))


def test_preparing_again_changes_nothing_unless_something_was_hidden_in_it():
    image, hidden = noise(1), PLACE_NAME.encode()
    assert prepare(image) == image
    comment = b"\xff\xfe" + struct.pack(">H", len(hidden) + 2) + hidden
    for file in (
        image + hidden,
        image + hidden + b"\xff\xd9",
        image[:20] + comment + image[20:],
        image[:-2] + comment + image[-2:],
    ):
        assert hidden not in prepare(file)


def test_the_busiest_picture_still_fits():
    busy = Image.frombytes("RGB", (1600, 1600), Random(1).randbytes(1600 * 1600 * 3))
    assert len(prepare(saved(busy, quality=95))) <= PICTURE_BYTES


@pytest.mark.parametrize(
    ("mode", "colour", "format", "seen"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", (255, 255, 255)),
        ("LA", (0, 0), "PNG", (255, 255, 255)),
        ("I;16", 0x8080, "PNG", (128, 128, 128)),
        ("1", 0, "PNG", (0, 0, 0)),
        ("RGB", (0, 128, 0), "GIF", (0, 128, 0)),
        ("RGB", (0, 128, 0), "WEBP", (0, 128, 0)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
        ("L", 40, "JPEG", (40, 40, 40)),
    ],
)
def test_every_kind_keeps_its_look(mode, colour, format, seen):
    assert near(opened(saved(Image.new(mode, (1700, 40), colour), format)).getpixel((9, 9)), seen)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a JPEG"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (lambda: saved(Image.new("RGB", (9, 9)), "TIFF"), "not a JPEG"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"),
        (lambda: noise(1)[:2000], "cut short"),
        (lambda: bytes(FILE_BYTES + 1), "limit of 20 MB"),
        (lambda: png_claiming(5000, 5000), "17 megapixels"),
        (lambda: png_claiming(1, 16_000_000), "17 megapixels"),
        (lambda: png_claiming(90_000, 90_000), "megapixels"),
        (lambda: progressive(claiming=(9000, 9000)), "17 megapixels"),
        (lambda: progressive(more_scans=500), "damaged"),
    ],
)
def test_false_and_oversized_files_are_refused_with_the_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        prepare(make())


@pytest.mark.parametrize("format", ["JPEG", "PNG", "GIF", "WEBP"])
def test_any_damage_gives_a_picture_or_a_refusal(format):
    random, exif = Random(format), Image.open(BytesIO(photograph((8, 8)))).getexif()
    whole = saved(Image.open(BytesIO(noise(1, 24))), format, exif=exif)
    for _ in range(150):
        file = bytearray(whole)
        for _ in range(3):
            file[random.randrange(len(file))] = random.randrange(256)
        try:
            assert opened(bytes(file)).format == "JPEG"
        except Refusal as refusal:
            assert refusal.code in ("bad_picture", "too_large")
