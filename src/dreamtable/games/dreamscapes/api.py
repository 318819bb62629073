"""What programs and the odds page can ask about Dreamscapes & Deletions."""

from msgspec import Struct

from dreamtable.core.message import msg
from dreamtable.core.questions import Odds, SeatQuestion, SeatReading
from dreamtable.games.dreamscapes.model.checks import D20
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.questions.asking import bands_at, pack_or_builtin
from dreamtable.games.dreamscapes.questions.duels import duel
from dreamtable.games.dreamscapes.questions.hearts import ages, heart
from dreamtable.games.dreamscapes.questions.rolls import defences, roll
from dreamtable.games.dreamscapes.simulation.danger import Danger, danger, fight_in_prospect
from dreamtable.games.dreamscapes.view.campaign import campaign

_TERMS = {
    "age": "The agent's age.",
    "resting": "Resting Heart Rate: 60 or 70 in the built-in pack.",
    "heart_rate": "Heart Rate before rolling.",
    "need": "The save or to-hit number that the d20 must reach.",
    "defence": "The target's Defence, for an attack.",
    "under": "The attribute to roll under, in place of `need`.",
    "manner": "`careful` takes the lower of two d20s, `reckless` the higher; `plain` rolls one.",
    "reroll": "`never`, or reroll `failures` whenever the rules allow.",
    "spare_die": "Table option: the die not kept is `ignored`, or `counts` as beats.",
    "arrest": "Table option: past the maximum there is a `save`, or arrest is `instant`.",
    "agent": "The agent's class.",
    "foe": "A tier, such as `minion` or `boss`, or a foe's id.",
    "hp": "The agent's HP, if not full.",
    "foe_hp": "The foe's HP, if not full.",
}


class DreamscapesChoices(Struct):
    """What the built-in pack allows. Each span is its lowest and highest value."""

    ages: tuple[int, int]
    maximums: dict[int, int]
    resting: tuple[int, ...]
    faces: tuple[int, int]
    classes: dict[str, str]
    tiers: dict[str, str]


class Outlook(Struct):
    """`danger` is null when there is no fight here, and none written for this place."""

    danger: Danger | None


def _choices() -> DreamscapesChoices:
    pack = pack_or_builtin(None)
    return DreamscapesChoices(
        ages=(pack.heart.ages[0], pack.heart.ages[-1]),
        maximums={age: bands_at(pack, age).maximum for age in pack.heart.ages},
        resting=pack.heart.resting,
        faces=(1, D20),
        classes={id: playbook.name for id, playbook in pack.classes.items()},
        tiers={id: tier.name for id, tier in pack.tiers.items()},
    )


def fight_danger(state: State, sitting: DreamSitting) -> Outlook:
    """Simulate this fight for the team as it stands. Only a Dreamscapes GM may ask."""
    return Outlook(danger(state, sitting))


ODDS = Odds((heart, ages, roll, defences, duel), _TERMS, _choices)
SEAT_QUESTIONS = (
    SeatReading("campaign", campaign),
    SeatQuestion(
        "danger",
        fight_danger,
        is_slow=fight_in_prospect,
        may_ask=lambda sitting, seat: seat == gm_of(sitting),
        forbidden=msg("Only the GM of a Dreamscapes table can ask that."),
    ),
)
