"""The tables for going deeper. Each runs from the mild to the very strange."""

from typing import Annotated, Literal

from msgspec import Meta, field

from dreamtable.games.dreamscapes.schema.values import Id, Name, Part, Prose, Tagged

Brings = Literal["nothing", "distortion", "friendly", "easier", "harder"]
Gift = Literal["item", "calm", "mend", "truth", "time", "uses"]

_TABLE = Meta(max_length=100)


class DeepPlace(Tagged, frozen=True):
    """`text` is read aloud on arriving."""

    name: Name
    text: Prose


class Detail(Tagged, frozen=True):
    """Something that might be true of any place."""

    text: Prose


class Happening(Tagged, frozen=True):
    """An event. What it `brings` is rolled from the distortions or the residents."""

    text: Prose
    brings: Brings = "nothing"


class Find(Tagged, frozen=True):
    """What the team may take, once the event has been dealt with.

    An "item" is carried, under its `name`. "calm" halves everyone's beats above resting, "mend"
    restores their HP and "uses" their uses. "truth" answers a secret, and "time" takes two ticks
    off the clock.
    """

    name: Name
    text: Prose
    gives: Gift = "item"


class Depths(Part, frozen=True):
    """With no `places`, there is no going deeper."""

    places: Annotated[dict[Id, DeepPlace], _TABLE] = field(default_factory=dict)
    details: Annotated[dict[Id, Detail], _TABLE] = field(default_factory=dict)
    events: Annotated[dict[Id, Happening], _TABLE] = field(default_factory=dict)
    finds: Annotated[dict[Id, Find], _TABLE] = field(default_factory=dict)
