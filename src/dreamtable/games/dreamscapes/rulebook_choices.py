"""Our rules for the dream's own moves, for approaches and for rescues, in words."""

from collections.abc import Mapping

from dreamtable.core.game import Rule, RuleSection
from dreamtable.core.message import msg
from dreamtable.games.dreamscapes.model.approaches import BRUISE
from dreamtable.games.dreamscapes.model.dream_moves import DELAYS_TO_A_TICK, LAW_USES
from dreamtable.games.dreamscapes.model.rescue import BACK_BELOW_MAXIMUM, RESCUER_BEATS
from dreamtable.games.dreamscapes.model.target import FREE_QUESTIONS

_CHOICES = (
    msg(
        "A roll that the dream calls for can be approached three ways, and so can one that the GM "
        "puts a price on. Plain has no price. A manner that is forced on you has none either."
    ),
    msg(
        "On an attribute, Careful costs a delay. Reckless wins a delay back if it succeeds; if it "
        "fails you get what you were after anyway, and lose {dice} HP.",
        dice=BRUISE,
    ),
    msg(
        "On a save, a Careful failure costs a delay and nothing else. A Reckless failure costs "
        "{dice} HP more.",
        dice=BRUISE,
    ),
    msg(
        "{n} delays make a tick. A delay never ends the dream: when it would, there is no time to "
        "be Careful.",
        n=DELAYS_TO_A_TICK,
    ),
    msg(
        "The dream's law can be invoked {n} times a mission, and after the first the clock ticks. "
        "A place's oddity can be tried once. Each says what it does, and what it costs.",
        n=LAW_USES,
    ),
    msg(
        "Each foe has one rule of its own, which you are told on meeting it. A resident's is a "
        "favour, for a team that wins it over."
    ),
    msg(
        "The target answers {n} questions, and each after that ticks the clock. Clues open more "
        "questions, and an answer counts as a clue. Learn enough, and there may be a third way.",
        n=FREE_QUESTIONS,
    ),
)
_RESCUE = msg(
    "Until the team leaves the place, a team-mate may spend an action to bring back an agent who "
    "has failed a crisis save. It costs the rescuer {beats} beats, and the team a delay. The agent "
    "comes round at their maximum − {below}. Nobody comes back twice in one mission.",
    beats=RESCUER_BEATS,
    below=BACK_BELOW_MAXIMUM,
)


def choices(options: Mapping[str, str]) -> RuleSection:
    """What holds with a GM or without. Where arrest is instant, nobody is brought back."""
    texts = _CHOICES if options.get("arrest") == "instant" else (*_CHOICES, _RESCUE)
    return RuleSection(msg("Choices in the dream"), tuple(Rule("ruling", text) for text in texts))
