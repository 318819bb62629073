"""The rules in words, with the numbers of a pack and a table's options."""

from collections.abc import Mapping

from msgspec.structs import asdict

from dreamtable.core.game import Rule, RuleSection
from dreamtable.core.house_rules import house_sections
from dreamtable.core.message import Text, joined, listed, msg, plural
from dreamtable.games.dreamscapes.model import depths
from dreamtable.games.dreamscapes.model.options import DEFAULTS
from dreamtable.games.dreamscapes.model.recruiting import ATTRIBUTE_DICE
from dreamtable.games.dreamscapes.model.variant import (
    CLUES_TO_A_TRUTH,
    ROUNDS_TO_A_TICK,
    STEPS_TO_A_TICK,
    WATCHING,
)
from dreamtable.games.dreamscapes.model.words import SAVES
from dreamtable.games.dreamscapes.rulebook_choices import choices
from dreamtable.games.dreamscapes.schema.agents import Heart
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack


def _author(text: Text) -> Rule:
    return Rule("author", text)


def _ruling(text: Text) -> Rule:
    return Rule("ruling", text)


def rulebook(pack: DreamscapesPack, options: Mapping[str, str]) -> tuple[RuleSection, ...]:
    """Every rule, marked as the author's, as our ruling or as our variant."""
    return (
        *common_rules(pack, options),
        choices(options),
        _classes(pack),
        *_deeper(pack),
        *house_sections(pack.house_rules),
    )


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
    marks = msg(
        "Your age is {age}. You start at your resting rate, {resting}. Your optimum runs from "
        "age + {base} to {factor} × age + {base}. Your maximum is {maximum} − age.",
        age=heart.age,
        resting=listed(map(str, heart.resting), "or"),
        base=heart.optimum_base,
        factor=heart.optimum_per_year,
        maximum=heart.maximum_base,
    )
    rules = (
        _author(msg("Every time you roll dice, for anything, add the result to your Heart Rate.")),
        _author(marks),
        _ruling(
            msg(
                "Pick either resting rate. The optimum includes both ends and stops at the maximum."
            )
        ),
        _ruling(
            msg(
                "Add the faces of the dice that you keep, never a bonus. Making an agent, a rest, "
                "a crisis save and the GM's dice add nothing."
            )
        ),
    )
    return RuleSection(msg("Heart Rate"), rules)


_ROLLS = RuleSection(
    msg("Rolls"),
    (
        _author(
            msg(
                "Attribute: roll a d20 under Intelligence to make sense of the dream, Willpower to "
                "alter it, or Charisma to deal with its residents."
            )
        ),
        _ruling(
            msg("Each attribute is {dice}, and rolling it exactly succeeds.", dice=ATTRIBUTE_DICE)
        ),
        _author(
            msg(
                "Save: reach your number on a d20, against {saves}.",
                saves=listed(SAVES.values(), "or"),
            )
        ),
        _author(
            msg(
                "Attack: reach your to-hit number on a d20, but stay below the target's Defence, "
                "which negates any roll at or above it. On a hit, roll damage: the target loses "
                "that many HP."
            )
        ),
    ),
)


def _pushing(spare_die: str) -> RuleSection:
    both = spare_die == "counts"
    added = msg("Both dice are added.") if both else msg("Only the die that counts is added.")
    rules = (
        _author(msg("Careful: roll twice and take the lower. Reckless: take the higher.")),
        _ruling(joined(msg("Say which before any d20 roll; the GM may insist on one."), added)),
        _author(
            msg(
                "In your optimum you may ignore a roll and roll again, as often as you like. Every "
                "ignored roll is still added."
            )
        ),
        _ruling(
            msg(
                "What matters is your rate when you made the roll, and that you are not now past "
                "your maximum. Reroll in the same manner; the last roll stands. Damage can be "
                "rerolled too."
            )
        ),
    )
    return RuleSection(msg("Careful, Reckless and rerolls"), rules)


