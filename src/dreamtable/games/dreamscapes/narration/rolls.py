"""Lines about an agent's rolls and their heart.

Every line that changes a Heart Rate has `agent`, `beats` and `rate` in its data.
"""

from collections.abc import Iterable
from typing import Any

from dreamtable.core.events import Line
from dreamtable.core.message import Text, joined, listed, msg, msg_as
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Call, Roll
from dreamtable.games.dreamscapes.model.by_event import ByEvent
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.model.words import MANNER_NAMES, NUMBERS, ROLLS
from dreamtable.games.dreamscapes.narration.agents import about, control

tells = ByEvent[Iterable[Line]]()

_OUTCOMES: dict[str, Text] = {
    "success": msg("succeeds"),
    "failure": msg("fails"),
    "hit": msg("a hit"),
    "miss": msg("a miss"),
    "negated": msg("negated"),
}


def _marked(faces: Text, typed: bool) -> Text:
    return msg("{faces} (typed)", faces=faces) if typed else faces


@tells
def _rolled(state: State, sitting: DreamSitting, event: e.Rolled) -> Iterable[Line]:
    agent, roll = state.agent(event.agent), event.roll
    faces = (
        f"{event.working} = {roll.result}" if isinstance(event, e.RolledFreely) else _faces(roll)
    )
    result = joined(_marked(faces, roll.typed), _OUTCOMES.get(roll.outcome), between=", ")
    text = joined(
        _deed(state, event, name=agent.name, result=result),
        msg("Heart Rate {rate}.", rate=roll.rate),
        msg("It can be rerolled.") if event.pending else None,
    )
    data: dict[str, Any] = {"roll": roll.check.what or roll.check.kind, "dice": roll.faces}
    extras = {"outcome": roll.outcome, "typed": roll.typed, "ignored": event.ignored}
    data |= {name: value for name, value in extras.items() if value}
    return about(agent, "roll", text, result=roll.result, beats=roll.beats, rate=roll.rate, **data)


def _deed(state: State, event: e.Rolled, **blanks: object) -> Text:
    check = event.roll.check
    if event.ignored is not None:
        return msg(
            "{name} ignores the {old} and rolls again: {result}.", old=event.ignored, **blanks
        )
    if isinstance(event, e.RolledFreely):
        if event.label:
            return msg("{name} rolls for {label}: {result}.", label=event.label, **blanks)
        return msg("{name} rolls: {result}.", **blanks)
    if check.kind == "damage":
        return msg("{name} rolls {dice} damage: {result}.", dice=check.dice, **blanks)
    if check.kind == "ability":
        return msg("{name} rolls {dice}: {result}.", dice=check.dice, **blanks)
    under = check.kind == "attribute"
    need = msg("{need} or under", need=check.need) if under else msg("{need}+", need=check.need)
    manner = None if check.manner == "plain" else MANNER_NAMES[check.manner]
    blanks["terms"] = joined(need, manner, between=", ")
    if check.kind == "attack":
        foe = state.foe(check.target).name
        return msg("{name} attacks {foe} ({terms}): {result}.", foe=foe, **blanks)
    if under:
        return msg("{name} rolls {what} ({terms}): {result}.", what=ROLLS[check.what], **blanks)
    return msg("{name} makes a {save} ({terms}): {result}.", save=ROLLS[check.what], **blanks)


def _faces(roll: Roll) -> Text:
    if roll.faces == (roll.result,):
        return str(roll.result)
    faces = listed(map(str, roll.faces))
    if roll.check.dice:
        return msg("{faces}, making {total}", faces=faces, total=roll.result)
    return msg("{faces}, so {kept}", faces=faces, kept=roll.result)


@tells
def _kept(state: State, sitting: DreamSitting, event: e.Kept) -> Iterable[Line]:
    agent = state.agent(event.agent)
    return about(agent, "keep", msg("{name} keeps the {n}.", name=agent.name, n=event.result))


@tells
def _crisis(state: State, sitting: DreamSitting, event: e.CrisisBegan) -> Iterable[Line]:
    agent = state.agent(event.agent)
    text = msg(
        "Crisis: {name} is at {rate}, past a maximum of {maximum}, and needs {need}+ to hold on.",
        name=agent.name,
        rate=agent.heart_rate,
        maximum=agent.stats.bands.maximum,
        need=event.need,
    )
    return about(agent, "crisis", text, need=event.need)


