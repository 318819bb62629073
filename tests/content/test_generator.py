import re
from random import Random

import pytest
from msgspec.structs import replace

from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.dreams.generator import generate
from dreamtable.packs import builtin
from tests.support.missions import check_playable, texts_in

PACK = builtin("dreamscapes")
TABLES = PACK.tables


@pytest.fixture(scope="module")
def missions():
    return [generate(PACK, Random(seed)) for seed in range(400)]


def with_tables(**tables):
    return replace(PACK, tables=replace(TABLES, **tables))


def test_every_rolled_mission_is_playable(missions):
    for mission in missions:
        check_playable(PACK, mission)


def test_no_blank_is_left_and_sentences_start_with_a_capital(missions):
    for mission in missions:
        for text in texts_in(mission):
            assert "{" not in text
            assert not re.search("“[^”]*“", text), text
            assert " " not in text or not (text[0].islower() or ". the " in text), text


def test_every_entry_turns_up(missions):
    places = [place for mission in missions for place in mission.places.values()]
    assert {m.title for m in missions} == {target.title for target in TABLES.targets.values()}
    assert len({m.dreamer for m in missions}) == len(TABLES.dreamers)
    assert {m.law for m in missions} == set(TABLES.laws)
    assert len({m.secrets["twist"].question for m in missions}) == len(TABLES.twists)
    assert {place.name for place in places} == {each.name for each in TABLES.places.values()}
    assert {place.hazard for place in places} == {None, *TABLES.distortions.values()}
    assert {foe for place in places for foe in place.foes} == set(PACK.foes)


def test_gossip_comes_from_a_resident_who_is_there(missions):
    for mission in missions:
        for secret in mission.secrets.values():
            (gossip,) = (clue for clue in secret.clues if clue.attribute == "charisma")
            (foe,) = (PACK.foes[id] for id in mission.places[gossip.place].foes)
            assert not foe.hostile and gossip.text.startswith(foe.name)


def test_a_seed_gives_its_mission_again(missions):
    assert generate(PACK, Random(7)) == missions[7] != missions[8]


@pytest.mark.parametrize("only", ["gulls", "tea-lady"])
def test_one_resident_is_enough(only):
    mission = generate(with_tables(residents={only: TABLES.residents[only]}), Random(1))
    met = {foe for place in mission.places.values() for foe in place.foes}
    assert met == {TABLES.residents[only].foe}


def test_a_name_is_filled_in_as_typed():
    name = 'Zoë "\\1" O\'Brien'
    dreamer = replace(TABLES.dreamers["pym"], name=name)
    assert name in generate(with_tables(dreamers={"zoe": dreamer}), Random(1)).orders


def test_entries_too_long_to_join_are_refused():
    dreamer = replace(TABLES.dreamers["pym"], text="x" * 2000)
    with pytest.raises(Refusal, match=r"too long.*dreamer"):
        generate(with_tables(dreamers={"pym": dreamer}), Random(1))
