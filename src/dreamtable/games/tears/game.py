"""Tears in Rain, as a table sees it."""

from collections.abc import Sequence
from random import Random

from dreamtable.core.events import Event, SeatId
from dreamtable.core.game import Alone, Game, Stage
from dreamtable.core.memo import remembered
from dreamtable.core.message import msg
from dreamtable.core.offers import Command
from dreamtable.games.tears import (
    narration,
    offers,
    options,
    roles,
    rules,
    safety,
    stand_in,
    state,
    view,
)
from dreamtable.games.tears.candles import MAX_PLAYERS, PLAYERS
from dreamtable.games.tears.events import EVENTS, PlaceTaken
from dreamtable.games.tears.oracles import fresh_oracles, removable
from dreamtable.games.tears.pack import TearsPack
from dreamtable.games.tears.rulebook import rulebook
from dreamtable.games.tears.state import TearsSitting, TearsState
from dreamtable.games.tears.view import TearsPrivate, TearsView


class TearsInRain(Game[TearsPack, TearsState, TearsView, TearsPrivate]):
    """A story game for three, with no GM."""

    id = "tears-in-rain"
    title = "Tears in Rain"
    author = "Alex Mayo"
    blurb = msg(
        "Three players share one dying sleeper, and play the people that sleeper failed. "
        "No GM, no dice, about an hour."
    )
    content_note = msg(
        "This game is about dying, guilt and grief. It can lead to violence, sickness, "
        "abandonment, suicide and harm to children, and one of its prompts swears."
    )
    events = EVENTS
    alone = Alone(moves=("add_stand_in", "start"), remembers=("met",))
    pack_type = TearsPack

    option_fields = staticmethod(options.option_fields)
    rules = staticmethod(rulebook)
    offers = staticmethod(offers.offers)
    evolve = staticmethod(state.evolve)
    narrate = staticmethod(narration.narrate)
    private = staticmethod(view.private)
    describe = staticmethod(view.describe)
    view = staticmethod(view.view)
    waiting_on = staticmethod(roles.waiting_on)
    talk = staticmethod(roles.talk)
    character = staticmethod(roles.character)
    topics = staticmethod(safety.topics)
    avoid_topics = staticmethod(safety.avoid_topics)
    stand_in = staticmethod(stand_in.stand_in)

    def begin(self, pack: TearsPack) -> TearsState:
        return _beginning(pack)

    def stage(self, state: TearsState) -> Stage:
        return state.phase if state.phase in ("lobby", "ended") else "playing"

    def keeps_secret(self, state: TearsState, sitting: TearsSitting, seat: SeatId) -> bool:
        return seat in state.cards and seat not in state.revealed

    def free_seats(self, state: TearsState, sitting: TearsSitting) -> int:
        return MAX_PLAYERS - len(sitting.seats) if state.phase == "lobby" else 0

    def decide(
        self, state: TearsState, sitting: TearsSitting, seat: SeatId, command: Command, dice: Random
    ) -> Sequence[Event]:
        return list(rules.decide(state, sitting, seat, command, dice))

    def stand_ins_wanted(self, sitting: TearsSitting) -> int:
        return max(0, PLAYERS - len(sitting.stand_ins)) if roles.alone(sitting) else 0

    def substitute(
        self, state: TearsState, sitting: TearsSitting, leaving: SeatId, arriving: SeatId | None
    ) -> Sequence[Event]:
        return [PlaceTaken(leaving, arriving)] if arriving and state.phase != "lobby" else []


@remembered
def _beginning(pack: TearsPack) -> TearsState:
    """Tables with one pack share its lists until they strike something off."""
    oracles = fresh_oracles(pack)
    return TearsState(oracles, removable(oracles))


GAME = TearsInRain()
