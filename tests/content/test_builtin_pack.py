from typing import get_args

import pytest
from msgspec.structs import asdict

from dreamtable.games.dreamscapes.schema.agents import AbilityEffect
from dreamtable.games.dreamscapes.schema.values import throw_of
from dreamtable.packs import builtin
from tests.support.missions import texts_in

PACK = builtin("dreamscapes")

# The author's words for each class: to-hit, Defence, HP, and the good saves.
WORDS = {
    "security": ("best", "best", "best", {"hazards", "trauma"}),
    "logistics": ("poor", "poor", "poor", {"hacking", "malfunction"}),
    "support": ("poor", "decent", "decent", {"trauma", "malfunction"}),
    "surveillance": ("decent", "poor", "poor", {"hazards", "glitches"}),
}
RANKS = ["poor", "decent", "best"]


@pytest.mark.parametrize(
    ("column", "merit"),
    [(0, lambda c: -c.to_hit), (1, lambda c: -c.defence), (2, lambda c: c.hp)],
    ids=["to-hit", "defence", "hp"],
)
def test_a_better_word_has_a_better_number(column, merit):
    for one, words in WORDS.items():
        for other, others in WORDS.items():
            if RANKS.index(words[column]) > RANKS.index(others[column]):
                assert merit(PACK.classes[one]) > merit(PACK.classes[other]), (one, other)


def test_every_good_save_beats_every_other_save():
    good, rest = [], []
    for id, playbook in PACK.classes.items():
        for save, need in asdict(playbook.saves).items():
            (good if save in WORDS[id][3] else rest).append(need)
    assert len(good) == 8
    assert max(good) < min(rest)


def test_each_class_has_the_authors_ability():
    effects = {id: {a.effect for a in c.abilities.values()} for id, c in PACK.classes.items()}
    assert effects["security"] == {"follow_through"}
    assert effects["logistics"] == {"strike", "item", "answer", "exit"}
    assert effects["support"] == {"heal", "calm", "cure"}
    assert "walk_through_walls" in effects["surveillance"]
    assert set().union(*effects.values()) == set(get_args(AbilityEffect))


def test_agents_are_21_to_36():
    assert PACK.heart.ages == range(21, 37)


@pytest.mark.parametrize("playbook", PACK.classes.values(), ids=list(PACK.classes))
def test_a_class_is_ready_to_play(playbook):
    assert len(playbook.advances) >= 5
    assert playbook.ready_made
    must_pick = any(ability.optional for ability in playbook.abilities.values())
    assert all(bool(agent.ability) == must_pick for agent in playbook.ready_made.values())


def test_an_advance_says_what_it_does():
    for playbook in PACK.classes.values():
        for advance in playbook.advances.values():
            granted = advance.ability and playbook.abilities[advance.ability].name
            assert str(granted or advance.dice or advance.amount) in advance.text
            if advance.dice:
                assert throw_of(advance.dice) > throw_of(playbook.damage)


def test_there_is_enough_of_everything():
    assert len(PACK.foes) >= 18
    assert len(PACK.missions) >= 3
    assert [briefing.stage for briefing in PACK.briefings.values()] == list(range(1, 12))
    for table in ("dreamers", "places", "distortions", "laws", "residents", "targets", "twists"):
        assert len(getattr(PACK.tables, table)) >= 20, table


def test_the_text_is_tidy():
    for text in texts_in(PACK):
        assert text == text.strip() and "  " not in text, text
        assert text.count("“") == text.count("”") and '"' not in text, text
