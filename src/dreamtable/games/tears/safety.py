"""Putting away what the table has taken out of the game, or ruled out."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from dreamtable.core.events import Event, SeatId
from dreamtable.core.memo import once_each, remembered
from dreamtable.core.topics import PackTopics, Topic, clear_of
from dreamtable.games.tears import casting, exchange
from dreamtable.games.tears import events as happened
from dreamtable.games.tears.oracles import APPARITIONS, Oracle
from dreamtable.games.tears.pack import TearsPack
from dreamtable.games.tears.script import tagged_in
from dreamtable.games.tears.state import TearsSitting, TearsState, evolve


@once_each
def _texts(oracle: Oracle) -> frozenset[str]:
    return frozenset(entry.text for entry in oracle)


@remembered
def topics(pack: TearsPack) -> PackTopics:
    """What this pack can leave out, and what it cannot."""
    people = list(pack.stand_ins.cast)
    tagged: Iterator[Topic] = chain(
        *(person.topics or () for person in people),
        *(passage.topics for passage in tagged_in(pack.stand_ins)),
        *pack.entry_topics.values(),
    )
    untagged = any(person.topics is None for person in people)
    return PackTopics(frozenset(tagged), frozenset(pack.topics), untagged)


def taken_out(state: TearsState, seat: SeatId) -> bool:
    """Whether this seat holds a card that is no longer in the game."""
    card = state.cards.get(seat)
    return card is not None and card not in _texts(state.oracles[APPARITIONS])


def avoid_topics(state: TearsState, sitting: TearsSitting, dice: Random) -> list[Event]:
    """Take out the oracle entries that are ruled out, and then whoever cannot stay."""
    events: list[Event] = []
    if state.phase in ("lobby", "ended"):
        return events
    for removal in ruled_out_entries(state, sitting):
        events.append(removal)
        state = evolve(state, removal)
    return [*events, *recast(state, sitting, dice)]


def ruled_out_entries(state: TearsState, sitting: TearsSitting) -> Iterator[Event]:
    """The removal of each entry on a topic that is ruled out. A list keeps its last."""
    for name, oracle in state.oracles.items():
        tags = sitting.pack.entry_topics
        unwanted = [e for e in oracle if not clear_of(tags.get(e.text), sitting.ruled_out)]
        for entry in unwanted[: len(oracle) - 1]:
            yield happened.EntryRemoved(name, entry.value)


def recast(state: TearsState, sitting: TearsSitting, dice: Random) -> Iterator[Event]:
    """Stand-ins who cannot go on as they are draw again. A scene that cannot stand is retold."""
    in_scene = state.scene.apparition if state.phase == "scene" else None
    retell = in_scene in sitting.stand_ins and _opened_on_a_topic(state, sitting)
    for seat in sitting.seats:
        if seat in sitting.stand_ins and _must_go(state, sitting, seat):
            event = happened.Recast(seat, casting.draw_card(state, sitting, seat, dice))
            yield event
            state, retell = evolve(state, event), retell or seat == in_scene
    if retell:
        yield from exchange.open_scene(state, sitting, dice)


def _must_go(state: TearsState, sitting: TearsSitting, seat: SeatId) -> bool:
    if taken_out(state, seat):
        return True
    person = casting.playing(state, sitting, seat) if sitting.ruled_out else None
    return person is not None and not clear_of(person.topics, sitting.ruled_out)


def _opened_on_a_topic(state: TearsState, sitting: TearsSitting) -> bool:
    return bool(sitting.ruled_out) and any(
        passage.text in state.opened_with and not clear_of(passage.topics, sitting.ruled_out)
        for passage in tagged_in(sitting.pack.stand_ins)
    )
