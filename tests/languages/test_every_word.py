"""Games played at random, and read in a made-up language: whatever is still English was missed."""

import re
from random import Random

import pytest
from msgspec import json

from dreamtable import locale
from dreamtable.catalogue import game_named
from dreamtable.core.language import ENGLISH, reading
from dreamtable.core.offers import Move
from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.dreams.generator import generate
from dreamtable.packs import builtin
from dreamtable.protocol.messages import encode
from dreamtable.store.codec import Codec
from dreamtable.table.engine import Engine
from dreamtable.table.position import Record
from scripts import catalogues
from tests.support import made_up

NAMES = ("Аня", "Боря", "Света")
TABLES = {
    "tears": ("tears-in-rain", "tears-in-rain", {}, 3),
    "tears alone": ("tears-in-rain", "tears-in-rain", {}, 1),
    "afterdamp alone": ("tears-in-rain", "afterdamp", {}, 1),
    "a GM": ("dreamscapes", "dreamscapes", {}, 3),
    "no GM": ("dreamscapes", "dreamscapes", {"gm": "none"}, 2),
}
READ = {"label", "hint", "text", "title", "name", "caption", "warning"}
NEVER_CHANGE = {"id", "kind", "value", "default", "type", "group", "place", "seat"}
NAMED = re.compile(r"\(\w+\)|`\w+`|“\w+”")
"""A refusal may give the name that programs know a field or a value by."""
RARE = {"pause", "rule_out", "set_boundary", "abandon", "end_mission", "eject", "erase_words"}


def answers(offer, chance):
    values = {}
    for field in offer.fields:
        if field.type == "choice" and field.choices:
            values[field.name] = chance.choice(field.choices).value
        elif field.type == "integer" and field.required:
            values[field.name] = chance.randint(field.min, field.max)
        elif field.type == "text" and field.name != "dice":
            values[field.name] = f"слово {chance.randrange(1000)}"
    return values


def played(which, seed, moves=260):
    """Yields the table after each move, with the move's record or its refusal."""
    game, pack, options, people = TABLES[which]
    table, chance = Engine(game_named(game), builtin(pack)), Random(seed)

    def adopted(advance):
        table.adopt(advance)
        return table, advance.record

    yield adopted(table.open(NAMES[0], options))
    for name in NAMES[1:people]:
        yield adopted(table.join(name))
    for _ in range(moves):
        if advance := table.stand_in_move(chance):
            yield adopted(advance)
            continue
        members = table.membership.members
        offers = [(seat, each) for seat in members for each in table.views.of(seat).offers]
        seat, offer = chance.choices(offers, [weight(each, people) for _, each in offers])[0]
        try:
            yield adopted(table.move(seat, Move(offer.id, answers(offer, chance)), chance))
        except Refusal as refusal:
            yield table, refusal


def weight(offer, people):
    if offer.kind == "resume" or (offer.kind == "add_stand_in" and people == 1):
        return 5
    if offer.kind in RARE or offer.group == "table":
        return 0.02
    return 6 if offer.group == "turn" else 1


def strings(value, path=()):
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from strings(each, (*path, key))


def read(value, language):
    with reading(language):
        return dict(strings(json.decode(encode(value))))


def missed(value):
    """Wording that is still English, and names for programs that have changed."""
    english, other = read(value, ENGLISH), read(value, made_up.language())
    for path, text in other.items():
        where = ".".join(key for key in path if isinstance(key, str))
        if path[-1] in NEVER_CHANGE or (path[-3:-2] == ("fields",) and path[-1] == "name"):
            if text != english.get(path, text) and "fields" in path:
                yield f"{where} changed from {english[path]!r}"
        elif (path[-1] in READ or " " in text) and made_up.english_in(NAMED.sub("", text)):
            yield f"{where}: {made_up.english_in(NAMED.sub('', text))[:6]}"


def shown(table):
    seats = table.membership.members
    return [{"view": table.views.view(s), "offers": table.views.of(s).offers} for s in seats]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("which", TABLES)
def test_a_reader_meets_no_english_live_or_after_a_restart(which, seed):
    records, found = [], set()
    for n, (table, outcome) in enumerate(played(which, seed)):
        if isinstance(outcome, Refusal):
            found.update(missed({"refusal": {"text": outcome.text}}))
        else:
            records.append(outcome)
            if n % 4 == 0:
                found.update(missed(shown(table)))
    assert table.views.table.stage != "lobby"
    codec, again = Codec(table.game), Engine(table.game, table.membership.sitting.pack)
    for record in records:
        again.replay(Record(record.seat, codec.decode(*codec.encode(record.events))))
    for each in (table, again):
        journals = [each.journal.whole(seat) for seat in each.membership.members]
        lines = [{line.kind: line} for journal in journals for line in journal]
        sitting = each.membership.sitting
        rules = each.game.rules(sitting.pack, sitting.options)
        found.update(missed({"journal": lines, "rules": rules, "now": shown(each)}))
    assert not found, "\n".join(sorted(found))


def test_rolled_dreams_are_whole_in_spanish():
    """Their sentences are put together from several passages, and stored in English."""
    pack, spanish = builtin("dreamscapes"), locale.load("es")
    for seed in range(60):
        rolled = [text for _, text in catalogues.passages(generate(pack, Random(seed)))]
        said = [spanish.passages.find(text) or f"the untranslated {text}" for text in rolled]
        assert said and not [text for text in said if re.search(r"\b(the|you|of)\b", text)]
