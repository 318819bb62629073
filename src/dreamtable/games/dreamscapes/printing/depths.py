"""Going deeper, on paper. Its rules stand at the head of every side."""

from collections.abc import Iterable, Iterator

from dreamtable.core.message import Text, msg
from dreamtable.games.dreamscapes.model import depths
from dreamtable.games.dreamscapes.printing.cards import Group, Run, Words, aloud, bold, cards, row
from dreamtable.games.dreamscapes.printing.entries import titled
from dreamtable.games.dreamscapes.schema.depths import Brings
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.printing.typesetting import Sheet

_BRINGS: dict[Brings, Text] = {
    "nothing": "",
    "distortion": msg("A distortion."),
    "friendly": msg("A friendly resident."),
    "easier": msg("An easier foe."),
    "harder": msg("A harder foe."),
}


def depth_sheets(pack: DreamscapesPack) -> Iterator[Sheet]:
    """Nothing, for a pack with no places down there."""
    tables = pack.tables.deeper
    if not tables.places:
        return
    where = [
        _table(msg("Place"), ((titled(x.name), aloud(x.text)) for x in tables.places.values())),
        _table(msg("Detail"), ((aloud(x.text),) for x in tables.details.values())),
    ]
    events = ((aloud(x.text), bold(_BRINGS[x.brings])) for x in tables.events.values())
    finds = ((titled(x.name), aloud(x.text), depths.GIFTS[x.gives]) for x in tables.finds.values())
    what = [_table(msg("Event"), events), _table(msg("Find"), finds)]
    runs = (
        Run([group for group in groups if group.rows], msg("Our variant"), facts=_rules())
        for groups in (where, what)
        if any(group.rows for group in groups)
    )
    yield cards(msg("Going deeper"), *runs)


def _table(title: Text, entries: Iterable[tuple[Words, ...]]) -> Group:
    return Group(title, [row(*words, mark=str(n)) for n, words in enumerate(entries, 1)])


def _rules() -> list[tuple[Text, Text]]:
    down = msg(
        "From any place with no foes, the team may go down a level. The way closes behind them. "
        "Within a mission, each descent takes up where the last left off."
    )
    roll = msg(
        "Roll a d{die} each for place, detail and event. Add {rows} for each level below the "
        "first, and 1 for each full {beats} beats that the fastest heart is over {calm}. Once the "
        "event is dealt with, roll for the find, adding only 1 a level. Off the end of a table, "
        "roll among its last {die}. For a repeat, take the nearest new entry.",
        die=depths.DIE,
        rows=depths.ROWS_TO_A_LEVEL,
        beats=depths.BEATS_TO_A_ROW,
        calm=depths.CALM_UP_TO,
    )
    up = msg(
        "They climb, for a tick in every {levels} levels, rounded up. Or Control hauls them, and "
        "everyone rolls a d{die} for each level, and adds it to their Heart Rate.",
        levels=depths.LEVELS_TO_A_TICK,
        die=depths.HAUL_DIE,
    )
    return [(msg("Down"), down), (msg("Roll"), roll), (msg("Back"), up)]
