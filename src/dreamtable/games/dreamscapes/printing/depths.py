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
        Run([group for group in groups if group.rows], msg("Our variant"), facts=depths.rules())
        for groups in (where, what)
        if any(group.rows for group in groups)
    )
    yield cards(msg("Going deeper"), *runs)


def _table(title: Text, entries: Iterable[tuple[Words, ...]]) -> Group:
    return Group(title, [row(*words, mark=str(n)) for n, words in enumerate(entries, 1)])
