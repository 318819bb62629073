"""The map of a dream: as much as the team has found, or for the GM the whole of it."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from dreamtable.core.memo import remembered
from dreamtable.games.dreamscapes.model.state import Dive, Progress, Spot, State
from dreamtable.games.dreamscapes.model.ways import shut_ways
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.dreamscapes.view.layout import Cell, beside, lay_out

Sign = Literal["target", "exit", "foes", "hazard"]


class Pin(Struct, frozen=True, gc=False):
    """A place. `x` runs from 0 to 4, and `y` down from 0. A `depth` means it is under the dream."""

    id: str
    x: int
    y: int
    signs: tuple[Sign, ...]
    depth: int


class ShutWay(Struct, frozen=True, gc=False):
    """A way from a `place` that `needs` a class. Only the GM is told where it leads `to`."""

    place: str
    needs: str
    to: str


class DreamMap(Struct, frozen=True, gc=False):
    """Places, the `links` between them, and the ways that are still shut."""

    pins: tuple[Pin, ...]
    links: tuple[tuple[str, str], ...]
    ways: tuple[ShutWay, ...]


def known_map(state: State, pack: DreamscapesPack) -> DreamMap:
    """It is laid out by the order of finding alone, so its shape tells nothing of the rest."""
    assert state.mission and state.progress
    return _known_now(pack, state.mission, state.progress, state.marks, state.guarded, state.dive)


def whole_map(state: State, pack: DreamscapesPack) -> DreamMap:
    """The GM's, with what is still waiting in each place."""
    assert state.mission and state.progress
    return _whole_now(pack, state.mission, state.progress, state.marks, state.guarded, state.dive)


@remembered
def _known_now(
    pack: DreamscapesPack,
    mission: Mission,
    progress: Progress,
    marks: frozenset[str],
    guarded: tuple[str, ...],
    dive: Dive,
) -> DreamMap:
    signs: list[tuple[str, Sign]] = [(place, "foes") for place in _held(progress, marks, guarded)]
    if "target" in marks and not progress.fate:
        signs.append((mission.target.place, "target"))
    if f"exit:{mission.exit.place}" in marks:
        signs.append((mission.exit.place, "exit"))
    return _known(pack, mission, progress.places, progress.found_from, dive, tuple(signs))


@remembered
def _whole_now(
    pack: DreamscapesPack,
    mission: Mission,
    progress: Progress,
    marks: frozenset[str],
    guarded: tuple[str, ...],
    dive: Dive,
) -> DreamMap:
    signs: list[tuple[str, Sign]] = [(mission.target.place, "target"), (mission.exit.place, "exit")]
    held = _held(progress, marks, guarded)
    for id, place in mission.places.items():
        hostile = any(pack.foes[kind].hostile for kind in place.foes)
        if id in held or (hostile and f"foes:{id}" not in marks):
            signs.append((id, "foes"))
        if place.hazard and f"hazard:{id}" not in marks:
            signs.append((id, "hazard"))
    return _whole(mission, dive, tuple(signs))


def _held(progress: Progress, marks: frozenset[str], guarded: tuple[str, ...]) -> list[str]:
    """The places where the team left foes standing."""
    # With no GM, a place that the team ran from was entered and never cleared.
    return [*guarded] + [
        spot.id
        for spot in progress.places
        if {f"entered:{spot.id}", f"foes:{spot.id}"} <= marks
        and f"clear:{spot.id}" not in marks
        and spot.id not in (progress.place, *guarded)
    ]


@remembered
def _known(
    pack: DreamscapesPack,
    mission: Mission,
    spots: tuple[Spot, ...],
    found_from: tuple[tuple[str, str], ...],
    dive: Dive,
    signs: tuple[tuple[str, Sign], ...],
) -> DreamMap:
    sources, visited = dict(found_from), [spot.id for spot in spots if spot.visited]
    cells = _cells(tuple((spot.id, (sources[spot.id],)) for spot in spots if spot.id != dive.place))
    ways = (ShutWay(id, way.needs, "") for id in visited for _, way in shut_ways(pack, mission, id))
    pins = _pins(cells, dive, [(id, sign) for id, sign in signs if id in visited])
    return DreamMap(pins, _links(mission, pins, visited), tuple(ways))


@remembered
def _whole(mission: Mission, dive: Dive, signs: tuple[tuple[str, Sign], ...]) -> DreamMap:
    # Shut ways count as links here, so that opening one moves nothing.
    ways = [way for _, way in mission.ways()]
    in_order = (id for id in mission.distances() if id != dive.place)
    pins = _pins(_cells(tuple((id, mission.neighbours(id, ways)) for id in in_order)), dive, signs)
    shut = tuple(ShutWay(id, way.needs, way.to) for id, way in mission.ways())
    return DreamMap(pins, _links(mission, pins, mission.places), shut)


@remembered
def _cells(places: tuple[tuple[str, tuple[str, ...]], ...]) -> Mapping[str, Cell]:
    return lay_out(places)


def _pins(
    cells: Mapping[str, Cell], dive: Dive, signs: Iterable[tuple[str, Sign]]
) -> tuple[Pin, ...]:
    if dive.place:
        cells = {**cells, dive.place: beside(cells, dive.mouth)}
    return tuple(
        Pin(id, *cell, tuple(s for at, s in signs if at == id), dive.depth * (id == dive.place))
        for id, cell in cells.items()
    )


def _links(
    mission: Mission, pins: tuple[Pin, ...], seen: Iterable[str]
) -> tuple[tuple[str, str], ...]:
    """Those with an end in a place that has been `seen`, each from its earlier pin."""
    order = {pin.id: n for n, pin in enumerate(pins)}
    pairs = {
        (min(order[id], order[other]), max(order[id], order[other]))
        for id in seen
        for other in mission.neighbours(id)
        if other in order
    }
    return tuple((pins[a].id, pins[b].id) for a, b in sorted(pairs))