def _crisis(heart: Heart, options: Mapping[str, str]) -> RuleSection:
    crisis = msg("Finish the action. Then your heart stops, with no save, and you are out.")
    if options["arrest"] == "save":
        crisis = msg(
            "Finish the action, then save against Malfunction, {step} harder for each earlier "
            "crisis this mission: plain, with no reroll. Succeed, and drop to your maximum − "
            "{relief}. Fail, and you are out.",
            step=heart.crisis_step,
            relief=heart.crisis_relief,
        )
    rest = msg(
        "The GM may call a rest outside a fight. The clock ticks, and you may keep half of your "
        "beats above resting, rounded down."
    )
    if options["rest"] != "half":
        rest = msg(
            "The GM may call a rest outside a fight. The clock ticks, and you may lower your "
            "Heart Rate by a d20, but not below resting."
        )
    rules = (
        _author(msg("Past your maximum, you risk cardiac arrest.")),
        _ruling(crisis),
        _ruling(rest),
        _ruling(
            msg("Between missions your Heart Rate, HP and uses reset. Survivors take an advance.")
        ),
    )
    return RuleSection(msg("Crisis and rest"), rules)


_FIGHTS = RuleSection(
    msg("Fights"),
    (
        _ruling(
            msg(
                "Each round every agent takes one action, in any order. Then the foes attack, by "
                "the same rule, against your Defence."
            )
        ),
        _ruling(
            msg("At 0 HP you are ejected from the dream, alive. You may eject as an action, too.")
        ),
    ),
)


def _as_written(name: str) -> dict[str, Text]:
    return {
        "security": msg(
            "{name} hits best, is hardest to hit and has much HP. It saves well against hazards "
            "and trauma. Dropping a foe earns it another attack.",
            name=name,
        ),
        "logistics": msg(
            "{name} is poor at hitting, at Defence and in HP. It saves well against hacking and "
            "malfunction, and can contact Control for aid.",
            name=name,
        ),
        "support": msg(
            "{name} hits poorly, with decent Defence and HP. It saves well against trauma and "
            "malfunction, and edits the mission's programming to restore HP and the like.",
            name=name,
        ),
        "surveillance": msg(
            "{name} hits decently, with poor Defence and HP. It saves well against hazards and "
            "glitches, and has abilities that are always on, such as walking through walls.",
            name=name,
        ),
    }


def _deeper(pack: DreamscapesPack) -> list[RuleSection]:
    rules = tuple(Rule("variant", text) for _, text in depths.rules())
    return [RuleSection(msg("Going deeper"), rules)] if pack.tables.deeper.places else []


def _classes(pack: DreamscapesPack) -> RuleSection:
    rules = []
    for id, role in pack.classes.items():
        if written := _as_written(role.name).get(id):
            rules.append(_author(written))
        saves = (
            msg("{save} {need}+", save=SAVES[save], need=need)
            for save, need in asdict(role.saves).items()
        )
        numbers = msg(
            "{name} hits on {to_hit}+ for {damage}, with Defence {defence} and {hp} HP. "
            "It saves on {saves}.",
            name=role.name,
            to_hit=role.to_hit,
            damage=role.damage,
            defence=role.defence,
            hp=role.hp,
            saves=listed(saves, "comma"),
        )
        one, many = role.use_names
        uses = plural(
            "It has {n} {use} a mission.",
            "It has {n} {uses} a mission.",
            role.uses,
            use=one,
            uses=many,
        )
        rules.append(_ruling(joined(numbers, uses if role.uses else None)))
    return RuleSection(msg("Classes"), tuple(rules))


_NO_GM = RuleSection(
    msg("With no GM"),
    tuple(
        Rule("variant", text)
        for text in (
            msg(
                "Each place gives up its hazard, then its foes, then its free clues. A deeper clue "
                "or a resident takes one attribute roll. {clues} clues answer a question.",
                clues=CLUES_TO_A_TRUTH,
            ),
            msg(
                "A quiet place will usually have a distortion, which everyone saves against. "
                "Each new place adds the mission's strain to every heart, up to its maximum."
            ),
            msg("Foes are scaled to the team, and act as written once every agent has acted."),
            msg(
                "To get past foes, pick the idea that suits their want and tell. Everyone rolls, "
                "bar the unnoticed, and most must succeed. If not, or if the idea is wrong, the "
                "foes attack first. An item from Control gets the whole team past."
            ),
            WATCHING,
            msg(
                "The clock ticks when you rest or run, once in {moves} moves, and once in {rounds} "
                "rounds of a fight.",
                moves=STEPS_TO_A_TICK,
                rounds=ROUNDS_TO_A_TICK,
            ),
            msg(
                "Find the target, delete it or spare it, and take the exit before the clock runs "
                "out."
            ),
            msg("For anything else, ask the dream a yes-or-no question. It costs no beats."),
        )
    ),
)
