"""Pictures in a pack's text."""

from base64 import b64decode, b64encode

import pytest

from dreamtable.core.refusal import Refusal
from dreamtable.packs import read_pack
from tests.support.pictures import PLACE_NAME, keys, noise, photograph


def foes_with(*images):
    text = "".join(
        f'[foes.f{n}]\nname = "F"\n{keys("A foe", each)}' for n, each in enumerate(images)
    )
    foes = read_pack(f'game = "dreamscapes"\n{text}', "mine.toml")[1].foes
    return [foes[f"f{n}"].picture.data for n in range(len(images))]


def test_pictures_come_through_unchanged_and_do_not_count_as_text():
    images = [noise(n, 500) for n in range(5)]
    assert sum(map(len, images)) > 500_000
    assert foes_with(*images) == [b64encode(each).decode() for each in images]


def test_a_packs_pictures_are_cleaned_or_refused_as_uploads_are():
    assert PLACE_NAME.encode() not in b64decode(*foes_with(photograph((400, 300))))
    for images, cause in (
        ([b"<html>"], "“A foe”.*not a JPEG"),
        ([photograph()], "pixels across"),
        ([noise(n, 8) for n in range(101)], "limit of 100 pictures"),
    ):
        with pytest.raises(Refusal, match=cause):
            foes_with(*images)
