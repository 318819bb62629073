"""Handouts and keepsakes in each language."""

import pytest

from dreamtable import locale
from dreamtable.catalogue import game_named
from dreamtable.core.language import reading
from dreamtable.packs import builtin
from dreamtable.printing.handouts import handouts
from dreamtable.printing.kit import Order
from dreamtable.table.rules import read_options
from tests.languages.test_every_word import played
from tests.support import made_up
from tests.support.keepsakes import Pages, keepsake, page_of

PACKS = {
    "tears-in-rain": "tears-in-rain",
    "afterdamp": "tears-in-rain",
    "dreamscapes": "dreamscapes",
}


def printed(name, part, language):
    pack = builtin(name)
    order = Order(pack, read_options(game_named(PACKS[name]), pack, {}), part)
    with reading(language):
        return Pages(handouts(PACKS[name], order, "letter"))


@pytest.mark.parametrize("code", ["de", "es", "fr", "pt-BR"])
@pytest.mark.parametrize(
    ("name", "sides"), [("tears-in-rain", 3), ("afterdamp", 3), ("dreamscapes", 8)]
)
def test_the_players_pages_keep_to_their_sides(code, name, sides):
    pages = printed(name, "players", locale.load(code))
    assert len(pages) == sides and pages[0] != printed(name, "players", locale.load("en"))[0]


@pytest.mark.parametrize("code", ["de", "es", "fr", "pt-BR"])
def test_every_one_of_the_gms_sheets_fits(code):
    assert len(printed("dreamscapes", "gm", locale.load(code))) > 20


@pytest.mark.parametrize("which", ["tears alone", "no GM"])
def test_a_keepsake_has_no_english(which):
    *_, (table, _) = played(which, 0)
    with reading(made_up.language()):
        text = page_of(keepsake(table, "s1", "html"), "html").text
    assert made_up.english_in(text) == []
