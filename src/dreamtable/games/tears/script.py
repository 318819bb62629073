"""The prose in a pack that stand-ins speak from."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Annotated, Literal
from zlib import crc32

from msgspec import Meta, Struct, field

from dreamtable.core.passages import PROSE
from dreamtable.core.spelling import suggestion
from dreamtable.core.text import quoted
from dreamtable.core.topics import Topics

Stance = Literal["own", "deny", "ask", "promise", "turn_away"]
"""What the dreamer is doing with an answer."""

BLANK = re.compile(r"\{([^{}]*)\}")
MOST_BLANKS = 4
_PROMPTS = ("trigger", "phrase")
_IN_A_SCENE = (*_PROMPTS, "name")

Passage = Annotated[str, Meta(min_length=1, max_length=600, extra=PROSE)]
Entry = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=80,
        pattern=r"\A[^\n]*\Z",
        description="one line of text",
        extra=PROSE,
    ),
]
Id = Annotated[
    str,
    Meta(pattern=r"\A[a-z0-9-]{1,24}\Z", description="up to 24 small letters, digits and hyphens"),
]


class Tagged(Struct, frozen=True, forbid_unknown_fields=True):
    """A passage that touches on something a table may rule out."""

    text: Passage
    topics: Topics


Passages = Annotated[tuple[Passage | Tagged, ...], Meta(min_length=1, max_length=200)]
SparePassages = Annotated[tuple[Passage | Tagged, ...], Meta(max_length=200)]
_BY_ENTRY = Meta(max_length=800)


class Visit(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a person does in one milestone, the question that it leaves, and their replies."""

    scene: Passage
    question: Passage
    replies: dict[Stance, Passage] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _check_blanks(_IN_A_SCENE, scene=[self.scene], question=[self.question])
        _check_blanks(_IN_A_SCENE, replies=self.replies.values())


class Decision(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One way to answer the Solution, and all that follows from it.

    The Fallout has `well` in it if the Solution cost one bead, and `badly` if it cost three.
    """

    choice: Entry
    reply: Passage
    fallout: Visit
    well: Passage | None = None
    badly: Passage | None = None
    parting: Passage | None = None

    def __post_init__(self) -> None:
        _check_blanks(_IN_A_SCENE, reply=[self.reply], well=[self.well], badly=[self.badly])
        _check_blanks(("name",), parting=[self.parting])
        _check_blanks((), choice=[self.choice])


class Person(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Who an apparition turns out to be. Each visit brings them into whatever the place is.

    `called` fills `{name}` until the dreamer names them. `topics` covers their whole story.
    """

    need: Visit
    solution: Visit
    fallout: Visit | None = None
    decisions: Annotated[tuple[Decision, ...], Meta(max_length=4)] = ()
    id: Id | None = None
    called: Entry | None = None
    topics: Topics | None = None

    def __post_init__(self) -> None:
        if len(self.decisions) == 1:
            raise ValueError("`decisions` must hold at least two, or there is nothing to decide")
        if bool(self.decisions) == bool(self.fallout):
            raise ValueError("`fallout` is needed, or else `decisions` that each have their own")

    @property
    def key(self) -> str:
        """What events and a returning player's device know them by. It gives away no card."""
        return self.id or f"{crc32(self.need.scene.encode()):08x}"


People = Annotated[tuple[Person, ...], Meta(min_length=1, max_length=50)]


class Replies(Struct, frozen=True, forbid_unknown_fields=True):
    """A stand-in dreamer says one of the `reactions`, then an answer to the milestone."""

    reactions: Passages
    need: Passages
    solution: Passages
    fallout: Passages

    def __post_init__(self) -> None:
        _check_blanks(_PROMPTS, **{key: getattr(self, key) for key in self.__struct_fields__})


class Listening(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How any apparition shows that it has heard. What is left empty goes unsaid.

    `since` opens the Solution, by what was done in the Need. The replies, `well` and `badly` are
    for people who have none of their own.
    """

    named: SparePassages = ()
    since: dict[Literal[Stance, "any"], Passages] = field(default_factory=dict)
    any_reply: dict[Stance, Passages] = field(default_factory=dict)
    any_last_reply: dict[Stance, Passages] = field(default_factory=dict)
    well: SparePassages = ()
    badly: SparePassages = ()

    def __post_init__(self) -> None:
        _check_blanks(_IN_A_SCENE, named=self.named, well=self.well, badly=self.badly)
        _check_blanks(_IN_A_SCENE, any_reply=chain(*self.any_reply.values()))
        _check_blanks(_IN_A_SCENE, any_last_reply=chain(*self.any_last_reply.values()))
        _check_blanks((*_IN_A_SCENE, "words"), since=chain(*self.since.values()))


class Gathering(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The apparitions at the ending, and what is said as their cards are turned over."""

    death: SparePassages = ()
    slumber: SparePassages = ()
    unfinished: SparePassages = ()
    any_parting: SparePassages = ()
    words: SparePassages = ()
    right: SparePassages = ()
    wrong: SparePassages = ()

    def __post_init__(self) -> None:
        _check_blanks((), death=self.death, slumber=self.slumber)
        _check_blanks(("name",), unfinished=self.unfinished, any_parting=self.any_parting)
        _check_blanks(("name",), right=self.right, wrong=self.wrong)
        _check_blanks(("name", "words"), words=self.words)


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
    any_name: Entry | None = None
    listening: Listening = field(default_factory=Listening)
    gathering: Gathering = field(default_factory=Gathering)

    def __post_init__(self) -> None:
        _check_blanks(_PROMPTS, any_place=self.any_place, any_phrase=self.any_phrase)
        _check_blanks(_PROMPTS, **{f"places.{key}": own for key, own in self.places.items()})
        _check_blanks(_PROMPTS, **{f"phrases.{key}": own for key, own in self.phrases.items()})

    @property
    def cast(self) -> Iterator[Person]:
        """Everyone who could visit."""
        return chain(*self.people.values(), self.anyone)


def text_of(passage: str | Tagged) -> str:
    """A passage's words, with its blanks unfilled."""
    return passage if isinstance(passage, str) else passage.text


def tagged_in(part: object) -> Iterator[Tagged]:
    """Every passage with topics of its own, anywhere in a script."""
    if isinstance(part, Tagged):
        yield part
    elif isinstance(part, Struct) and not isinstance(part, Person):
        yield from tagged_in(tuple(getattr(part, key) for key in part.__struct_fields__))
    elif isinstance(part, Mapping | tuple):
        for inner in part.values() if isinstance(part, Mapping) else part:
            yield from tagged_in(inner)


def _check_blanks(known: tuple[str, ...], /, **lists: Iterable[str | Tagged | None]) -> None:
    for key, passages in lists.items():
        for text in map(text_of, filter(None, passages)):
            blanks = BLANK.findall(text)
            if len(blanks) > MOST_BLANKS:
                raise ValueError(f"`{key}` has more than {MOST_BLANKS} blanks in {quoted(text)}")
            if unknown := next((blank for blank in blanks if blank not in known), None):
                hint = suggestion(unknown, known)
                raise ValueError(
                    f"`{key}` has a blank, {quoted(unknown)}, that nothing fills.{hint}"
                )
            if "" in blanks:
                raise ValueError(f"`{key}` has an empty blank in {quoted(text)}")
