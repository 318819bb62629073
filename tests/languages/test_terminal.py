"""What a terminal asks and shows, in its reader's language."""

import pytest
from msgspec import json

from dreamtable import locale
from dreamtable.core.fields import boolean
from dreamtable.core.language import reading
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import encode
from dreamtable.terminal.forms import read_typed
from dreamtable.terminal.headings import headed
from tests.languages.test_every_word import played, strings
from tests.support import made_up


@pytest.mark.parametrize(
    ("code", "yes", "no", "hint"),
    [
        ("en", "y Yes", "n no", "Type y or n."),
        ("es", "s Sí si y", "n no", "Escribe s (sí) o n (no)."),
        ("de", "j ja yes", "n Nein", "Tippe j (ja) oder n (nein)."),
        ("pt-BR", "s sim y", "não nao no", "Digite s (sim) ou n (não)."),
    ],
)
def test_yes_and_no_are_the_readers_own_words_or_english(code, yes, no, hint):
    question = boolean("sure", "Sure?")
    with reading(locale.load(code)):
        assert {read_typed(question, typed) for typed in yes.split()} == {True}
        assert {read_typed(question, typed) for typed in no.split()} == {False}
        with pytest.raises(Refusal) as refused:
            read_typed(question, "oui")
        assert str(refused.value.text) == hint


@pytest.mark.parametrize("which", ["tears alone", "a GM", "no GM"])
def test_no_heading_of_look_up_is_english(which):
    headings = set()
    for n, (table, _) in enumerate(played(which, 0, moves=150)):
        for seat in table.membership.members if n % 15 == 0 else ():
            with reading(made_up.language()):
                known = headed(json.decode(encode(table.views.view(seat))))
            headings.update(key for path, _ in strings(known) for key in path if type(key) is str)
    assert len(headings) > 20
    assert sorted(filter(made_up.english_in, headings)) == []
