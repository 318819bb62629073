"""What a pack says about agents: their hearts, classes and conditions."""

from typing import Annotated, Literal

from msgspec import Meta, field

from dreamtable.games.dreamscapes.schema.values import (
    Attribute,
    Beats,
    Defence,
    Dice,
    Face,
    HitPoints,
    Id,
    Lines,
    Name,
    Part,
    PersonName,
    Prose,
    Save,
    check_known,
    throw_of,
)

AbilityEffect = Literal[
    "follow_through",
    "strike",
    "item",
    "answer",
    "exit",
    "heal",
    "calm",
    "cure",
    "walk_through_walls",
    "unnoticed",
    "see_defence",
    "wiretap",
]
SPENDS_A_USE = frozenset({"strike", "item", "answer", "exit", "heal", "calm", "cure"})

AdvanceEffect = Literal["hp", "to_hit", "defence", "save", "attribute", "uses", "damage", "ability"]
ConditionEffect = Literal["none", "careful", "reckless", "no_reroll", "no_rest", "no_abilities"]

Amount = Annotated[int, Meta(ge=0, le=100)]

_ABILITY_NEEDS = {"strike": ("dice",), "heal": ("dice",), "calm": ("amount",)}
_ADVANCE_NEEDS = {
    "save": ("save", "amount"),
    "attribute": ("attribute", "amount"),
    "damage": ("dice",),
    "ability": ("ability",),
}


class Heart(Part, frozen=True):
    """The numbers behind Heart Rate.

    The optimum runs from age + `optimum_base` to `optimum_per_year` × age + `optimum_base`.
    The maximum is `maximum_base` − age. Each earlier crisis makes the save `crisis_step` harder,
    and holding on sets Heart Rate to the maximum − `crisis_relief`.
    """

    age: Dice
    resting: Annotated[tuple[Beats, ...], Meta(min_length=1, max_length=6)]
    optimum_base: Beats
    optimum_per_year: Annotated[int, Meta(ge=1, le=10)]
    maximum_base: Beats
    crisis_step: Annotated[int, Meta(ge=0, le=20)]
    crisis_relief: Beats

    def __post_init__(self) -> None:
        oldest = self.ages[-1]
        maximum = self.maximum_base - oldest
        if maximum < oldest + self.optimum_base or maximum - self.crisis_relief < max(self.resting):
            raise ValueError(
                f"`maximum_base` is too low: at age {oldest} the maximum would be {maximum}. It "
                "must reach the optimum, and be at least `crisis_relief` above `resting`"
            )

    @property
    def ages(self) -> range:
        """Every age that can be rolled."""
        return _totals(self.age)


class Saves(Part, frozen=True):
    """What a d20 must reach, for each save."""

    hazards: Face
    trauma: Face
    glitches: Face
    hacking: Face
    malfunction: Face


class Ability(Part, frozen=True):
    """Something that a class can do. A new agent picks one of those marked `optional`."""

    name: Name
    text: Prose
    effect: AbilityEffect
    dice: Dice | None = None
    amount: Amount = 0
    optional: bool = False

    def __post_init__(self) -> None:
        _check_needs(self, _ABILITY_NEEDS.get(self.effect, ()))


class Advance(Part, frozen=True):
    """A reward for surviving a mission, taken once.

    `amount` is always how much better the agent gets: it is added to HP, an attribute or uses,
    and taken off to-hit, Defence or a save. `dice` replaces the damage die. `ability` grants
    one of the class's optional abilities.
    """

    name: Name
    text: Prose
    effect: AdvanceEffect
    amount: Amount = 0
    save: Save | None = None
    attribute: Attribute | None = None
    dice: Dice | None = None
    ability: Id | None = None

    def __post_init__(self) -> None:
        _check_needs(self, _ADVANCE_NEEDS.get(self.effect, ("amount",)))


class ReadyMade(Part, frozen=True):
    """An agent to pick up and play. `ability` is their pick of the optional abilities."""

    name: PersonName
    text: Prose
    age: Beats
    resting: Beats
    intelligence: Face
    willpower: Face
    charisma: Face
    ability: Id | None = None


class AgentClass(Part, frozen=True):
    """A playbook. Abilities in `SPENDS_A_USE` share `uses` a mission, called `use_names`."""

    name: Name
    role: Prose
    to_hit: Face
    defence: Defence
    hp: HitPoints
    damage: Dice
    saves: Saves
    weapon: Name
    equipment: Lines
    abilities: Annotated[dict[Id, Ability], Meta(max_length=12)]
    advances: Annotated[dict[Id, Advance], Meta(max_length=20)]
    ready_made: Annotated[dict[Id, ReadyMade], Meta(max_length=20)] = field(default_factory=dict)
    uses: Annotated[int, Meta(ge=0, le=20)] = 0
    use_names: tuple[Name, Name] = ("use", "uses")

    def __post_init__(self) -> None:
        optional = [id for id, ability in self.abilities.items() if ability.optional]
        picks = {f"advances.{id}": advance.ability for id, advance in self.advances.items()}
        picks |= {f"ready_made.{id}": agent.ability for id, agent in self.ready_made.items()}
        for key, pick in picks.items():
            if pick is not None:
                check_known(f"{key}.ability", pick, optional, f"optional ability of {self.name}")
        for id, ability in self.abilities.items():
            if ability.effect in SPENDS_A_USE and not self.uses:
                raise ValueError(f"`abilities.{id}` spends a use, but {self.name} has no `uses`")


class Condition(Part, frozen=True):
    """Something wrong with an agent until it is cleared.

    "careful" and "reckless" force that manner on their d20 rolls. "none" is left to the story.
    """

    name: Name
    text: Prose
    effect: ConditionEffect = "none"


def _totals(dice: str) -> range:
    number, sides, bonus = throw_of(dice)
    return range(number + bonus, number * sides + bonus + 1)


def _check_needs(part: Ability | Advance, keys: tuple[str, ...]) -> None:
    for key in keys:
        if not getattr(part, key):
            raise ValueError(f"{part.name} has the effect “{part.effect}”, which needs `{key}`")
