"""Image files, and a pack that has pictures."""

from base64 import b64encode
from io import BytesIO
from random import Random

from PIL import Image

from dreamtable.core.pictures import picture_id
from dreamtable.packs.images import prepare

PLACE_NAME = "51 Secret Street"


def saved(image, format="JPEG", **how):
    image.save(out := BytesIO(), format, **how)
    return out.getvalue()


def photograph(size=(2400, 1800)):
    """Taken on its side, so that upright its top half is red. It says where it was taken."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, PLACE_NAME
    exif.get_ifd(0x8825)[2] = (51.0, 30.0, 0.0)
    words = PLACE_NAME.encode()
    return saved(image, exif=exif, comment=words, xmp=words) + words


def noise(seed, side=96):
    """A prepared image, whose bytes are like no other's."""
    pixels = Random(seed).randbytes(side * side * 3)
    return prepare(saved(Image.frombytes("RGB", (side, side), pixels), "PNG"))


async def shown_by(seat):
    """The id of a picture that this seat shows to everyone."""
    shown = {"id": "picture", "alt": "Noise", "data": b64encode(noise(0)).decode()}
    assert (await seat.call("POST", "/pictures", shown))[0] == 200
    return picture_id(noise(0))


def keys(alt, image, key="picture"):
    return f'{key}.alt = "{alt}"\n{key}.data = "{b64encode(image).decode()}"\n'


IMAGES = {name: noise(name) for name in ("dreamer", "hall", "attic", "porter", "memo")}
IDS = {name: picture_id(image) for name, image in IMAGES.items()}
PACK = f"""
game = "dreamscapes"
[foes.porter]
name = "The porter"
{keys("A tall porter", IMAGES["porter"])}
[briefings.memo]
stage = 1
title = "The memo"
stamp = "SECRET"
text = "Read this."
when = "Now."
{keys("A stained memo", IMAGES["memo"])}
[missions.hotel]
title = "The Hotel"
dreamer = "Mr Grey"
start = "hall"
target = {{ name = "The bell", place = "attic" }}
{keys("A grey man", IMAGES["dreamer"], "dreamer_picture")}
[missions.hotel.places.hall]
name = "The hall"
links = ["attic"]
{keys("A long hall", IMAGES["hall"])}
[missions.hotel.places.attic]
name = "The attic"
foes = {{ porter = 1 }}
{keys("A dusty attic", IMAGES["attic"])}
"""
