"""The GM's offers about foes: bringing them in, running a fight, and taking them out of it."""

from dreamtable.core.fields import NAME_LENGTH, Choice, Field, boolean, choice, integer, text
from dreamtable.core.memo import remembered
from dreamtable.core.message import msg
from dreamtable.core.offers import Group, Offer, offer
from dreamtable.games.dreamscapes.dreams.topics import allowed
from dreamtable.games.dreamscapes.model.checks import D20, NO_DEFENCE
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import MOST_FOES, State
from dreamtable.games.dreamscapes.model.words import EVERYONE
from dreamtable.games.dreamscapes.offers.parts import Named, dice_field, named, pick
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

_MOST_HP = 200
_NUMBERS = (
    integer("to_hit", msg("To hit"), 1, D20, required=False),
    integer("defence", msg("Defence"), 2, NO_DEFENCE, required=False),
    integer("attacks", msg("Attacks"), 1, 6, required=False),
)
_CORRECTIONS = (
    integer("hp", msg("HP"), 0, _MOST_HP, required=False),
    integer("max_hp", msg("Full HP"), 1, _MOST_HP, required=False),
    *_NUMBERS,
)
_COUNT = integer("count", msg("How many"), 1, MOST_FOES, default=1)
_LEAVING = ("passed", msg("Lets them by")), ("fled", msg("Flees")), ("dropped", msg("Drops"))
_OUTCOMES = (
    Choice("standoff", msg("A stand-off"), msg("The foes stay, and are still hostile.")),
    Choice("truce", msg("A truce"), msg("The foes stay, and fight only if attacked.")),
    Choice("fled", msg("The foes flee")),
    Choice("dropped", msg("The foes are beaten")),
)


def rounds(state: State) -> list[Offer]:
    """Starting a fight, the foes' turn in it, and ending it."""
    if not state.hostiles:
        return []
    due = state.round > 0 and all(agent.acted and not agent.busy for agent in state.team)
    return _rounds(state.round > 0, state.counts.rounds, due)


@remembered
def _rounds(fighting: bool, moment: int, due: bool) -> list[Offer]:
    group: Group = "turn" if due else "game"
    hint = msg("Each acts as written, and then a new round begins.")
    act = offer("foes_act", msg("The foes act"), moment=moment, group=group, hint=hint, place="gm")
    if fighting:
        how = choice("how", msg("How it ends"), _OUTCOMES, default="standoff")
        return [act, offer("end_fight", msg("End the fight"), how, moment=moment, place="gm")]
    label = msg("Start the fight: agents first")
    return [offer("start_fight", label, moment=moment, place="gm"), act]


def foe_tools(state: State, sitting: DreamSitting) -> list[Offer]:
    """Adding foes, and all that can be done to those who are here."""
    offers = _new_foes(sitting.pack, sitting.ruled_out, state.counts.foes)
    if not state.foes:
        return offers
    here = named([foe for foe in state.foes if foe.status != "gone"])
    standing = named([foe for foe in state.foes if foe.status == "standing"])
    targets = named([agent for agent in state.agents if agent.status == "active"])
    return offers + _present(sitting, here, standing, targets, state.counts.foe_attacks)


@remembered
def _new_foes(pack: DreamscapesPack, ruled_out: frozenset[str], moment: int) -> list[Offer]:
    which, invented = _foe_fields(pack, ruled_out)
    offers = [offer("invent_foe", msg("Make up a foe"), *invented, moment=moment, place="gm-foes")]
    if which.choices:
        label = msg("Add from the bestiary")
        offers.insert(0, offer("add_foe", label, which, _COUNT, moment=moment, place="gm-foes"))
    return offers


@remembered
def _foe_fields(
    pack: DreamscapesPack, ruled_out: frozenset[str]
) -> tuple[Field, tuple[Field, ...]]:
    bestiary = (
        Choice(id, foe.name, pack.tiers[foe.tier].name if foe.hostile else msg("Resident"))
        for id, foe in allowed(pack.foes, ruled_out).items()
    )
    tiers = [(id, tier.name) for id, tier in pack.tiers.items()]
    dice = (Choice(die, die) for die in ("d4", "d6", "d8", "d10", "d12", "2d6"))
    return choice("foe", msg("Foe"), bestiary), (
        text("name", msg("Name"), NAME_LENGTH),
        pick("tier", msg("Tier"), tiers, tiers[0][0]),
        boolean("hostile", msg("Hostile"), default=True),
        integer("hp", msg("HP"), 1, _MOST_HP, required=False),
        *_NUMBERS,
        choice("damage", msg("Damage"), dice, required=False),
        _COUNT,
    )


@remembered
def _present(
    sitting: DreamSitting, here: Named, standing: Named, targets: Named, attacks: int
) -> list[Offer]:
    offers = []
    if here:
        which, label = pick("foe", msg("Foe"), here), msg("Correct a foe's numbers")
        offers.append(offer("correct_foe", label, which, *_CORRECTIONS, place="gm"))
    if standing:
        leaving = (
            pick("foe", msg("Foe"), [*standing, (EVERYONE, msg("All of them"))]),
            pick("how", msg("How"), _LEAVING, "passed"),
            boolean("alike", msg("With all the others of its sort")),
        )
        offers.append(offer("dismiss_foe", msg("Take a foe out of it"), *leaving, place="gm"))
    if standing and targets:
        fields = pick("foe", msg("Foe"), standing), pick("target", msg("Target"), targets)
        label, dice = msg("Roll one foe's attack"), dice_field(sitting)
        offers.append(offer("foe_attack", label, *fields, *dice, moment=attacks, place="gm"))
    return offers
