"""Who plays whom, and whose move it is."""

from dreamtable.core.events import SeatId
from dreamtable.games.tears.candles import PLAYERS
from dreamtable.games.tears.state import TearsSitting, TearsState


def alone(sitting: TearsSitting) -> bool:
    """Whether one person is playing with only stand-ins."""
    return len(sitting.people) == 1 and bool(sitting.stand_ins)


def turns_from(sitting: TearsSitting, first: SeatId) -> tuple[tuple[SeatId, SeatId], ...]:
    """The crewmember and the apparition of each turn in a round."""
    if alone(sitting):
        stand_ins = [seat for seat in sitting.seats if seat in sitting.stand_ins]
        return tuple((sitting.people[0], seat) for seat in stand_ins[:PLAYERS])
    seats, players = sitting.seats, len(sitting.seats)
    beside = 1 if sitting.options["apparition"] == "left" else -1
    across = beside if players % 2 else players // 2
    start = seats.index(first)
    return tuple(
        (seats[at % players], seats[(at + across) % players])
        for at in range(start, start + players)
    )


def holds_a_card(state: TearsState, sitting: TearsSitting, seat: SeatId) -> bool:
    """Whether this seat is ever the apparition."""
    if state.phase == "lobby":
        return not alone(sitting) and seat not in sitting.stand_ins
    return any(apparition == seat for _, apparition in state.turns)


def to_move(state: TearsState, sitting: TearsSitting) -> tuple[SeatId, ...]:
    """The seats that can move the story on."""
    match state.phase:
        case "lobby":
            return (sitting.host,)
        case "framing":
            return (state.scene.apparition,)
        case "scene":
            # A stand-in cannot weigh an effort, so the crewmember weighs their own. A scene
            # between two stand-ins waits for a witness, or nobody would see it.
            pair = (state.scene.apparition, state.scene.crewmember)
            people = tuple(seat for seat in pair if seat not in sitting.stand_ins)
            return people[:1] or sitting.people or pair[1:]
        case "candle":
            # A stand-in would put it out before anyone had read the narration.
            reader = state.scene.crewmember
            return sitting.people if reader in sitting.stand_ins else (reader,)
        case "ended":
            return ()
