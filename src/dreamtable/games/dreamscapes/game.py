"""Dreamscapes & Deletions, as a table sees it."""

from collections.abc import Sequence
from random import Random
from types import MappingProxyType

from dreamtable.core.events import Event, SeatId
from dreamtable.core.fields import Field
from dreamtable.core.game import Alone, Game, Stage
from dreamtable.core.message import msg
from dreamtable.core.offers import Move, Offer
from dreamtable.core.topics import PackTopics
from dreamtable.games.dreamscapes import post, view
from dreamtable.games.dreamscapes.dreams.topics import pack_topics
from dreamtable.games.dreamscapes.model import evolve
from dreamtable.games.dreamscapes.model.events import EVENTS, AgentsHandedOver
from dreamtable.games.dreamscapes.model.options import OPTIONS, DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.queries import room_left
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.narration import journal
from dreamtable.games.dreamscapes.offers import seat as seats
from dreamtable.games.dreamscapes.policies.policy import CAUTIOUS, lore_of
from dreamtable.games.dreamscapes.policies.seat import seat_move
from dreamtable.games.dreamscapes.rulebook import rulebook
from dreamtable.games.dreamscapes.rules import decide, mending, pack_change, safety
from dreamtable.games.dreamscapes.rules.gm import handover
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.dreamscapes.view import DreamscapesPrivate, DreamscapesView


class Dreamscapes(Game[DreamscapesPack, State, DreamscapesView, DreamscapesPrivate]):
    """A dice game for a GM and up to six agents, or for the agents alone."""

    id = "dreamscapes"
    title = "Dreamscapes & Deletions"
    author = "Emmy Allen"
    blurb = msg(
        "Secret agents go into a sleeper's dream to delete something. Every die you roll is added "
        "to your Heart Rate. One to six agents, with a GM or without."
    )
    content_note = msg(
        "This game has heart attacks, violence and tampering with memory. Its missions touch on "
        "dementia, bereavement, illness, suicide, a violent parent and the death of a child."
    )
    spoilers = msg(
        "These pages give away every mission's truths and every briefing. If you will be "
        "playing an agent, leave them to your GM."
    )
    events = EVENTS
    alone = Alone(options={"gm": "none"})
    interlude = msg("Between missions")
    no_gm_options = MappingProxyType({"gm": "none"})
    pack_type = DreamscapesPack

    rules = staticmethod(rulebook)
    offers = staticmethod(seats.offers)
    waiting_on = staticmethod(seats.waiting_on)
    talk = staticmethod(post.talk)
    character = staticmethod(post.character)
    decide = staticmethod(decide.decide)
    evolve = staticmethod(evolve.evolve)
    avoid_topics = staticmethod(safety.avoid_topics)
    check_pack_change = staticmethod(pack_change.check_pack_change)
    with_pack = staticmethod(mending.with_pack)
    replace_gm = staticmethod(handover.replace_gm)
    narrate = staticmethod(journal.narrate)
    private = staticmethod(view.private)
    untouched = staticmethod(view.untouched)
    describe = staticmethod(view.describe)
    view = staticmethod(view.view)

    def option_fields(self, pack: DreamscapesPack) -> tuple[Field, ...]:
        return OPTIONS

    def topics(self, pack: DreamscapesPack) -> PackTopics:
        return pack_topics(pack)

    def begin(self, pack: DreamscapesPack) -> State:
        return State()

    def stage(self, state: State) -> Stage:
        return "playing" if state.playing else "ended" if state.progress else "lobby"

    def free_seats(self, state: State, sitting: DreamSitting) -> int:
        return max(0, room_left(state, sitting))

    def gm(self, state: State, sitting: DreamSitting) -> SeatId | None:
        return gm_of(sitting)

    def keeps_secret(self, state: State, sitting: DreamSitting, seat: SeatId) -> bool:
        return seat == gm_of(sitting)

    def substitute(
        self, state: State, sitting: DreamSitting, leaving: SeatId, arriving: SeatId | None
    ) -> Sequence[Event]:
        shared = (id for id in state.briefed.get(leaving, ()) if id in state.briefed_to_all)
        return [AgentsHandedOver(leaving, arriving, tuple(shared))]

    def stand_in(
        self,
        pack: DreamscapesPack,
        view: DreamscapesView,
        private: DreamscapesPrivate,
        offers: Sequence[Offer],
        dice: Random,
    ) -> Move | None:
        return seat_move(CAUTIOUS, view, private, offers, dice, lore_of(pack))


GAME = Dreamscapes()
