"""The rules in words, with the numbers of a pack and a table's options."""

from collections.abc import Mapping

from msgspec.structs import asdict

from dreamtable.core.game import Rule, RuleSection
from dreamtable.core.text import counted, listing
from dreamtable.games.dreamscapes.model.options import DEFAULTS
from dreamtable.games.dreamscapes.model.recruiting import ATTRIBUTE_DICE
from dreamtable.games.dreamscapes.model.variant import (
    CLUES_TO_A_TRUTH,
    ROUNDS_TO_A_TICK,
    STEPS_TO_A_TICK,
)
from dreamtable.games.dreamscapes.model.words import SAVES
from dreamtable.games.dreamscapes.schema.agents import Heart
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack


def _author(text: str) -> Rule:
    return Rule("author", text)


def _ruling(text: str) -> Rule:
    return Rule("ruling", text)


def rulebook(pack: DreamscapesPack, options: Mapping[str, str]) -> tuple[RuleSection, ...]:
    """Every rule, marked as the author's, as our ruling or as our variant."""
    return (*common_rules(pack, options), _classes(pack))


def common_rules(pack: DreamscapesPack, options: Mapping[str, str]) -> tuple[RuleSection, ...]:
    """The rules that every class shares."""
    options = {**DEFAULTS, **options}
    sections = (
        _heart_rate(pack.heart),
        _ROLLS,
        _pushing(options["spare_die"]),
        _crisis(pack.heart, options),
        _FIGHTS,
    )
    return (*sections, _NO_GM) if options["gm"] == "none" else sections


def _heart_rate(heart: Heart) -> RuleSection:
    resting, base = listing(map(str, heart.resting), "or"), heart.optimum_base
    rules = (
        _author("Every time you roll dice, for anything, add the result to your Heart Rate."),
        _author(
            f"Your age is {heart.age}. You start at your resting rate, {resting}. Your optimum "
            f"runs from age + {base} to {heart.optimum_per_year} × age + {base}. Your maximum is "
            f"{heart.maximum_base} − age."
        ),
        _ruling(
            "Pick either resting rate. The optimum includes both ends and stops at the maximum."
        ),
        _ruling(
            "Add the faces of the dice that you keep, never a bonus. Making an agent, a rest, a "
            "crisis save and the GM's dice add nothing."
        ),
    )
    return RuleSection("Heart Rate", rules)


_ROLLS = RuleSection(
    "Rolls",
    (
        _author(
            "Attribute: roll a d20 under Intelligence to make sense of the dream, Willpower to "
            "alter it, or Charisma to deal with its residents."
        ),
        _ruling(f"Each attribute is {ATTRIBUTE_DICE}, and rolling it exactly succeeds."),
        _author(f"Save: reach your number on a d20, against {listing(SAVES.values(), 'or')}."),
        _author(
            "Attack: reach your to-hit number on a d20, but stay below the target's Defence, which "
            "negates any roll at or above it. On a hit, roll damage: the target loses that many HP."
        ),
    ),
)


def _pushing(spare_die: str) -> RuleSection:
    added = "Both dice are" if spare_die == "counts" else "Only the die that counts is"
    rules = (
        _author("Careful: roll twice and take the lower. Reckless: take the higher."),
        _ruling(f"Say which before any d20 roll; the GM may insist on one. {added} added."),
        _author(
            "In your optimum you may ignore a roll and roll again, as often as you like. Every "
            "ignored roll is still added."
        ),
        _ruling(
            "What matters is your rate when you made the roll, and that you are not now past your "
            "maximum. Reroll in the same manner; the last roll stands. Damage can be rerolled too."
        ),
    )
    return RuleSection("Careful, Reckless and rerolls", rules)


def _crisis(heart: Heart, options: Mapping[str, str]) -> RuleSection:
    crisis = (
        f"Finish the action, then save against Malfunction, {heart.crisis_step} harder for each "
        f"earlier crisis this mission: plain, with no reroll. Succeed, and drop to your maximum − "
        f"{heart.crisis_relief}. Fail, and you are out."
        if options["arrest"] == "save"
        else "Finish the action. Then your heart stops, with no save, and you are out."
    )
    rest = (
        "keep half of your beats above resting, rounded down"
        if options["rest"] == "half"
        else "lower your Heart Rate by a d20, but not below resting"
    )
    rules = (
        _author("Past your maximum, you risk cardiac arrest."),
        _ruling(crisis),
        _ruling(f"The GM may call a rest outside a fight. The clock ticks, and you may {rest}."),
        _ruling("Between missions your Heart Rate, HP and uses reset. Survivors take an advance."),
    )
    return RuleSection("Crisis and rest", rules)


_FIGHTS = RuleSection(
    "Fights",
    (
        _ruling(
            "Each round every agent takes one action, in any order. Then the foes attack, by the "
            "same rule, against your Defence."
        ),
        _ruling("At 0 HP you are ejected from the dream, alive. You may eject as an action, too."),
    ),
)

_AS_WRITTEN = {
    "security": "hits best, is hardest to hit and has much HP. It saves well against hazards and "
    "trauma. Dropping a foe earns it another attack.",
    "logistics": "is poor at hitting, at Defence and in HP. It saves well against hacking and "
    "malfunction, and can contact Control for aid.",
    "support": "hits poorly, with decent Defence and HP. It saves well against trauma and "
    "malfunction, and edits the mission's programming to restore HP and the like.",
    "surveillance": "hits decently, with poor Defence and HP. It saves well against hazards and "
    "glitches, and has abilities that are always on, such as walking through walls.",
}


def _classes(pack: DreamscapesPack) -> RuleSection:
    rules = []
    for id, role in pack.classes.items():
        if id in _AS_WRITTEN:
            rules.append(_author(f"{role.name} {_AS_WRITTEN[id]}"))
        saves = ", ".join(f"{SAVES[save]} {need}+" for save, need in asdict(role.saves).items())
        uses = f" It has {counted(role.uses, *role.use_names)} a mission." if role.uses else ""
        numbers = (
            f"{role.name} hits on {role.to_hit}+ for {role.damage}, with Defence {role.defence} "
            f"and {role.hp} HP. It saves on {saves}.{uses}"
        )
        rules.append(_ruling(numbers))
    return RuleSection("Classes", tuple(rules))


_NO_GM = RuleSection(
    "With no GM",
    tuple(
        Rule("variant", text)
        for text in (
            "Each place gives up its hazard, then its foes, then its free clues. A deeper clue or "
            f"a resident takes one attribute roll. {CLUES_TO_A_TRUTH} clues answer a question.",
            "A quiet place will usually have a distortion, which everyone saves against.",
            "Foes are scaled to the team, and act as written once every agent has acted.",
            "Before a fight you may try to get past: everyone makes a plain roll, and most must "
            "succeed, or the foes attack first. An unnoticed agent succeeds with no roll, and so "
            "does one who spends an item from Control.",
            f"The clock ticks when you rest or run, once in {STEPS_TO_A_TICK} moves, and once in "
            f"{ROUNDS_TO_A_TICK} rounds of a fight.",
            "Find the target, delete it or spare it, and take the exit before the clock runs out.",
            "For anything else, ask the dream a yes-or-no question. It costs no beats.",
        )
    ),
)
