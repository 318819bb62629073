import re
from random import Random

import pytest

from dreamtable.core.fields import PROSE_LENGTH
from dreamtable.games.tears.voice import framing, reply
from dreamtable.packs import builtin, builtin_names, read_pack

BUILT_IN = pytest.mark.parametrize("name", builtin_names("tears-in-rain"))


def phrases_of(pack):
    return pack.looked_up_by["stand_ins", "phrases"][1]


def play(pack, cards, seed):
    """The card, trigger, key phrase and framing of each scene in a game."""
    dice, scenes = Random(seed), []
    count = 3 * len(cards)
    prompts = zip(
        dice.sample(pack.triggers, count), dice.sample(phrases_of(pack), count), strict=True
    )
    for number, (trigger, phrase) in enumerate(prompts):
        milestone, turn = divmod(number, len(cards))
        earlier = [scene[-1] for scene in scenes]
        text = framing(pack, cards[turn], trigger, phrase, milestone, earlier, dice)
        scenes.append((cards[turn], trigger, phrase, text))
    return scenes


def many_scenes(pack):
    for seed in range(150):
        yield from play(pack, Random(seed).choices(pack.apparitions, k=3), seed)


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
        passages = [f"{v.scene} {v.question}" for person in people for v in person.visits]
        passages += [*script.any_place, *script.any_phrase]
        # A trigger or a key phrase is public and is drawn blind, so "I love you" tells nothing.
        for entry, texts in (script.places | script.phrases).items():
            passages += [text.lower().replace(entry, "") for text in texts]
        assert [p for p in passages if re.search(telling_words(card), p.lower())] == []


@BUILT_IN
def test_a_framing_holds_its_prompts_and_ends_on_a_question(name):
    for card, trigger, phrase, text in many_scenes(builtin(name)):
        assert trigger in text.lower() and phrase in text.lower()
        assert card not in text.lower()
        assert text.endswith("?") and "{" not in text
        assert 60 <= len(text.split()) <= 110, text


@BUILT_IN
@pytest.mark.parametrize("seed", range(10))
def test_each_stand_in_stays_one_person_even_when_they_share_a_card(name, seed):
    pack = builtin(name)
    card = Random(seed).choice(pack.apparitions)
    texts = [scene[-1] for scene in play(pack, [card] * 3, seed)]
    people = (*pack.stand_ins.people[card], *pack.stand_ins.anyone)
    met = [
        next(person for person in people if person.visits[number // 3].scene in text)
        for number, text in enumerate(texts)
    ]
    assert met[:3] == met[3:6] == met[6:]
    assert len(set(met)) == 3


def test_every_entry_of_the_default_pack_has_several_passages_of_its_own():
    pack = builtin("tears-in-rain")
    for (_, table), (_, entries) in pack.looked_up_by.items():
        assert min(len(getattr(pack.stand_ins, table)[entry]) for entry in entries) >= 3


def test_new_entries_are_framed_from_general_passages_with_no_repeat():
    _, pack = read_pack(
        f"triggers = {[f'thing {n}' for n in range(9)]}\napparitions = ['a', 'b', 'c']\n"
        "drop.stand_ins.phrases = true",
        "my.toml",
        "tears-in-rain",
    )
    scenes = play(pack, pack.apparitions, 1)
    assert all(t in text and p in text.lower() for _, t, p, text in scenes)
    assert len({text[:30] for *_, text in scenes}) == 9


def test_a_stand_in_that_takes_over_in_mid_game_begins_at_that_milestone():
    pack = builtin("tears-in-rain")
    card = pack.apparitions[0]
    text = framing(pack, card, "bed", "i heard", 2, ["A player's own words."], Random(1))
    assert any(person.fallout.scene in text for person in pack.stand_ins.people[card])


def test_braces_in_an_entry_stay_text_and_a_phrase_is_capitalised():
    pack = builtin("tears-in-rain")
    text = framing(pack, "x", "{phrase}", "so i'm \\1 {trigger}", 0, [], Random(1))
    assert "“{phrase}”" in text and "“So I'm \\1 {trigger}”" in text


def test_the_longest_framing_fits_its_field():
    passage = "{phrase}" * 4 + "x" * 568
    visit = f"{{scene = '{passage}', question = '{passage}'}}"
    _, pack = read_pack(
        f"[stand_ins]\nany_place = ['{passage}']\nany_phrase = ['{passage}']\n"
        f"anyone = [{{need = {visit}, solution = {visit}, fallout = {visit}}}]",
        "my.toml",
        "tears-in-rain",
    )
    assert 3000 < len(framing(pack, "x", "y", "z" * 80, 0, [], Random(1))) <= PROSE_LENGTH


def test_a_reply_answers_its_milestone():
    pack = builtin("tears-in-rain")
    replies = pack.stand_ins.replies
    for milestone, answers in enumerate((replies.need, replies.solution, replies.fallout)):
        said = {reply(pack, "bed", "i heard", milestone, Random(seed)) for seed in range(30)}
        assert len(said) > 20
        assert all(text.endswith(answers) and "{" not in text for text in said)
