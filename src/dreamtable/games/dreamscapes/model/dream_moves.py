"""The dream's law and its oddities: their numbers, their words, and when they would be of use."""

from dreamtable.core.message import Text, joined, msg
from dreamtable.games.dreamscapes.model.state import Progress, State
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.moves import Effect, Move, Price

LAW_USES = 2
DELAYS_TO_A_TICK = 2
CALMED_BY = 15
MENDED_BY = 4
PRICE_IN_BEATS = 15
PRICE_IN_HP = 3

_EFFECTS: dict[Effect, Text] = {
    "pass": msg("The foes here let the team by."),
    "calm": msg("Everyone's Heart Rate falls by {n}.", n=CALMED_BY),
    "mend": msg("Everyone regains up to {n} HP.", n=MENDED_BY),
    "time": msg("The clock goes back a tick."),
    "clue": msg("A clue from elsewhere comes to light."),
    "scout": msg("You see who and what is waiting in the places ahead."),
    "ward": msg("The next hazard passes the team by."),
    "insight": msg("The next foes give away one idea that would not work on them."),
}
_PRICES: dict[Price | None, Text] = {
    None: "",
    "delay": msg("It costs a delay."),
    "tick": msg("The clock ticks."),
    "beats": msg("It costs whoever does it {n} beats.", n=PRICE_IN_BEATS),
    "harm": msg("It costs whoever does it {n} HP.", n=PRICE_IN_HP),
}


def effect_words(effect: Effect) -> Text:
    """What an effect does."""
    return _EFFECTS[effect]


def terms(effect: Effect, price: Price | None, attribute: str | None) -> Text:
    """All that a move does and costs."""
    roll = msg("It takes a roll of {roll}.", roll=ATTRIBUTES[attribute]) if attribute else None
    return joined(_EFFECTS[effect], roll, _PRICES[price])


def law_of(mission: Mission) -> Move | None:
    """What invoking the law does. A law with no move written is turned against foes."""
    if mission.law_move or not mission.law:
        return mission.law_move
    return Move(mission.title, mission.law, "pass", attribute="willpower")


def tally(marks: frozenset[str], name: str) -> int:
    """How many times a thing that is marked `name:1`, `name:2` and so on has happened."""
    return sum(mark.startswith(f"{name}:") for mark in marks)


def in_hand(marks: frozenset[str], boon: str) -> bool:
    """Whether the team has a ward or an insight that it has not spent."""
    return tally(marks, boon) > tally(marks, f"{boon}_spent")


def ticks_left(progress: Progress) -> float:
    """How many more ticks the dream can take and still go on."""
    return progress.clock_length - progress.clock - 1 if progress.clock_length else float("inf")


def out_of_time(progress: Progress) -> bool:
    """Whether one more delay would end the dream, so that none can be afforded."""
    return ticks_left(progress) < 1 and progress.delays + 1 >= DELAYS_TO_A_TICK


def hidden_clues(state: State) -> list[tuple[str, int]]:
    """The clues elsewhere to questions that are still open, those that take a roll first."""
    assert state.mission and state.progress
    unfound = [
        (clue.attribute is None, id, index)
        for id, secret in state.mission.secrets.items()
        if f"truth:{id}" not in state.marks
        for index, clue in enumerate(secret.clues)
        if f"clue:{id}:{index}" not in state.marks and clue.place != state.progress.place
    ]
    return [(id, index) for _, id, index in sorted(unfound, key=lambda clue: clue[0])]


def of_use(state: State, effect: Effect) -> bool:
    """Whether an effect would do anything now. With foes at hand, only getting by will."""
    if (foes := bool(state.hostiles)) or effect == "pass":
        return foes and effect == "pass"
    progress, team = state.progress, state.team
    assert progress
    match effect:
        case "calm":
            return any(agent.heart_rate > agent.stats.bands.resting for agent in team)
        case "mend":
            return any(agent.hp < agent.stats.max_hp for agent in team)
        case "time":
            return progress.clock > 0
        case "clue":
            return bool(hidden_clues(state))
        case "scout":
            return not all(spot.visited for spot in progress.places)
    return not in_hand(state.marks, effect)
