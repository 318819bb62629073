"""What comes back from earlier missions, as a list for the GM to tick off."""

from collections.abc import Iterable, Iterator

from dreamtable.core.message import Text, joined, listed, msg
from dreamtable.games.dreamscapes.printing.cards import Group, Row, Run, aloud, bold, cards, row
from dreamtable.games.dreamscapes.schema.echoes import Echo, Outcome
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.printing.typesetting import Sheet

_OUTCOMES: dict[Outcome, Text] = {
    "deleted": msg("deleted"),
    "spared": msg("spared"),
    "third": msg("the third way"),
    "late": msg("too late"),
}


def echo_sheets(pack: DreamscapesPack, missions: Iterable[Mission]) -> Iterator[Sheet]:
    """Under each mission and place. There is no sheet if nothing comes back."""
    groups = []
    for mission in missions:
        for number, (id, place) in enumerate(mission.places.items(), 1):
            here = (
                x for x in mission.echoes.values() if x.place == id and x.after in pack.missions
            )
            if rows := [_row(pack, mission, echo) for echo in here]:
                groups.append(Group(place.name, rows, mission.title, True, str(number)))
    hint = msg(
        "Tick what came true. If two replace the same place, use the first. Where none did, play "
        "the mission as written."
    )
    if groups:
        yield cards(msg("What comes back"), Run(groups, msg("Season"), hint))


def _row(pack: DreamscapesPack, mission: Mission, echo: Echo) -> Row:
    when, changes = _condition(pack.missions[echo.after], echo), _changes(pack, mission, echo)
    return row(bold(when), *changes, aloud(echo.scene), aloud(echo.text), box=True)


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
