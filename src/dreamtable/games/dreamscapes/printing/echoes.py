"""What comes back from earlier missions, as a list for the GM to tick off."""

from collections.abc import Iterable, Iterator

from dreamtable.core.message import Text, joined, listed, msg
from dreamtable.games.dreamscapes.schema.echoes import Echo, Outcome
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.printing.typesetting import Sheet

_LETTERS_TO_A_SIDE = 7600
_LETTERS_FOR_A_HEADING = 60

_OUTCOMES: dict[Outcome, Text] = {
    "deleted": msg("deleted"),
    "spared": msg("spared"),
    "third": msg("the third way"),
    "late": msg("too late"),
}

Row = dict[str, str]


def echo_sheets(pack: DreamscapesPack, missions: Iterable[Mission]) -> Iterator[Sheet]:
    """As few sides as will hold them. A mission's echoes are split only if they fill a side."""
    sides: list[list[Row]] = [[]]
    for mission in missions:
        order = list(mission.places)
        echoes = sorted(mission.echoes.values(), key=lambda echo: order.index(echo.place))
        rows = [_row(pack, mission, echo) for echo in echoes if echo.after in pack.missions]
        if not _fits(sides[-1] + rows):
            sides.append([])
        for row in rows:
            if not _fits([*sides[-1], row]):
                sides.append([])
            sides[-1].append(row)
    hint = str(msg("Tick what came true. Where nothing did, play the mission as written."))
    for rows in filter(None, sides):
        yield {"kind": "echoes", "name": str(msg("What comes back")), "hint": hint, "rows": rows}


def _fits(rows: list[Row]) -> bool:
    letters = sum(len(row[key]) for row in rows for key in ("when", "change", "scene", "text"))
    return letters + len(rows) * _LETTERS_FOR_A_HEADING <= _LETTERS_TO_A_SIDE


def _row(pack: DreamscapesPack, mission: Mission, echo: Echo) -> Row:
    number = list(mission.places).index(echo.place) + 1
    where = msg("{number}. {place}", number=number, place=mission.places[echo.place].name)
    parts: dict[str, Text] = {
        "mission": mission.title,
        "place": where,
        "when": _condition(pack.missions[echo.after], echo),
        "change": joined(*_changes(pack, mission, echo)),
        "scene": echo.scene or "",
        "text": echo.text,
    }
    return {key: str(joined(words)) for key, words in parts.items()}


def _condition(earlier: Mission, echo: Echo) -> Text:
    terms = [_OUTCOMES[ending] for ending in echo.endings]
    ending = joined(*terms, between=" / ") if terms else None
    place = echo.visited and msg("saw {place}", place=earlier.places[echo.visited].name)
    how = joined(ending, place, between=", ") if ending or place else msg("played")
    return msg("{mission}: {how}.", mission=earlier.title, how=how)


def _changes(pack: DreamscapesPack, mission: Mission, echo: Echo) -> Iterator[Text]:
    if echo.foes:
        foes = (msg("{foe} × {n}", foe=pack.foes[id].name, n=n) for id, n in echo.foes.items())
        yield msg("Foes instead: {foes}.", foes=listed(foes))
    elif echo.foes is not None:
        yield msg("No foes.")
    if echo.links:
        places = listed(mission.places[id].name for id in echo.links)
        yield msg("Also leads to {places}.", places=places)
    if echo.name:
        yield msg("It becomes {place}.", place=echo.name)
    elif echo.scene:
        yield msg("Read this instead.")
