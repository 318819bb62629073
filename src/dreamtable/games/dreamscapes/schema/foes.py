"""What a pack says about those who live in dreams."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from dreamtable.core.pictures import Picture
from dreamtable.games.dreamscapes.schema.moves import Effect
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
    Prose,
    Tagged,
)

Attacks = Annotated[int, Meta(ge=1, le=6)]
Targets = Literal["highest_rate", "lowest_rate", "highest_hp", "lowest_hp", "attacker", "random"]
Flees = Literal["never", "hurt", "half_hp", "alone"]
RuleKind = Literal[
    "feeds",
    "seen_in_optimum",
    "second_thoughts",
    "armoured",
    "shrugs",
    "guards",
    "punishes_reckless",
    "startles",
    "lulls",
    "inflicts",
    "mirrors",
    "scolds",
    "probes",
    "rises",
    "swarms",
    "keeps_time",
    "ignores_the_still",
    "dread",
    "hastens",
    "gives",
]


class Tier(Part, frozen=True):
    """The numbers that foes of one rank share."""

    name: Name
    hp: HitPoints
    to_hit: Face
    defence: Defence
    damage: Dice
    attacks: Attacks = 1


class WayPast(Part, frozen=True, omit_defaults=False):
    """How to get by with no fight, and the attribute that it tests."""

    text: Aside = ""
    attribute: Attribute = "charisma"


class Blunder(Part, frozen=True):
    """An idea for getting past that is offered beside the true one, and fails.

    A good one suits the foe's look, but not its want and tell. `result` is read aloud.
    """

    text: Prose
    attribute: Attribute = "charisma"
    result: Aside = ""


class FoeRule(Part, frozen=True):
    """A foe's one rule of its own, which players are told. `name` is what it is called.

    Some kinds have an `amount`. "inflicts" needs a `condition`, and "gives", which is for a
    resident who is won over, needs an `effect`. docs/missions.md says what each kind does.
    """

    name: Name
    kind: RuleKind
    amount: Annotated[int, Meta(ge=1, le=40)] = 2
    condition: Id | None = None
    effect: Effect | None = None

    def __post_init__(self) -> None:
        if self.kind == "inflicts" and self.condition is None:
            raise ValueError("a rule that `inflicts` needs a `condition`")
        if self.kind == "gives" and self.effect in (None, "pass"):
            raise ValueError("a rule that `gives` needs an `effect`, other than pass")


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

    Players may be shown `name`, `look` and `tell`. The tell hints at the way past. With no GM
    they are shown a foe's `want` too, and pick the way past from among its `blunders`; a foe with
    none borrows other foes' ways. Any of `hp` to `attacks` takes the place of its tier's.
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
    blunders: Annotated[tuple[Blunder, ...], Meta(max_length=4)] = ()
    rule: FoeRule | None = None
    hp: HitPoints | None = None
    to_hit: Face | None = None
    defence: Defence | None = None
    damage: Dice | None = None
    attacks: Attacks | None = None

    def numbers(self, tiers: Mapping[str, Tier]) -> Tier:
        """Its tier, with any numbers of its own."""
        names = ("hp", "to_hit", "defence", "damage", "attacks")
        own = {name: value for name in names if (value := getattr(self, name))}
        return replace(tiers[self.tier], **own)
