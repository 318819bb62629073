"""Tells each player, at each moment, who they are and what to do."""

from collections.abc import Iterator
from typing import Literal

from dreamtable.core.events import SeatId
from dreamtable.core.message import Text, joined, msg
from dreamtable.games.tears import exchange
from dreamtable.games.tears.candles import NEED, SOLUTION
from dreamtable.games.tears.roles import to_move
from dreamtable.games.tears.state import TearsSitting, TearsState
from dreamtable.games.tears.wording import AIMS

Role = Literal["crewmember", "apparition", "witness"]


def role_of(state: TearsState, seat: SeatId) -> Role | None:
    """This seat's part in the scene, while there is one."""
    if state.phase in ("lobby", "ended"):
        return None
    if seat == (scene := state.scene).crewmember:
        return "crewmember"
    return "apparition" if seat == scene.apparition else "witness"


def guide(state: TearsState, sitting: TearsSitting, seat: SeatId) -> Text:
    """A sentence or two for someone who has never played."""
    match state.phase:
        case "lobby":
            return msg("Nothing to learn first: this line will always say what to do next.")
        case "framing":
            return _framing(state, sitting, seat)
        case "scene":
            return _playing(state, sitting, seat)
        case "candle":
            return _guttering(state, sitting, seat)
        case "ended":
            return joined(msg("Neither ending is a win."), *_left_to_do(state, sitting, seat))


def _framing(state: TearsState, sitting: TearsSitting, seat: SeatId) -> Text:
    scene, name = state.scene, sitting.names
    if seat != scene.apparition:
        return msg("{name} is choosing how the dream begins.", name=name[scene.apparition])
    if seat not in state.cards:
        dreamer = sitting.pack.dreamer
        return msg("You are someone the {dreamer} failed. Choose who, in secret.", dreamer=dreamer)
    return msg("Pick two prompts to spark a scene with {name}.", name=name[scene.crewmember])


def _playing(state: TearsState, sitting: TearsSitting, seat: SeatId) -> Text:
    scene = state.scene
    dreamer, apparition = sitting.names[scene.crewmember], sitting.names[scene.apparition]
    if seat == scene.apparition:
        aim = _their_aim(scene.round, dreamer)
        if sitting.by_post:
            write = msg("Write to each other, and end the scene when it has run its course.")
            return joined(write, aim)
        if scene.opening and not scene.answer and scene.crewmember not in sitting.stand_ins:
            due = msg("{name} will answer, aloud or in writing.", name=dreamer)
            return joined(due, aim)
        return joined(msg("Say where you both are, and play it out."), aim)
    if seat != scene.crewmember and seat in to_move(state, sitting):
        return msg("Two stand-ins have this scene. Read it out, then judge {name}.", name=dreamer)
    if seat != scene.crewmember:
        return msg(
            "Listen as {name} meets {apparition}'s apparition. Note what you learn on the shared "
            "card.",
            name=dreamer,
            apparition=apparition,
        )
    aim = AIMS[scene.round - 1]
    if scene.apparition not in sitting.stand_ins:
        if sitting.by_post:
            return joined(msg("You are dreaming. Answer {name} in writing.", name=apparition), aim)
        if scene.opening and not scene.answer:
            return joined(msg("You are dreaming. Answer aloud or in writing."), aim)
        return joined(msg("You are dreaming. {name} will say where you are.", name=apparition), aim)
    if scene.reply:
        return msg("You have had your reply. Now judge yourself honestly.")
    if exchange.listener(state, sitting):
        return joined(aim, msg("Answer aloud or in writing, and say what you are doing."))
    return joined(aim, msg("Answer aloud or in writing. Then judge yourself honestly."))


def _their_aim(round: int, name: str) -> Text:
    if round == NEED:
        return msg("{name} must work out who the apparition is, and what it needs.", name=name)
    if round == SOLUTION:
        return msg("{name} must decide how to meet the apparition's need.", name=name)
    return msg("{name} must live with what came of it.", name=name)


def _guttering(state: TearsState, sitting: TearsSitting, seat: SeatId) -> Text:
    if sitting.by_post:
        if seat in to_move(state, sitting):
            return msg("Read this slowly. Then put out the candle.")
        return msg("{name} will put out the candle.", name=sitting.names[state.scene.crewmember])
    if seat not in to_move(state, sitting):
        return msg("Listen while {name} reads.", name=sitting.names[state.scene.crewmember])
    if sitting.options["candlelight"] == "real":
        return msg("Read this aloud, slowly. Blow out a real candle, then put this one out too.")
    return msg("Read this aloud, slowly. Then put out the candle.")


def _left_to_do(state: TearsState, sitting: TearsSitting, seat: SeatId) -> Iterator[Text]:
    face_down = state.cards.keys() - state.revealed.keys()
    if seat in face_down:
        yield msg("Reveal your card if you wish.")
    if face_down & sitting.stand_ins & set(sitting.seats):
        yield msg("Before you turn a visitor's card, you may say who you think it was.")
    if seat not in state.last_words:
        yield msg("Say any last words.")
