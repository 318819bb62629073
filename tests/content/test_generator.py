import re
from itertools import combinations, permutations
from random import Random

import pytest
from msgspec.structs import replace

from dreamtable.core.language import Phrasebook
from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.dreams.deck import Deck
from dreamtable.games.dreamscapes.dreams.generator import generate, roll_mission
from dreamtable.games.dreamscapes.dreams.topics import allowed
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
    scenes = [*TABLES.places.values(), *(target.lair for target in TABLES.targets.values())]
    scenes += [scene for dreamer in TABLES.dreamers.values() for scene in dreamer.places.values()]
    assert sorted({place.name for place in places}) == sorted(scene.name for scene in scenes)
    signs = {way.sign for mission in missions for _, way in mission.ways()}
    assert signs == {way.sign for way in TABLES.ways.values()}
    assert {place.hazard for place in places} == {None, *TABLES.distortions.values()}
    assert {foe for place in places for foe in place.foes} == {
        each.foe for each in TABLES.residents.values()
    }


def test_gossip_comes_from_a_resident_who_is_there(missions):
    for mission in missions:
        for secret in mission.secrets.values():
            (gossip,) = (clue for clue in secret.clues if clue.attribute == "charisma")
            here = [PACK.foes[id] for id in mission.places[gossip.place].foes]
            speakers = [foe.name for foe in here if not foe.hostile] or ["A passer-by"]
            assert gossip.text.startswith(speakers[0])
            assert len({clue.place for clue in secret.clues}) == 3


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


def shape(mission):
    """The same for two maps only if their links are isomorphic."""
    ids = list(mission.places)
    links = [
        (a, b) for a, b in combinations(range(len(ids)), 2) if ids[b] in mission.neighbours(ids[a])
    ]
    return len(ids), min(
        sum(1 << (8 * min(to[a], to[b]) + max(to[a], to[b])) for a, b in links)
        for to in permutations(range(len(ids)))
    )


def sharing(missions):
    names = [{place.name for place in mission.places.values()} for mission in missions]
    pairs = list(combinations(names, 2))
    return sum(bool(a & b) for a, b in pairs) / len(pairs)


def test_any_forty_have_fifteen_shapes_and_few_places_in_common(missions):
    shapes, dice = [shape(mission) for mission in missions[:100]], Random(1)
    assert min(len(set(dice.sample(shapes, 40))) for _ in range(200)) >= 15
    assert max(sharing(dice.sample(missions, 40)) for _ in range(200)) < 0.3


def test_maps_have_dead_ends_ways_and_rooms_that_only_a_class_can_reach(missions):
    def dead_end(mission):
        off_the_road = set(mission.places) - {mission.start, mission.target.place}
        return any(len(mission.neighbours(id)) == 1 for id in off_the_road)

    locked = [m for m in missions if len(m.distances(by_ways=False)) < len(m.places)]
    assert len(locked) > 40 and sum(map(dead_end, missions)) > 100
    assert sum(bool(mission.ways()) for mission in missions) > 360
    for mission in missions:
        assert {mission.target.place, mission.exit.place} <= set(mission.distances(by_ways=False))


def test_a_dream_has_its_dreamers_places_and_nobody_elses(missions):
    for mission in missions:
        names = {place.name for place in mission.places.values()}
        for dreamer in TABLES.dreamers.values():
            own = {scene.name for scene in dreamer.places.values()}
            assert names & own == (own if dreamer.text in mission.dreamer else set())


def test_every_dream_has_moves_questions_and_a_third_way(missions):
    for mission in missions:
        assert mission.law_move and mission.target.third_way
        assert [each.about for each in mission.target.questions] == [None, "target", "twist"]
        assert any(place.oddity for place in mission.places.values())


@pytest.mark.parametrize("ruled_out", [frozenset(), frozenset({"bereavement", "war", "illness"})])
def test_a_table_meets_no_repeat_until_it_must(ruled_out):
    met, dice, dreams = [], Random(5), []
    for _ in range(20):
        deck = Deck(PACK, dice, ruled_out, met)
        dreams.append(roll_mission(deck))
        met += deck.drawn
    general = {scene.name for scene in allowed(TABLES.places, ruled_out).values()}
    for table, seen in [
        (TABLES.dreamers, [m.dreamer for m in dreams]),
        (TABLES.targets, [m.title for m in dreams]),
        (TABLES.twists, [m.secrets["twist"].question for m in dreams]),
        (TABLES.clocks, [m.clock for m in dreams]),
    ]:
        fresh = seen[: len(allowed(table, ruled_out))]
        assert len(set(fresh)) == len(fresh) > 1
    assert len({m.law for m in dreams}) == 20
    places = [p.name for m in dreams for p in m.places.values() if p.name in general]
    assert len(set(places[: len(general) - 2])) == len(places[: len(general) - 2])
    assert len({shape(mission) for mission in dreams[:10]}) == 10


def test_tables_with_none_of_the_newer_keys_still_roll():
    pack = with_tables(
        dreamers={"pym": replace(TABLES.dreamers["pym"], places={})},
        targets={"tune": replace(TABLES.targets["tune"], lair=None, heading=None)},
        places=dict(list(TABLES.places.items())[:6]),
        ways={},
        law_moves={},
    )
    for seed in range(30):
        mission = generate(pack, Random(seed))
        check_playable(pack, mission)
        assert len(mission.places) == 6 and mission.target.name == "The Tune"


def test_no_way_needs_a_class_that_the_pack_lacks():
    pack = replace(PACK, classes={"support": PACK.classes["support"]})
    needs = {way.needs for n in range(20) for _, way in generate(pack, Random(n)).ways()}
    assert needs == {"support"}


def test_every_passage_of_a_rolled_dream_can_be_translated(missions):
    def shouted(text):
        return re.sub(r"\{\w+\}|[^{]+", lambda m: m[0] if m[0][0] == "{" else m[0].upper(), text)

    book = Phrasebook({text: shouted(text) for text in texts_in((TABLES, PACK.foes))})
    for mission in missions[:20]:
        for text in texts_in(mission):
            assert " " not in text or book.find(text) == text.upper()
