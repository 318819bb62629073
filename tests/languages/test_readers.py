"""Language belongs to the reader: through HTTP, a socket and a terminal."""

import json
import os
import re
import subprocess
import sys

import pytest

from dreamtable import locale
from dreamtable.core.message import in_sentence, msg
from tests.support.api import running

PACK = """
game = "tears-in-rain"
language = "es"
dreamer = "tripulante"
premise = "La nave deriva."

[translations.fr]
"La nave deriva." = "Le vaisseau dérive."
"""


def speaking(code):
    return {"headers": {"Accept-Language": code}}


def in_language(code, message):
    said = message.render(locale.load(code))
    assert code == "en" or said != str(message)
    return said


@pytest.mark.parametrize(
    ("accepted", "code"),
    [
        ("", "en"),
        ("es-MX,es;q=0.9,en;q=0.8", "es"),
        ("ja, de;q=0.4, fr;q=0.7", "fr"),
        ("pt-PT", "pt-BR"),
        ("en-US,es;q=0.9", "en"),
        ("de;q=0, ja", "en"),
        ("de;q=x, ;;, ../es", "en"),
    ],
)
async def test_a_refusal_follows_accept_language_and_keeps_its_code(api, accepted, code):
    status, body = await api.call("GET", "/api/tables/none", **speaking(accepted))
    message = in_language(code, msg("There is no such table. The host may have deleted it."))
    assert (status, body["error"]) == (404, {"code": "unknown_table", "message": message})


async def test_each_socket_hears_one_move_in_its_own_language_and_words_stay_as_written(api):
    ana, bo, cy = await api.table()
    async with ana.live(language="es") as es, bo.live(language="de") as de, cy.live() as en:
        await es.send("say", {"text": "Pause"})
        await es.send("pause")
        for code, live in (("es", es), ("de", de), ("en", en)):
            await live.catch_up()
            paused = in_language(code, msg("Someone has paused the game."))
            assert [line["text"] for line in live.journal[-2:]] == ["Pause", paused]


async def test_old_lines_and_a_chosen_card_are_translated_after_a_restart(tmp_path):
    async with running(tmp_path) as api:
        ana, *_ = await api.table()
        await ana.do("choose_apparition", apparition="the one you hurt")
    async with running(tmp_path) as ana.api:
        _, seen = await ana.call("GET", **speaking("fr"))
    assert seen["journal"][0]["text"] == in_language("fr", msg("{name} sits down.", name="Ana"))
    assert seen["view"]["private"]["card"] == locale.load("fr").passages.find("the one you hurt")
    (change,) = (offer for offer in seen["offers"] if offer["kind"] == "change_apparition")
    assert "the one you hurt" in [choice["value"] for choice in change["fields"][0]["choices"]]


async def test_a_pack_carries_translations_and_says_what_it_lacks(api):
    (ana,) = await api.table(names=["Ana"], pack_text=PACK)
    seen = {code: (await ana.call("GET", **speaking(code)))[1] for code in ("es", "fr", "en")}
    premises = [each["view"]["premise"] for each in seen.values()]
    assert premises == ["La nave deriva.", "Le vaisseau dérive.", "La nave deriva."]
    assert not seen["es"]["untranslated"] and "Spanish" in seen["en"]["untranslated"]
    # What it inherits is still English, and Spanish has that.
    triggers = [entry["text"] for entry in seen["es"]["view"]["oracles"]["triggers"]]
    assert locale.load("es").passages.find("sunshine") in triggers


@pytest.mark.parametrize("typed", ["demencia", "dementia"])
async def test_a_typed_line_rules_out_its_topic_in_english_or_the_writers_language(api, typed):
    (ana,) = await api.table("dreamscapes", ["Ana"])
    async with ana.live(language="es") as live:
        await live.send("set_boundary", {"text": typed})
    assert [topic["value"] for topic in (await ana.view())["safety"]["ruled_out"]] == ["dementia"]


async def test_a_page_holds_only_its_own_messages_in_only_its_own_language(api):
    async def messages(path, **headers):
        async with api.session.get(api.url + path, headers=headers) as reply:
            return json.loads(re.search('id="messages">(.*?)</', await reply.text())[1])["messages"]

    assert await messages("/") == {}
    home = await messages("/", Cookie="dreamtable_language=de", **{"Accept-Language": "es"})
    assert home["Host a table"] == in_language("de", msg("Host a table"))
    assert "Host a table" not in await messages("/odds?language=de")


@pytest.mark.parametrize(("name", "code"), [("es_AR", "es"), ("fr_CA", "fr")])
def test_a_terminal_follows_the_locale_and_warns_of_english(tmp_path, name, code):
    command = [sys.executable, "-m", "dreamtable", "play", "tears-in-rain", "--name", "Ana"]
    env = {**os.environ, "LANGUAGE": "", "LC_ALL": f"{name}.UTF-8", "PYTHONUTF8": "1"}
    done = subprocess.run(
        [*command, "--data", tmp_path], input="", env=env, capture_output=True, encoding="utf-8"
    )
    assert in_language(code, msg("{name} sits down.", name="Ana")) in done.stdout
    assert ("Tu la verras en anglais" in " ".join(done.stdout.split())) == (code == "fr")


@pytest.mark.parametrize(
    ("method", "path", "code", "message"),
    [
        ("GET", "/api/none", "not_found", "No hay nada en “/api/none”."),
        ("PUT", "/api/games", "method_not_allowed", "“/api/games” admite GET o HEAD, no PUT."),
    ],
)
async def test_a_wrong_address_or_method_is_explained(api, method, path, code, message):
    _, body = await api.call(method, path, **speaking("es"))
    assert body["error"] == {"code": code, "message": message}


@pytest.mark.parametrize(
    ("code", "name", "said"),
    [
        ("en", "The Boiler", "the Boiler"),
        ("en", "Mr Gravy", "Mr Gravy"),
        ("en", "La Belle Dame", "La Belle Dame"),
        ("es", "La Caldera", "la Caldera"),
    ],
)
def test_a_name_in_a_sentence_loses_only_its_articles_capital(code, name, said):
    assert in_sentence(name).render(locale.load(code)) == said
