"""The words and numbers of Tears in Rain that a pack may change."""

from collections import Counter
from itertools import chain
from typing import Annotated, ClassVar

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, astuple

from dreamtable.core.house_rules import HouseRules
from dreamtable.core.memo import ByIdentity
from dreamtable.core.passages import PROSE, LanguageCode, Translations
from dreamtable.core.text import listing, quoted
from dreamtable.core.topics import Topics
from dreamtable.games.tears.script import Entry, Script

Oracle = Annotated[tuple[Entry, ...], Meta(min_length=1, max_length=200)]
Prose = Annotated[str, Meta(min_length=1, max_length=2000, extra=PROSE)]
Mark = Annotated[int, Meta(ge=1, le=27)]


class KeyPhrases(Struct, frozen=True, forbid_unknown_fields=True):
    """The four lists of key phrases, from the everyday to the delirious."""

    alpha: Oracle
    beta: Oracle
    gamma: Oracle
    delta: Oracle

    def __post_init__(self) -> None:
        _check_no_repeats(**asdict(self))


class Narrations(Struct, frozen=True, forbid_unknown_fields=True):
    """What is read aloud as each candle goes out, and at each ending."""

    candles: tuple[Prose, Prose, Prose]
    death: Prose
    slumber: Prose


class TearsPack(ByIdentity, Struct, frozen=True, forbid_unknown_fields=True):
    """A setting for Tears in Rain. `dreamer` is its word for the one shared character.

    `topics` are those of the setting itself, and `entry_topics` those of single oracle entries.
    """

    title: Entry
    credit: Prose
    premise: Prose
    dreamer: Entry
    candles: tuple[Mark, Mark, Mark]
    apparitions: Oracle
    triggers: Oracle
    key_phrases: KeyPhrases
    narrations: Narrations
    stand_ins: Script
    topics: Topics = ()
    entry_topics: Annotated[dict[Entry, Topics], Meta(max_length=1200)] = field(
        default_factory=dict
    )
    house_rules: HouseRules = {}
    language: LanguageCode = "en"
    translations: Translations = {}

    basics: ClassVar = (
        "title",
        "credit",
        "premise",
        "dreamer",
        "apparitions",
        "triggers",
        "key_phrases",
        "narrations",
    )
    """The keys that every language translates."""

    def __post_init__(self) -> None:
        _check_no_repeats(apparitions=self.apparitions, triggers=self.triggers)
        first, second, third = self.candles
        # One verdict spends up to three beads, and must not put out two candles.
        if second - first < 3 or third - second < 3:
            raise ValueError("`candles` must each be at least 3 beads after the one before")

    @property
    def looked_up_by(self) -> dict[tuple[str, ...], tuple[str, tuple[str, ...]]]:
        """The tables whose keys are oracle entries: each with its oracle's name and entries."""
        phrases = tuple(chain(*astuple(self.key_phrases)))
        return {
            ("entry_topics",): ("oracles", (*self.apparitions, *self.triggers, *phrases)),
            ("stand_ins", "places"): ("triggers", self.triggers),
            ("stand_ins", "phrases"): ("key phrases", phrases),
            ("stand_ins", "people"): ("apparitions", self.apparitions),
        }


def _check_no_repeats(**oracles: Oracle) -> None:
    faults = []
    for key, entries in oracles.items():
        counts = Counter(entry.casefold() for entry in entries)
        if repeats := [quoted(entry) for entry, count in counts.items() if count > 1]:
            faults.append(f"`{key}` has {listing(repeats)} more than once")
    if faults:
        raise ValueError("\n".join(faults))
