"""Events of abilities and requests to Control."""

from dreamtable.core.events import Event, Undo
from dreamtable.core.passages import PackText
from dreamtable.core.text import Words


class AbilityUsed(Event, frozen=True, tag="ability_used"):
    agent: str
    ability: str
    uses: int
    target: str = ""


class Requested(Event, frozen=True, tag="requested"):
    request: str
    agent: str
    ability: str
    text: Words


class Answered(Event, frozen=True, tag="answered"):
    """Control's reply. `uses` is what the agent has left. An `item` is what they asked for.

    `text` is the GM's, who may erase it. `stock` is the pack's line, used in its place.
    """

    undo = Undo.AGREED
    request: str
    agent: str
    granted: bool
    uses: int
    text: Words
    item: bool = False
    stock: PackText = ""


class ItemUsed(Event, frozen=True, tag="item_used"):
    agent: str


class ItemGiven(Event, frozen=True, tag="item_given"):
    """`item` is its place among the giver's items, since its name is someone's erasable words."""

    agent: str
    item: int
    to: str


class ItemDropped(Event, frozen=True, tag="item_dropped"):
    agent: str
    item: int
