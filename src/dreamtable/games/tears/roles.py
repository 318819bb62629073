"""Who plays whom, and whose move it is."""

from dreamtable.core.events import SeatId
from dreamtable.core.message import Text, msg
from dreamtable.core.post import Talk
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
            scene = state.scene
            for seat in scene.apparition, scene.crewmember:
                if seat not in sitting.stand_ins:
                    return (seat,)
            return sitting.people or (scene.crewmember,)
        case "candle":
            # A stand-in would put it out before anyone had read the narration.
            reader = state.scene.crewmember
            return sitting.people if reader in sitting.stand_ins else (reader,)
        case "ended":
            return ()


def between_people(state: TearsState, sitting: TearsSitting) -> bool:
    """Whether a scene is under way in which neither part is a stand-in's."""
    return state.phase == "scene" and sitting.stand_ins.isdisjoint(
        (state.scene.apparition, state.scene.crewmember)
    )


def waiting_on(state: TearsState, sitting: TearsSitting) -> tuple[SeatId, ...]:
    """A written opening waits for its answer, though the apparition may end the scene without."""
    if between_people(state, sitting) and state.scene.opening and not state.scene.answer:
        return (state.scene.crewmember,)
    return to_move(state, sitting)


def talk(state: TearsState, sitting: TearsSitting) -> Talk | None:
    """A scene goes back and forth between its two people until the apparition ends it."""
    if not between_people(state, sitting):
        return None
    scene = state.scene
    return Talk(f"{scene.number} {scene.trigger}", (scene.apparition, scene.crewmember))


def character(state: TearsState, sitting: TearsSitting, seat: SeatId) -> Text | None:
    """This seat's part in the scene. An apparition's card stays secret."""
    if state.phase != "scene":
        return None
    if seat == state.scene.crewmember:
        return msg("The {dreamer}", dreamer=sitting.pack.dreamer)
    return msg("The apparition") if seat == state.scene.apparition else None
