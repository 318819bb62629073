"""Going deeper: its numbers, and how far down a team is. All of it is our own variant."""

from collections.abc import Iterable

from dreamtable.core.message import Text, joined, msg
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.schema.depths import Gift

DIE = 6
ROWS_TO_A_LEVEL = 2
CALM_UP_TO = 80
BEATS_TO_A_ROW = 20
LEVELS_TO_A_TICK = 3
HAUL_DIE = 12
MOST_HAUL_DICE = 20
TICKS_FOUND = 2
RELIEF = 15
SHALLOWS = 3
"""With no relief, going down never pays. With relief on every level, it is safer than the dream."""

RELIEVED = msg(
    "Down to depth {depth}, taking any find lowers everyone's Heart Rate by {n}.",
    depth=SHALLOWS,
    n=RELIEF,
)

GIFTS: dict[Gift, Text] = {
    "item": msg("One agent carries it. It can be given up to get the team past foes."),
    "calm": msg("Everyone keeps half of their beats above resting."),
    "mend": msg("Everyone regains all their HP."),
    "uses": msg("Everyone regains all their uses."),
    "truth": msg("It answers one of the mission's questions."),
    "time": msg("The clock goes back {n} ticks.", n=TICKS_FOUND),
}


def strangeness(depth: int, rates: Iterable[int]) -> int:
    """What is added to the die for a place, a detail and an event."""
    pulse = max(0, max(rates, default=0) - CALM_UP_TO) // BEATS_TO_A_ROW
    return ROWS_TO_A_LEVEL * (depth - 1) + pulse


def ticks_to_climb(depth: int) -> int:
    """A tick for every few levels, or part of that."""
    return -(-depth // LEVELS_TO_A_TICK)


def haul_dice(depth: int) -> str:
    """What each agent rolls, and adds to their Heart Rate, to be hauled up."""
    return f"{min(depth, MOST_HAUL_DICE)}d{HAUL_DIE}"


def idle_gifts(state: State) -> set[Gift]:
    """Those that would do nothing for the team as it stands."""
    assert state.mission and state.progress
    team = state.team
    wanted: dict[Gift, bool] = {
        "calm": any(agent.heart_rate > CALM_UP_TO for agent in team),
        "mend": any(agent.hp < agent.stats.max_hp for agent in team),
        "uses": any(agent.uses < agent.stats.uses for agent in team),
        "truth": any(f"truth:{id}" not in state.marks for id in state.mission.secrets),
        "time": state.progress.clock > 0,
    }
    return {gift for gift, of_use in wanted.items() if not of_use}


def below(state: State) -> bool:
    """Whether the team is under the mission's map."""
    return bool(state.dive.place)


def rules() -> list[tuple[Text, Text]]:
    """The whole procedure, in steps that each have a heading."""
    down = msg(
        "From any place with no foes, the team may go down a level. The way closes behind them. "
        "Within a mission, each descent takes up where the last left off."
    )
    roll = msg(
        "Roll a d{die} each for place, detail and event. Add {rows} for each level below the "
        "first, and 1 for each full {beats} beats that the fastest heart is over {calm}. Once the "
        "event is dealt with, roll for the find, adding only 1 a level. Off the end of a table, "
        "roll among its last {die}. For a repeat, take the nearest new entry.",
        die=DIE,
        rows=ROWS_TO_A_LEVEL,
        beats=BEATS_TO_A_ROW,
        calm=CALM_UP_TO,
    )
    up = msg(
        "They climb, for a tick in every {levels} levels, rounded up. Or Control hauls them, and "
        "everyone rolls a d{die} for each level, and adds it to their Heart Rate.",
        levels=LEVELS_TO_A_TICK,
        die=HAUL_DIE,
    )
    find = joined(msg("Roll again for one that would do nothing."), RELIEVED)
    return [(msg("Down"), down), (msg("Roll"), roll), (msg("Find"), find), (msg("Back"), up)]
