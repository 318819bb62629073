import re
from random import Random

import pytest

from dreamtable.games.tears.script import text_of
from dreamtable.games.tears.speech import excerpt, spoken
from dreamtable.packs import builtin, builtin_names, read_pack
from tests.support.tears import Dream

BUILT_IN = pytest.mark.parametrize("name", builtin_names("tears-in-rain"))


def play(pack, seed):
    """The nine scenes of a game alone."""
    dream, dice = Dream(1, seed, pack, candles="9,18,27").alone(), Random(seed)
    while not dream.view()["ending"]:
        dream.scene(dice.choice(["positive", "neutral"]))
    return dream.view()["scenes"]


def passages_of(person):
    visits = [person.need, person.solution, *(each.fallout for each in person.decisions)]
    for visit in visits:
        yield from (visit.scene, visit.question, *visit.replies.values())
    for each in person.decisions:
        yield from (each.choice, each.reply, each.well, each.badly, each.parting)


def telling_words(card):
    """The stem of each word that sets a card apart, with its endings."""
    words = set(card.split()) - {"the", "one", "you", "to", "on", "most", "wanted"}
    if len(words) > 1:
        return re.escape(card.removeprefix("the one you "))
    return rf"\b{re.sub('(ed|e)$', '', words.pop())}(e|ed|es|s|ing)?\b"


@BUILT_IN
def test_no_passage_holds_the_words_of_a_card_that_it_may_be_told_for(name):
    pack = builtin(name)
    script = pack.stand_ins
    for card in pack.apparitions:
        people = (*script.people[card], *script.anyone)
        passages = [passage for person in people for passage in passages_of(person)]
        passages += map(text_of, (*script.any_place, *script.any_phrase))
        # A trigger or a key phrase is public and is drawn blind, so "I love you" tells nothing.
        for entry, texts in (script.places | script.phrases).items():
            passages += [text_of(text).lower().replace(entry, "") for text in texts]
        assert [p for p in passages if re.search(telling_words(card), p.lower())] == []


@BUILT_IN
def test_an_opening_holds_its_prompts_and_ends_on_a_question(name):
    for seed in range(20):
        for scene in play(builtin(name), seed):
            text = str(scene.opening)
            assert scene.trigger in text.lower() and scene.key_phrase in text.lower()
            assert text.endswith("?") and "{" not in text
            assert 60 <= len(text.split()) <= 140, text


@BUILT_IN
def test_everyone_has_a_reply_to_everything(name):
    people = list(builtin(name).stand_ins.cast)
    assert len({person.id for person in people}) == len(people)
    for person in people:
        assert len(person.need.replies) == 5 and person.called and person.topics is not None
        assert [len(each.fallout.replies) for each in person.decisions] == [5, 5]
        passages = list(passages_of(person))
        assert all(passages) and len(set(passages)) == len(passages), person.id


def test_each_stand_in_stays_one_person_even_when_they_share_a_card():
    _, pack = read_pack("apparitions = ['the one you hurt']", "my.toml", "tears-in-rain")
    for seed in range(5):
        met = [scene.visitor for scene in play(pack, seed)]
        assert met[:3] == met[3:6] == met[6:] and len(set(met)) == 3


def test_every_entry_of_the_default_pack_has_several_passages_of_its_own():
    pack = builtin("tears-in-rain")
    for table in ("places", "phrases", "people"):
        _, entries = pack.looked_up_by["stand_ins", table]
        assert min(len(getattr(pack.stand_ins, table)[entry]) for entry in entries) >= 3


def test_new_entries_are_framed_from_general_passages_with_no_repeat():
    _, pack = read_pack(
        f"triggers = {[f'thing {n}' for n in range(9)]}\napparitions = ['a', 'b', 'c']\n"
        "drop.stand_ins.phrases = true",
        "my.toml",
        "tears-in-rain",
    )
    scenes = play(pack, 1)
    assert all(scene.trigger in str(scene.opening) for scene in scenes)
    assert len({str(scene.opening)[:30] for scene in scenes}) == 9


def test_braces_in_an_entry_stay_text_and_a_phrase_is_capitalised():
    blanks = {"trigger": "{phrase}", "phrase": "so i'm \\1 {trigger}"}
    text = str(spoken(["It says “{trigger}”.", "You hear “{phrase}”."], blanks))
    assert text == "It says “{phrase}”. You hear “So I'm \\1 {trigger}”."


def test_a_long_answer_is_quoted_by_whole_sentences():
    assert excerpt("“I was\nafraid.”") == "I was afraid."
    assert excerpt("I was afraid. " + "And so on " * 40) == "I was afraid."
    assert excerpt("x" * 300) == "x" * 200 + "…"


def test_a_stand_in_dreamer_answers_the_milestone():
    replies, dream = builtin("tears-in-rain").stand_ins.replies, Dream(2)
    dream.do("s1", "add_stand_in")
    dream.started()
    while not dream.view()["ending"]:
        dream.scene("positive")
    answers = [str(scene.answer) for scene in dream.view()["scenes"] if scene.crewmember == "s3"]
    for answer, pool in zip(
        answers, (replies.need, replies.solution, replies.fallout), strict=True
    ):
        assert answer.endswith(pool) and "{" not in answer