@tells
def _crisis_saved(state: State, sitting: DreamSitting, event: e.CrisisSaved) -> Iterable[Line]:
    agent = state.agent(event.agent)
    blanks = {"name": agent.name, "need": event.need, "face": _marked(str(event.face), event.typed)}
    text = (
        msg("{name}'s crisis save ({need}+): {face}, holds on.", **blanks)
        if event.held
        else msg("{name}'s crisis save ({need}+): {face}, fails.", **blanks)
    )
    return about(agent, "crisis", text, dice=(event.face,), held=event.held, typed=event.typed)


@tells
def _relieved(state: State, sitting: DreamSitting, event: e.Relieved) -> Iterable[Line]:
    agent = state.agent(event.agent)
    blanks = {"name": agent.name, "was": event.rate - event.beats, "rate": event.rate}
    text = {
        "rest": msg("{name} rests: Heart Rate from {was} to {rate}.", **blanks),
        "crisis": msg("The needle drops. {name}'s Heart Rate goes from {was} to {rate}.", **blanks),
        "calm": msg("{name}'s Heart Rate falls from {was} to {rate}.", **blanks),
        "fright": msg("{name}'s Heart Rate jumps from {was} to {rate}.", **blanks),
        "correction": msg("The GM corrects {name}'s Heart Rate from {was} to {rate}.", **blanks),
    }[event.cause]
    return about(agent, "relief", text, cause=event.cause, beats=event.beats, rate=event.rate)


@tells
def _rest_called(state: State, sitting: DreamSitting, event: e.RestCalled) -> Iterable[Line]:
    return [control(event.text)]


@tells
def _rest_answered(state: State, sitting: DreamSitting, event: e.RestAnswered) -> Iterable[Line]:
    agent = state.agent(event.agent)
    text = msg("{name} keeps watch instead.", name=agent.name)
    return () if event.taken else about(agent, "agent", text)


@tells
def _rest_rolled(state: State, sitting: DreamSitting, event: e.RestRolled) -> Iterable[Line]:
    agent, face = state.agent(event.agent), _marked(str(event.face), event.typed)
    text = msg("{name}'s d20 for the rest: {face}.", name=agent.name, face=face)
    return about(agent, "agent", text, dice=(event.face,), typed=event.typed)


@tells
def _called(state: State, sitting: DreamSitting, event: e.RollCalled) -> Iterable[Line]:
    who: Text = listed(state.agent(id).name for id in event.agents)
    if event.call is None:
        return [Line("call", msg("{who} need not roll after all.", who=who))]
    if len(event.agents) == len(state.team) > 1:
        who = msg_as("who is to roll", "everyone")
    return [Line("call", joined(_call(event.call, who), event.reason))]


def _call(call: Call, who: Text) -> Text:
    blanks = {"what": ROLLS[call.what], "who": who}
    match call.purpose:
        case "call" if call.manner:
            blanks["manner"] = MANNER_NAMES[call.manner]
            return msg("The GM calls for a roll: {what}, {manner}, from {who}.", **blanks)
        case "call":
            return msg("The GM calls for a roll: {what} from {who}.", **blanks)
        case "hazard":
            return msg("That is a {what} for {who}.", **blanks)
        case "search":
            return msg("There is more here than that. It will take {what} from {who}.", **blanks)
        case "past" if call.manner:
            return msg("It will take {what} from {who}, with no time to be Careful.", **blanks)
    return msg("It will take {what} from {who}.", **blanks)


@tells
def _corrected(state: State, sitting: DreamSitting, event: e.Corrected) -> Iterable[Line]:
    text = msg(
        "The GM corrects {name}'s {number} from {was} to {value}.",
        name=state.agent(event.agent).name,
        number=NUMBERS[event.number],
        was=event.was,
        value=event.value,
    )
    return [Line("correction", text)]


@tells
def _revived(state: State, sitting: DreamSitting, event: e.Revived) -> Iterable[Line]:
    agent = state.agent(event.agent)
    text = msg(
        "{rescuer} pulls a lead from their own rig, and clips it to {name}'s. The flat trace "
        "kicks, and kicks again.",
        rescuer=state.agent(event.by).name,
        name=agent.name,
    )
    return about(agent, "crisis", text, status=agent.status)
