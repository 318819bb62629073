"""Every language is whole, and a translator's slips are caught."""

from functools import cache

import pytest

from dreamtable import locale, packs
from dreamtable.catalogue import GAMES
from dreamtable.core.passages import source_of
from scripts import catalogues
from tests.support import made_up

templates = cache(catalogues.templates)


@pytest.mark.parametrize("code", ["de", "es", "fr", "pt-BR"])
def test_nothing_is_missing_and_every_blank_is_kept(code):
    faults = list(catalogues.faults(locale.folders()[code], templates()))
    assert not faults, "\n".join(faults[:40])


def test_spanish_has_every_built_in_passage():
    for name in (name for game in GAMES for name in packs.builtin_names(game)):
        assert not source_of(packs.builtin(name)).lacks(locale.load("es")), name


@pytest.mark.parametrize(
    ("string", "fault"),
    [("", "is not translated"), ("{nombre} dice.", "wrong blanks"), ("{name} {", "wrong blanks")],
)
def test_a_slip_is_named(tmp_path, string, fault):
    folder = made_up.write(tmp_path) / made_up.CODE
    wanted = {locale.MESSAGES: templates()[locale.MESSAGES]}
    messages = locale.read(folder / locale.MESSAGES)
    messages["{name} agrees."].string = string
    catalogues.save(messages, folder / locale.MESSAGES)
    (found,) = catalogues.faults(folder, wanted)
    assert "{name} agrees." in found and fault in found


def test_a_new_language_is_one_folder_that_keeps_what_was_translated(tmp_path):
    folder = tmp_path / "it"
    catalogues.update(folder, templates(), [])
    assert sorted(file.name for file in folder.iterdir()) == ["basics.po", "messages.po"]
    messages = locale.read(folder / locale.MESSAGES)
    messages["{name} agrees."].string = "{name} è d'accordo."
    catalogues.save(messages, folder / locale.MESSAGES)
    catalogues.update(folder, templates(), ["afterdamp"])
    done = [forms for _, forms in locale.translated(locale.read(folder / locale.MESSAGES))]
    assert done == [("{name} è d'accordo.",)] and (folder / "afterdamp.po").exists()


def test_a_message_cannot_share_its_entry_with_a_plural(tmp_path, monkeypatch):
    """A browser would be handed the plural's forms where it expects a sentence."""
    (tmp_path / "a.py").write_text('plural("{n} HP lost", "{n} HP lost", n)')
    (tmp_path / "b.js").write_text('msg("{n} HP lost", { n });')
    monkeypatch.setattr(catalogues, "PACKAGE", tmp_path)
    with pytest.raises(ValueError, match=r"b\.js.*HP lost"):
        catalogues.templates()
