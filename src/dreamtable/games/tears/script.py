"""The prose in a pack that stand-ins speak from."""

import re
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct, field

from dreamtable.core.spelling import suggestion
from dreamtable.core.text import quoted

BLANK = re.compile(r"\{([^{}]*)\}")
BLANKS = ("trigger", "phrase")
# With these two limits, the longest framing still fits the field that it is sent in.
MOST_BLANKS = 4
Passage = Annotated[str, Meta(min_length=1, max_length=600)]

Passages = Annotated[tuple[Passage, ...], Meta(min_length=1, max_length=200)]
Entry = Annotated[
    str, Meta(min_length=1, max_length=80, pattern=r"\A[^\n]*\Z", description="one line of text")
]
_BY_ENTRY = Meta(max_length=800)


class Visit(Struct, frozen=True, forbid_unknown_fields=True):
    """What a person does in one milestone, and the hard question that it leaves."""

    scene: Passage
    question: Passage

    def __post_init__(self) -> None:
        _check_blanks("scene", [self.scene])
        _check_blanks("question", [self.question])


class Person(Struct, frozen=True, forbid_unknown_fields=True):
    """Who an apparition turns out to be. Each visit brings them into whatever the place is."""

    need: Visit
    solution: Visit
    fallout: Visit

    @property
    def visits(self) -> tuple[Visit, Visit, Visit]:
        """One for each milestone, in order."""
        return self.need, self.solution, self.fallout


People = Annotated[tuple[Person, ...], Meta(min_length=1, max_length=50)]


class Replies(Struct, frozen=True, forbid_unknown_fields=True):
    """A stand-in dreamer says one of the `reactions`, then an answer to the milestone."""

    reactions: Passages
    need: Passages
    solution: Passages
    fallout: Passages

    def __post_init__(self) -> None:
        for key in self.__struct_fields__:
            _check_blanks(key, getattr(self, key))


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    """`places` are by trigger, `phrases` by key phrase and `people` by apparition.

    An oracle entry with none of its own gets `any_place`, `any_phrase` or `anyone`.
    """

    any_place: Passages
    any_phrase: Passages
    anyone: People
    replies: Replies
    places: Annotated[dict[Entry, Passages], _BY_ENTRY] = field(default_factory=dict)
    phrases: Annotated[dict[Entry, Passages], _BY_ENTRY] = field(default_factory=dict)
    people: Annotated[dict[Entry, People], _BY_ENTRY] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _check_blanks("any_place", self.any_place)
        _check_blanks("any_phrase", self.any_phrase)
        for trigger, places in self.places.items():
            _check_blanks(f"places.{trigger}", places)
        for phrase, lines in self.phrases.items():
            _check_blanks(f"phrases.{phrase}", lines)


def _check_blanks(key: str, passages: Iterable[str]) -> None:
    for passage in passages:
        blanks = BLANK.findall(passage)
        if len(blanks) > MOST_BLANKS:
            raise ValueError(f"`{key}` has more than {MOST_BLANKS} blanks in {quoted(passage)}")
        for blank in blanks:
            if blank not in BLANKS:
                hint = suggestion(blank, BLANKS)
                raise ValueError(f"`{key}` has a blank, {quoted(blank)}, that nothing fills.{hint}")
