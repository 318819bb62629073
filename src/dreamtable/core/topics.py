"""Subjects that a table can rule out, and that a pack tags its content with."""

import re
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from dreamtable.core.language import ENGLISH, READER
from dreamtable.core.memo import ByIdentity
from dreamtable.core.message import Text, listed, msg, render

Topic = Literal[
    "death",
    "bereavement",
    "harm-to-children",
    "dementia",
    "illness",
    "pregnancy",
    "suicide",
    "addiction",
    "abuse",
    "abandonment",
    "infidelity",
    "bullying",
    "prejudice",
    "sex",
    "violence",
    "war",
    "imprisonment",
    "accidents",
    "drowning",
    "fire",
    "confinement",
    "gore",
    "insects",
    "harm-to-animals",
    "swearing",
]
"""These names are a stored format. One may be added, but never changed."""

Topics = tuple[Topic, ...]
"""The type of a pack's `topics` key."""


class PackTopics(ByIdentity, frozen=True, gc=False):
    """What a game can promise with one pack.

    It can leave out what is `tagged`, but cannot be played without what is `unavoidable`.
    `untagged` is whether some of the content has never been gone through for topics.
    `in_play` warns, before the tap, what ruling something out does to a game under way.
    """

    tagged: frozenset[Topic] = frozenset()
    unavoidable: frozenset[Topic] = frozenset()
    untagged: bool = False
    in_play: Text = ""


class _About(NamedTuple):
    """`cues` are the words and phrases that mean it, between commas. A `*` is any ending."""

    label: Text
    cues: Text


_TOPICS: dict[Topic, _About] = {
    "death": _About(msg("Dying"), msg("death*, dying, die, dies, dead, heart attack*, cardiac")),
    "bereavement": _About(
        msg("Grief and bereavement"),
        msg(
            "bereave*, grief, griev*, mourn*, funeral*, widow*, death*, dying, died, dead, loss of"
        ),
    ),
    "harm-to-children": _About(
        msg("Harm to children"),
        msg("child*, kid, kids, baby, babies, infant*, minors, toddler*, son, daughter*"),
    ),
    "dementia": _About(
        msg("Dementia and memory loss"),
        msg("dementia, alzheimer*, senil*, memory loss, amnesia, care home*, nursing home*"),
    ),
    "illness": _About(
        msg("Illness and hospitals"),
        msg(
            "ill, illness*, sick*, disease*, cancer*, tumo*, hospital*, hospice*, medical, "
            "surgery, stroke*, terminal, doctor*, needle*, covid, pandemic*"
        ),
    ),
    "pregnancy": _About(
        msg("Pregnancy and its loss"),
        msg("pregnan*, miscarr*, stillb*, abortion*, childbirth, birth, infertil*"),
    ),
    "suicide": _About(
        msg("Suicide and self-harm"), msg("suicid*, self harm*, selfharm*, self injur*, overdos*")
    ),
    "addiction": _About(
        msg("Drink, drugs and addiction"),
        msg("addict*, alcohol*, drink*, drunk*, drug*, overdos*, gambl*, substance*"),
    ),
    "abuse": _About(
        msg("Abuse in the home"),
        msg("abus*, domestic, violent parent*, violent father*, violent partner*, coerc*"),
    ),
    "abandonment": _About(
        msg("Abandonment and estrangement"),
        msg("abandon*, estrange*, neglect*, orphan*, adoption, adopted"),
    ),
    "infidelity": _About(
        msg("Affairs and break-ups"),
        msg("infidel*, affair*, cheat*, adulter*, unfaithful, divorc*, breakup*, break up*"),
    ),
    "bullying": _About(msg("Bullying and humiliation"), msg("bully*, bulli*, humiliat*, harass*")),
    "prejudice": _About(
        msg("Prejudice"),
        msg("prejudic*, racis*, sexis*, homophob*, transphob*, bigot*, discriminat*, slur*"),
    ),
    "sex": _About(msg("Sex and sexual violence"), msg("sex, sexual*, rape*, nudity")),
    "violence": _About(
        msg("Violence"), msg("violen*, murder*, kill*, assault*, gun, guns, shooting*, stabb*")
    ),
    "war": _About(msg("War"), msg("war, wars, warfare, wartime, bomb*, soldier*, military")),
    "imprisonment": _About(
        msg("Prison and interrogation"),
        msg("prison*, imprison*, jail*, interrogat*, tortur*, police, kidnap*"),
    ),
    "accidents": _About(msg("Crashes and accidents"), msg("accident*, crash*, disaster*")),
    "drowning": _About(
        msg("Drowning and deep water"), msg("drown*, water, underwater, flood*, thalassophob*")
    ),
    "fire": _About(
        msg("Fire and burns"), msg("fire, fires, burn, burns, burning, burnt, burned, arson")
    ),
    "confinement": _About(
        msg("Being trapped or suffocating"),
        msg("claustrophob*, trapped, confine*, buried, suffocat*, chok*, tight space*"),
    ),
    "gore": _About(
        msg("Blood and body horror"),
        msg("gore, gory, blood*, body horror, mutilat*, teeth, tooth, dental, dentist*"),
    ),
    "insects": _About(
        msg("Insects and spiders"),
        msg("insect*, spider*, arachn*, bug, bugs, moth, moths, wasp*, bee, bees, maggot*"),
    ),
    "harm-to-animals": _About(
        msg("Harm to animals"), msg("animal*, pet, pets, dog, dogs, cat, cats")
    ),
    "swearing": _About(msg("Swearing"), msg("swear*, profan*, cursing, bad language")),
}


def label_of(topic: Topic) -> Text:
    """A topic's name on a checklist."""
    return _TOPICS[topic].label


def in_order(topics: Collection[str]) -> Topics:
    """These topics, each once, in the checklist's order."""
    return tuple(topic for topic in _TOPICS if topic in topics)


def named(topics: Collection[str]) -> Text:
    """These topics as a list in prose. Their names hold "and", so each is in quotation marks."""
    return listed(msg("“{topic}”", topic=label_of(topic)) for topic in in_order(topics))


def clear_of(topics: Iterable[str] | None, ruled_out: frozenset[str]) -> bool:
    """Whether content with these tags may come up."""
    return not topics or ruled_out.isdisjoint(topics)


def topics_in(line: str) -> Topics:
    """The topics that a typed line or veil names, in English or its writer's language.

    In doubt, it rules out too much.
    """
    words = " ".join(re.findall(r"\w+", line.casefold()))
    languages = {ENGLISH, READER.get()}
    return tuple(
        topic
        for topic, about in _TOPICS.items()
        if any(_mentions(words, render(about.cues, language)) for language in languages)
    )


def _mentions(words: str, cues: str) -> bool:
    patterns = (re.escape(cue.strip()).replace(r"\*", r"\w*") for cue in cues.split(","))
    return re.search(rf"\b(?:{'|'.join(patterns)})\b", words) is not None
