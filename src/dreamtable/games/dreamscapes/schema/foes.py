"""What a pack says about those who live in dreams."""

from typing import Annotated, Literal

from msgspec import Meta

from dreamtable.core.pictures import Picture
from dreamtable.games.dreamscapes.schema.values import (
    Aside,
    Attribute,
    Defence,
    Dice,
    Face,
    HitPoints,
    Id,
    Name,
    Part,
    Tagged,
)

Targets = Literal["highest_rate", "lowest_rate", "highest_hp", "lowest_hp", "attacker", "random"]
Flees = Literal["never", "hurt", "half_hp", "alone"]


class Tier(Part, frozen=True):
    """The numbers that foes of one rank share."""

    name: Name
    hp: HitPoints
    to_hit: Face
    defence: Defence
    damage: Dice
    attacks: Annotated[int, Meta(ge=1, le=6)] = 1


class WayPast(Part, frozen=True, omit_defaults=False):
    """How to get by with no fight, and the attribute that it tests."""

    text: Aside = ""
    attribute: Attribute = "charisma"


class Behaviour(Part, frozen=True, omit_defaults=False):
    """How a foe fights.

    "attacker" targets whoever last attacked it. It flees at its turn: "hurt" once it has lost
    any HP, "half_hp" at half or less, "alone" as the last one standing of several.
    """

    text: Aside = ""
    targets: Targets = "random"
    flees: Flees = "never"


class Foe(Tagged, frozen=True, omit_defaults=False):
    """A foe, or a resident: one that is not `hostile`, and fights only if attacked.

    Players may be shown `name`, `look` and `tell`. The tell hints at the way past.
    """

    name: Name
    tier: Id = "minion"
    look: Aside = ""
    want: Aside = ""
    tell: Aside = ""
    way_past: WayPast = WayPast()
    behaviour: Behaviour = Behaviour()
    hostile: bool = True
    picture: Picture | None = None
