"""What a stand-in says, put together from the pack's script.

A stand-in remembers nothing. It reads the earlier openings to learn what has been used, and whose
story it is in the middle of.
"""

import re
from collections.abc import Sequence
from random import Random

from dreamtable.games.tears.pack import TearsPack
from dreamtable.games.tears.script import BLANK, Person, Script

_LONE_I = re.compile(r"\bi\b(?=['’ ])")
_SENTENCE_START = re.compile(r"(\A|[.?!] )[“\"]?\Z")
_DOUBLED_STOP = re.compile(r"(?<=[.?!…]”)\.")


def framing(
    pack: TearsPack,
    card: str,
    trigger: str,
    key_phrase: str,
    milestone: int,
    earlier: Sequence[str],
    dice: Random,
) -> str:
    """How a stand-in apparition opens a scene: a place, the phrase, a person and a question.

    `milestone` counts from 0. `earlier` holds the openings of the scenes so far, in order.
    """
    script, told = pack.stand_ins, "\n".join(earlier)
    visit = _person(script, card, milestone, told, dice).visits[milestone]
    place = _fresh(script.places.get(trigger, ()), script.any_place, told, dice)
    phrase = _fresh(script.phrases.get(key_phrase, ()), script.any_phrase, told, dice)
    return _filled((place, phrase, visit.scene, visit.question), trigger, key_phrase)


def reply(pack: TearsPack, trigger: str, key_phrase: str, milestone: int, dice: Random) -> str:
    """What a stand-in dreamer says, for the apparition to play against and judge."""
    replies = pack.stand_ins.replies
    answers = (replies.need, replies.solution, replies.fallout)[milestone]
    return _filled((dice.choice(replies.reactions), dice.choice(answers)), trigger, key_phrase)


def _person(script: Script, card: str, milestone: int, told: str, dice: Random) -> Person:
    """The person whose story is due to go on, or else someone new."""
    own = script.people.get(card, ())
    for people in (own, script.anyone):
        # Stand-ins come round in the same order, so of two that share a card the earlier is due.
        due = [person for person in people if _is_due(person, milestone, told)]
        if due:
            return min(due, key=lambda person: _found(person.visits[milestone - 1].scene, told))
        unmet = [p for p in people if all(_found(visit.scene, told) < 0 for visit in p.visits)]
        if unmet:
            return dice.choice(unmet)
    return dice.choice(own or script.anyone)


def _is_due(person: Person, milestone: int, told: str) -> bool:
    if milestone == 0:
        return False
    before, now = person.visits[milestone - 1 : milestone + 1]
    return _found(before.scene, told) >= 0 and _found(now.scene, told) < 0


def _fresh(own: Sequence[str], general: Sequence[str], told: str, dice: Random) -> str:
    """A passage that this game has not heard, if there is one."""
    for passages in (own, general):
        if unheard := [passage for passage in passages if _found(passage, told) < 0]:
            return dice.choice(unheard)
    return dice.choice(own or general)


def _found(passage: str, told: str) -> int:
    """Where a passage was told, going by its longest stretch without a blank; or -1."""
    return told.find(max(BLANK.split(passage)[::2], key=len))


def _filled(passages: Sequence[str], trigger: str, key_phrase: str) -> str:
    words = {"trigger": trigger, "phrase": _capital(_LONE_I.sub("I", key_phrase))}

    def fill(blank: re.Match[str]) -> str:
        begins = _SENTENCE_START.search(blank.string[: blank.start()])
        return _capital(words[blank[1]]) if begins else words[blank[1]]

    return _DOUBLED_STOP.sub("", " ".join(BLANK.sub(fill, passage) for passage in passages))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
