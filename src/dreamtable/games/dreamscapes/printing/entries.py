"""How the parts of a dream are worded on paper, in a mission or in a table."""

from dreamtable.core.message import Text, joined, listed, msg, plural
from dreamtable.games.dreamscapes.model.dream_moves import terms
from dreamtable.games.dreamscapes.model.foe_rules import rule_words
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES, ROLLS
from dreamtable.games.dreamscapes.printing.cards import Span, aloud, bold, labelled, line
from dreamtable.games.dreamscapes.schema.foes import Flees, Foe, Targets, Tier
from dreamtable.games.dreamscapes.schema.missions import Hazard
from dreamtable.games.dreamscapes.schema.moves import Move, Oddity
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

_TARGETS: dict[Targets, Text] = {
    "highest_rate": msg("Goes for the highest Heart Rate."),
    "lowest_rate": msg("Goes for the lowest Heart Rate."),
    "highest_hp": msg("Goes for the most HP."),
    "lowest_hp": msg("Goes for the fewest HP."),
    "attacker": msg("Goes for its last attacker."),
    "random": msg("Goes for anyone, at random."),
}
_FLEES: dict[Flees, Text] = {
    "never": "",
    "hurt": msg("Flees once hurt."),
    "half_hp": msg("Flees at half HP."),
    "alone": msg("Flees if left alone."),
}


def titled(name: Text) -> Span:
    """A name that opens a paragraph."""
    return bold(msg("{title}.", title=name))


def counted(name: Text, count: int) -> Span:
    """A name, and how many there are."""
    return titled(msg("{foe} × {n}", foe=name, n=count) if count > 1 else name)


def fighting_numbers(tier: Tier) -> Text:
    """All that a fight needs."""
    numbers = msg(
        "{hp} HP, hits on {to_hit}+, Defence {defence}, {damage}.",
        hp=tier.hp,
        to_hit=tier.to_hit,
        defence=tier.defence,
        damage=tier.damage,
    )
    attacks = plural("{n} attack.", "{n} attacks.", tier.attacks)
    return joined(numbers, attacks if tier.attacks > 1 else None)


def handling(pack: DreamscapesPack, foe: Foe, *, fights: bool = True) -> list[Span]:
    """A foe's want, way past and rule, and how it fights."""
    way, how = foe.way_past, foe.behaviour
    past = msg("Way past, {attribute}", attribute=ATTRIBUTES[way.attribute])
    tactics = joined(how.text, _TARGETS[how.targets], _FLEES[how.flees]) if fights else None
    return [
        *labelled(msg("Wants"), foe.want),
        *labelled(past, way.text),
        *line(rule_words(pack, foe.rule) if foe.rule else None),
        *labelled(msg("In a fight"), tactics),
    ]


def hazard_line(pack: DreamscapesPack, hazard: Hazard) -> list[Span]:
    """The hazard, its save, what failing costs, and how it may be met."""
    save, harm = ROLLS[hazard.save], hazard.harm
    condition = hazard.condition and pack.conditions[hazard.condition].name
    if harm and condition:
        stakes = msg(
            "{save}, or lose {harm} HP and become {condition}.",
            save=save,
            harm=harm,
            condition=condition,
        )
    elif harm:
        stakes = msg("{save}, or lose {harm} HP.", save=save, harm=harm)
    else:
        stakes = msg("{save}, or become {condition}.", save=save, condition=condition)
    return line(aloud(hazard.text), bold(stakes), *manners(hazard.careful, hazard.reckless))


def manners(careful: str | None, reckless: str | None) -> list[Span]:
    """What an agent does to roll in each manner."""
    return [
        *labelled(msg("Careful"), careful and msg("{title}.", title=careful)),
        *labelled(msg("Reckless"), reckless and msg("{title}.", title=reckless)),
    ]


def move_line(move: Move) -> list[Span]:
    """A law's move or an oddity: what is done, what is read out, and what comes of it."""
    sign = move.sign if isinstance(move, Oddity) else None
    done = bold(msg("{action}:", action=move.label))
    return line(aloud(sign), done, aloud(move.text), terms(move.effect, move.price, move.attribute))


def names(items: list[str]) -> Text:
    """A list of alternatives, as a sentence."""
    return msg("{title}.", title=listed(items, "or"))
