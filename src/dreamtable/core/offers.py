"""Offers say what a seat may do now; a command answers one."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.fields import Field, Value
from dreamtable.core.message import Text
from dreamtable.core.text import Words

Group = Literal["turn", "game", "talk", "safety", "table"]


def key_of(id: str) -> str:
    """An offer's id less its moment."""
    return id.partition(".")[0]


class Offer(Struct, frozen=True, omit_defaults=True, gc=False):
    """Something that one seat may do now.

    `id` is `kind[:subject][.moment]`. The moment changes once what it answers has passed, and
    only then, and is built from nothing that the seat may not know. An offer that is always
    good has no moment. The subject tells apart offers of one kind, such as one for each agent.

    `group` is "turn" for what play is waiting on. An `anonymous` offer is stored with no seat,
    and stays open during a pause. `data` holds figures for a screen, such as odds.

    A `final` offer cannot be taken back, as when a secret is told or something is destroyed.
    Every client asks a person to confirm it before it is sent.

    `place` names the part of the game's screen that shows it; with none it gets a plain button.
    A `bright` offer is the obvious next step, so it is never one that gambles or loses anything.
    """

    id: str
    kind: str
    label: Text
    fields: tuple[Field, ...]
    group: Group = "game"
    hint: Text = ""
    anonymous: bool = False
    data: Any = None
    final: bool = False
    place: str = ""
    bright: bool = False

    @property
    def key(self) -> str:
        """The id less its moment: it names the same button from one moment to the next."""
        return key_of(self.id)

    @property
    def subject(self) -> str:
        """What this offer is about, when a seat may hold several of its kind."""
        return key_of(self.id).partition(":")[2]


def offer(
    kind: str,
    label: Text,
    *fields: Field,
    moment: int | str | None = None,
    subject: str = "",
    group: Group = "game",
    hint: Text = "",
    anonymous: bool = False,
    data: Any = None,
    final: bool = False,
    place: str = "",
    bright: bool = False,
) -> Offer:
    """Make an offer with a well-formed id. `subject` may not hold a full stop."""
    key = f"{kind}:{subject}" if subject else kind
    id = key if moment is None else f"{key}.{moment}"
    return Offer(id, kind, label, fields, group, hint, anonymous, data, final, place, bright)


def at_moment(moment: int | str, *offers: Offer) -> list[Offer]:
    """Offers that were made with no moment, so that they could be kept from one to the next."""
    return [replace(each, id=f"{each.id}.{moment}") for each in offers]


class Command(Struct, frozen=True, gc=False):
    """An answer to an offer. Its values have been checked against the offer's fields."""

    kind: str
    subject: str
    values: Mapping[str, Value]

    def text(self, name: str) -> str:
        """A choice or a text; empty if left out."""
        return str(self.values.get(name, ""))

    def words(self, name: str) -> Words:
        """Prose that its writer may erase; empty if left out."""
        return Words(self.text(name))

    def number(self, name: str) -> int | None:
        """An integer; None if left out."""
        return int(self.values[name]) if name in self.values else None

    def flag(self, name: str) -> bool:
        """A yes or no."""
        return bool(self.values.get(name))


class Move(Struct, frozen=True, gc=False):
    """What a client or a stand-in sends: an offer's id, and values not yet checked."""

    offer: str
    values: dict[str, Any] = {}
