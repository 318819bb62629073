"""Events of a mission that runs itself."""

from typing import Literal

from msgspec import Struct, field

from dreamtable.core.events import Event, Undo
from dreamtable.core.passages import PackText

Remark = Literal[
    "not_found",
    "rebuffed",
    "won_over",
    "hearsay",
    "ran",
    "unnoticed",
    "got_past",
    "stopped",
    "too_few",
]


class Remarked(Event, frozen=True, tag="remarked"):
    """A passing line in the game's own words. `blanks` are names, numbers and the pack's text."""

    remark: Remark
    blanks: dict[str, PackText | int] = field(default_factory=dict)


class WantLearnt(Event, frozen=True, tag="want_learnt"):
    undo = Undo.AGREED
    foe: str
    name: PackText
    want: PackText


class Sighting(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a scout learns of one place: its foes' names or its questions, and any `danger`."""

    place: str
    found: tuple[str, ...] = ()
    danger: bool = False


class Scouted(Event, frozen=True, tag="scouted"):
    undo = Undo.AGREED
    mark: str
    by: Literal["walk_through_walls", "wiretap"]
    sightings: tuple[Sighting, ...]
