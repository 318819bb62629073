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
    "watching",
    "got_past",
    "stopped",
    "too_few",
    "worked",
    "waited",
    "headlong",
    "forced",
    "foe_rule",
    "warded",
    "ward",
    "insight",
    "time_back",
    "law",
    "law_again",
    "law_holds",
    "oddity",
    "confronted",
    "rescuable",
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

    place: PackText
    found: tuple[PackText, ...] = ()
    danger: bool = False


class Scouted(Event, frozen=True, tag="scouted"):
    undo = Undo.AGREED
    mark: str
    by: Literal["walk_through_walls", "wiretap", "dream"]
    sightings: tuple[Sighting, ...]


class Delayed(Event, frozen=True, tag="delayed"):
    """`delays` is how many there now are. With no `change`, they have just made a tick."""

    delays: int
    change: int = 0


class IdeaFailed(Event, frozen=True, tag="idea_failed"):
    """An idea for getting past a `group` is wrong: it was `tried`, or was seen through."""

    undo = Undo.AGREED
    mark: str
    group: PackText
    idea: PackText
    result: PackText = ""
    tried: bool = True


class IdeaTried(Event, frozen=True, tag="idea_tried"):
    """The team hit on the way past."""

    undo = Undo.AGREED
    idea: PackText


class DreamMoved(Event, frozen=True, tag="dream_moved"):
    """The law or an oddity worked."""

    text: PackText


class TargetAnswered(Event, frozen=True, tag="target_answered"):
    undo = Undo.AGREED
    question: int
    ask: PackText
    answer: PackText


class ThirdWaySeen(Event, frozen=True, tag="third_way_seen"):
    undo = Undo.AGREED
    label: PackText
    text: PackText
