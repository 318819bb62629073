"""What one seat sees besides."""

from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.memo import remembered
from dreamtable.core.message import Text
from dreamtable.core.pictures import Picture
from dreamtable.games.dreamscapes.model.notebook import BLANK
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.orders import ASK
from dreamtable.games.dreamscapes.model.queries import known_defences
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.offers.abilities import reasons
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.dreamscapes.view.gm import Screen, screen


class Handout(Struct, frozen=True, gc=False):
    """A briefing as a player gets it."""

    id: str
    title: str
    stamp: str
    text: str
    picture: Picture | None = None


class DreamscapesPrivate(Struct, frozen=True, gc=False):
    """What one seat sees. `defences` are the foes' that one of its agents can see.

    `idle` says why an ability is not on offer, by the subject that its offer would have.
    `notes` are a player's own, and `note_numbers` go with them. The GM's are in the `screen`.
    """

    agents: tuple[str, ...]
    standing_orders: str
    briefings: tuple[Handout, ...]
    defences: dict[str, int]
    screen: Screen | None
    idle: dict[str, Text] = {}
    notes: tuple[str, ...] = ()
    note_numbers: tuple[int, ...] = ()


def private(state: State, sitting: DreamSitting, seat: SeatId) -> DreamscapesPrivate:
    """A seat's own view."""
    pack, ids = sitting.pack, []
    defences: dict[str, int] = {}
    idle: dict[str, Text] = {}
    for agent in state.agents:
        if agent.seat == seat:
            ids.append(agent.id)
            if state.playing and agent.in_dream:
                idle |= reasons(state, sitting, agent)
            if state.threats and agent.in_dream:
                defences |= known_defences(state, pack, agent)
    notebook = BLANK if seat == gm_of(sitting) else state.notebooks.get(seat, BLANK)
    read = state.briefed.get(seat)
    return DreamscapesPrivate(
        tuple(ids),
        state.standing_orders.get(seat, ASK),
        handouts(pack, read) if read else (),
        defences,
        screen(state, sitting) if seat == gm_of(sitting) else None,
        idle,
        notebook.texts,
        notebook.numbers,
    )


@remembered
def handouts(pack: DreamscapesPack, ids: tuple[str, ...]) -> tuple[Handout, ...]:
    """These briefings, as a player gets them."""
    briefings = ((id, pack.briefings[id]) for id in ids)
    return tuple(Handout(id, b.title, b.stamp, b.text, b.picture) for id, b in briefings)
