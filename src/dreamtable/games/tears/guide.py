"""Tells each player, at each moment, who they are and what to do."""

from typing import Literal

from dreamtable.core.events import SeatId
from dreamtable.games.tears.roles import to_move
from dreamtable.games.tears.state import TearsSitting, TearsState

Role = Literal["crewmember", "apparition", "witness"]

AIMS = (
    "work out who the apparition is, and what it needs",
    "decide how to meet the apparition's need",
    "live with what came of it",
)


def role_of(state: TearsState, seat: SeatId) -> Role | None:
    """This seat's part in the scene, while there is one."""
    if state.phase in ("lobby", "ended"):
        return None
    if seat == state.scene.crewmember:
        return "crewmember"
    return "apparition" if seat == state.scene.apparition else "witness"


def guide(state: TearsState, sitting: TearsSitting, seat: SeatId) -> str:
    """A sentence or two for someone who has never played."""
    match state.phase:
        case "lobby":
            return "Nothing to learn first: this line will always say what to do next."
        case "framing":
            return _framing(state, sitting, seat)
        case "scene":
            return _playing(state, sitting, seat)
        case "candle":
            return _guttering(state, sitting, seat)
        case "ended":
            return "Neither ending is a win. Reveal your card if you wish, and say any last words."


def _framing(state: TearsState, sitting: TearsSitting, seat: SeatId) -> str:
    apparition = state.scene.apparition
    if seat != apparition:
        return f"{sitting.names[apparition]} is choosing how the dream begins."
    if seat not in state.cards:
        return f"You are someone the {sitting.pack.dreamer} failed. Choose who, in secret."
    return f"Pick two prompts to spark a scene with {sitting.names[state.scene.crewmember]}."


def _playing(state: TearsState, sitting: TearsSitting, seat: SeatId) -> str:
    scene, name = state.scene, sitting.names
    aim = AIMS[scene.round - 1]
    if seat == scene.apparition:
        return f"Say where you both are, and play it out. {name[scene.crewmember]} must {aim}."
    if seat != scene.crewmember:
        pair = f"{name[scene.crewmember]} meets {name[scene.apparition]}'s apparition"
        return f"Listen as {pair}. Note what you learn on the shared card."
    if scene.apparition in sitting.stand_ins:
        return f"Answer aloud or in writing, and {aim}. Then judge yourself honestly."
    return f"You are dreaming. {name[scene.apparition]} will say where you are. Talk, and {aim}."


def _guttering(state: TearsState, sitting: TearsSitting, seat: SeatId) -> str:
    if seat not in to_move(state, sitting):
        return f"Listen while {sitting.names[state.scene.crewmember]} reads."
    if sitting.options["candlelight"] == "real":
        return "Read this aloud, slowly. Blow out a real candle, then put this one out too."
    return "Read this aloud, slowly. Then put out the candle."
