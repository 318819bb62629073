"""Which card a stand-in draws, and which of the pack's people it plays."""

from collections.abc import Iterator
from random import Random

from dreamtable.core.events import SeatId
from dreamtable.core.topics import clear_of
from dreamtable.games.tears.oracles import APPARITIONS
from dreamtable.games.tears.roles import alone
from dreamtable.games.tears.script import BLANK, Person
from dreamtable.games.tears.state import Scene, TearsSitting, TearsState

_NEVER_MET = -1


def draw_card(state: TearsState, sitting: TearsSitting, seat: SeatId, dice: Random) -> str:
    """A card by chance. A stand-in's is one that will bring somebody new, if any will."""
    cards = [entry.text for entry in state.oracles[APPARITIONS]]
    if seat not in sitting.stand_ins:
        return dice.choice(cards)
    # Alone, one should meet three different cards. Among players, that would leak one.
    others = sitting.stand_ins - {seat} if alone(sitting) else ()
    dealt = {other: card for other, card in state.cards.items() if other in others}

    def staleness(card: str) -> tuple[bool, int, bool]:
        holders = [other for other in dealt if dealt[other] == card]
        to_be_cast = sum(other not in state.visitors for other in holders)
        own = sitting.pack.stand_ins.people.get(card, ())
        free = sorted(_last_met(state, person) for person in _free(state, sitting, own))[
            to_be_cast:
        ]
        return bool(own) and not free, free[0] if free else _NEVER_MET, bool(holders)

    ranked = {card: staleness(card) for card in cards}
    freshest = min(ranked.values())
    return dice.choice([card for card in cards if ranked[card] == freshest])


def cast(state: TearsState, sitting: TearsSitting, seat: SeatId, dice: Random) -> Person | None:
    """Someone to fit a seat's card: unmet, or else met longest ago. None if all are ruled out."""
    script = sitting.pack.stand_ins
    own = script.people.get(state.cards[seat], ())
    for people in (own, script.anyone):
        if free := list(_free(state, sitting, people)):
            longest_ago = min(_last_met(state, person) for person in free)
            return dice.choice([p for p in free if _last_met(state, p) == longest_ago])
    allowed = [p for p in (*own, *script.anyone) if clear_of(p.topics, sitting.ruled_out)]
    return dice.choice(allowed) if allowed else None


def playing(state: TearsState, sitting: TearsSitting, seat: SeatId) -> Person | None:
    """The person whose story this seat is in the middle of."""
    everyone = sitting.pack.stand_ins.cast
    if seat in state.visitors:
        return next((person for person in everyone if person.key == state.visitors[seat].id), None)
    # Only a game stored by the first release has told a story without naming its visitor.
    told = (scene for scene in state.scenes if scene.apparition == seat)
    if seat in state.recast or not any(isinstance(scene.opening, str) for scene in told):
        return None
    return next((person for person in everyone if story(state, seat, person)), None)


def story(state: TearsState, seat: SeatId, person: Person) -> list[Scene]:
    """The scenes that this seat has played as this person."""
    return [scene for scene in state.scenes if scene.apparition == seat and _stars(scene, person)]


def _stars(scene: Scene, person: Person) -> bool:
    if not isinstance(scene.opening, str):
        return scene.visitor == person.key
    # Games stored by the first release hold only the finished words of each opening.
    visits = (person.need, person.solution)
    return any(max(BLANK.split(visit.scene)[::2], key=len) in scene.opening for visit in visits)


def _free(state: TearsState, sitting: TearsSitting, people: tuple[Person, ...]) -> Iterator[Person]:
    for person in people:
        in_this_game = any(_stars(scene, person) for scene in state.scenes)
        if not in_this_game and clear_of(person.topics, sitting.ruled_out):
            yield person


def _last_met(state: TearsState, person: Person) -> int:
    return state.met_before.index(person.key) if person.key in state.met_before else _NEVER_MET
