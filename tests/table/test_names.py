"""A name can be seen, and cannot pass for another by what cannot."""

import sys
import unicodedata

import pytest

from dreamtable.core import fields, names
from dreamtable.core.refusal import Refusal
from tests.support.tears import Dream

NAME = fields.text("name", "Name", fields.NAME_LENGTH)
KEPT = [
    "O'Brien",
    "Zoë",
    "Милан",
    "李",
    "Kit 🦊",
    "❤\ufe0f",
    "1\ufe0f\u20e3",
    "👩🏽\u200d🚀",
    "🏳\ufe0f\u200d🌈",
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    "\U0001fae8",
    "علی\u200cرضا",
    "ශ්\u200dරී",
    "അര്\u200dജുന്\u200d",
    "សុខ\u200bសាន",
    "ᠨᠠᠷ\u180eᠠ",
    "葛\U000e0100城",
    "דנה\u200f",
    "민준",
]


@pytest.mark.parametrize("name", KEPT)
def test_emoji_and_every_script_are_kept_as_typed(name):
    assert fields.read_value(NAME, name) == name


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800", "\u115f\u1160", "\u0301", "\ufe0f"])
def test_a_name_that_shows_nothing_is_refused(name):
    with pytest.raises(Refusal, match="nothing in it that can be seen"):
        Dream().table.join(name)


@pytest.mark.parametrize("name", ["Sa\u00adm", "Sam\u200b", "S\u200dam", "Sam\u3164", "Sam\ufe0f"])
def test_an_invisible_character_is_refused_by_its_number(name):
    [stray] = set(name) - set("Sam")
    with pytest.raises(Refusal, match=rf"invisible character in it \(U\+{ord(stray):04X}\)"):
        Dream().do("s2", "rename", name=name)


def test_no_formatting_character_survives_inside_a_latin_name():
    # These few are drawn, as signs that span the digits after them.
    drawn = {*range(0x600, 0x606), 0x6DD, 0x70F, 0x890, 0x891, 0x8E2, 0x110BD, 0x110CD}
    for code in set(range(sys.maxunicode)) - drawn:
        if unicodedata.category(chr(code)) == "Cf":
            assert names.key(f"Sa{chr(code)}m") == "sam"
            assert names.stray_invisible(f"Sa{chr(code)}m") == chr(code)


@pytest.mark.parametrize(
    ("seated", "copy"),
    [("علیرضا", "علی\u200cرضا"), ("Zoë", "Zoe\u0308"), ("Kit ❤", "kit ❤\ufe0f"), ("Sam", "Ｓａｍ")],
)
def test_a_copy_of_a_seated_name_is_taken(seated, copy):
    dream = Dream()
    dream.do("s2", "rename", name=seated)
    with pytest.raises(Refusal, match="already called"):
        dream.do("s3", "rename", name=copy)
