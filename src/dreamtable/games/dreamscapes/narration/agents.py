"""Lines about agents: their rolls, their hearts and their abilities.

Every line that changes a Heart Rate has `agent`, `beats` and `rate` in its data.
"""

from collections.abc import Iterable
from typing import Any

from dreamtable.core.events import Line
from dreamtable.core.text import counted, listing
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent, Roll
from dreamtable.games.dreamscapes.model.by_event import ByEvent
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.orders import ORDERS
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES, NUMBERS, ROLLS
from dreamtable.games.dreamscapes.schema.agents import SPENDS_A_USE, Ability

tells = ByEvent[Iterable[Line]]()

_OUTCOMES = {"success": "succeeds", "failure": "fails", "hit": "a hit", "miss": "a miss"}
_CALLS = {
    "call": "The GM calls for a roll: {what} from {who}.",
    "hazard": "That is a {what} for {who}.",
    "search": "There is more here than that. It will take {what} from {who}.",
    "talk": "It will take {what} from {who}.",
    "past": "It will take {what} from {who}, with no time to be Careful.",
}
_TYPED = " (typed)"


def _ability(sitting: DreamSitting, agent: Agent, id: str) -> Ability:
    return sitting.pack.classes[agent.file.playbook].abilities[id]


def _about(agent: Agent, kind: str, text: str, **data: object) -> list[Line]:
    return [Line(kind, text, data={"agent": agent.id, **data})]


@tells
def _joined(state: State, sitting: DreamSitting, event: e.AgentJoined) -> Iterable[Line]:
    file, stats = event.file, event.stats
    scores = listing(f"{name} {stats.scores[id]}" for id, name in ATTRIBUTES.items())
    bands, playbook = stats.bands, sitting.pack.classes[file.playbook]
    text = (
        f"{file.name}, {file.age}, of {playbook.name}, reports for duty: {scores}. "
        f"Resting {bands.resting}, optimum {bands.low}–{bands.high}, maximum {bands.maximum}."
    )
    return _about(state.agent(event.agent), "agent", text, name=file.name, bands=bands)


@tells
def _retired(state: State, sitting: DreamSitting, event: e.AgentRetired) -> Iterable[Line]:
    return [Line("agent", f"{event.name} leaves the programme.")]


@tells
def _advanced(state: State, sitting: DreamSitting, event: e.AdvanceTaken) -> Iterable[Line]:
    agent = state.agent(event.agent)
    advance = sitting.pack.classes[agent.file.playbook].advances[event.advance]
    return _about(agent, "agent", f"{agent.name} advances: {advance.name}. {advance.text}")


@tells
def _orders(state: State, sitting: DreamSitting, event: e.OrdersLeft) -> Iterable[Line]:
    label = next(orders.label for orders in ORDERS if orders.value == event.rerolls)
    return [Line("note", f"Your standing orders: {label}.", to=(event.seat,))]


@tells
def _rolled(state: State, sitting: DreamSitting, event: e.Rolled) -> Iterable[Line]:
    agent, roll = state.agent(event.agent), event.roll
    if isinstance(event, e.RolledFreely):
        subject = f"rolls for {event.label}" if event.label else "rolls"
        shown = f"{event.working} = {roll.result}"
    else:
        subject, shown = _subject(state, sitting, agent, roll), _shown(roll)
    if event.ignored is not None:
        subject = f"ignores the {event.ignored} and rolls again"
    outcome = f", {_OUTCOMES.get(roll.outcome, roll.outcome)}" if roll.outcome else ""
    text = (
        f"{agent.name} {subject}: {shown}{_TYPED * roll.typed}{outcome}. "
        f"Heart Rate {roll.rate}.{' It can be rerolled.' * event.pending}"
    )
    data: dict[str, Any] = {"roll": roll.check.what or roll.check.kind, "dice": roll.faces}
    extras = {"outcome": roll.outcome, "typed": roll.typed, "ignored": event.ignored}
    data |= {name: value for name, value in extras.items() if value}
    return _about(agent, "roll", text, result=roll.result, beats=roll.beats, rate=roll.rate, **data)


def _subject(state: State, sitting: DreamSitting, agent: Agent, roll: Roll) -> str:
    check = roll.check
    manner = "" if check.manner == "plain" else f", {check.manner.title()}"
    if check.kind == "attack":
        return f"attacks {state.foe(check.target).name} ({check.need}+{manner})"
    if check.kind == "damage":
        return f"rolls {check.dice} damage"
    if check.kind == "ability":
        return f"rolls {check.dice}"
    if check.kind == "save":
        return f"makes a {ROLLS[check.what]} ({check.need}+{manner})"
    return f"rolls {ROLLS[check.what]} ({check.need} or under{manner})"


def _shown(roll: Roll) -> str:
    faces = listing(map(str, roll.faces))
    if roll.faces == (roll.result,):
        return faces
    return f"{faces}, making {roll.result}" if roll.check.dice else f"{faces}, so {roll.result}"


@tells
def _kept(state: State, sitting: DreamSitting, event: e.Kept) -> Iterable[Line]:
    agent = state.agent(event.agent)
    return _about(agent, "keep", f"{agent.name} keeps the {event.result}.")


@tells
def _crisis(state: State, sitting: DreamSitting, event: e.CrisisBegan) -> Iterable[Line]:
    agent = state.agent(event.agent)
    text = (
        f"Crisis: {agent.name} is at {agent.heart_rate}, past a maximum of "
        f"{agent.stats.bands.maximum}, and needs {event.need}+ to hold on."
    )
    return _about(agent, "crisis", text, need=event.need)


@tells
def _crisis_saved(state: State, sitting: DreamSitting, event: e.CrisisSaved) -> Iterable[Line]:
    agent, verdict = state.agent(event.agent), "holds on" if event.held else "fails"
    shown = f"{event.face}{_TYPED * event.typed}"
    text = f"{agent.name}'s crisis save ({event.need}+): {shown}, {verdict}."
    return _about(agent, "crisis", text, dice=(event.face,), held=event.held, typed=event.typed)


@tells
def _relieved(state: State, sitting: DreamSitting, event: e.Relieved) -> Iterable[Line]:
    agent, was = state.agent(event.agent), event.rate - event.beats
    text = {
        "rest": f"{agent.name} rests: Heart Rate",
        "crisis": f"The needle drops. {agent.name}'s Heart Rate goes",
        "calm": f"{agent.name}'s Heart Rate falls",
        "correction": f"The GM corrects {agent.name}'s Heart Rate",
    }[event.cause] + f" from {was} to {event.rate}."
    return _about(agent, "relief", text, cause=event.cause, beats=event.beats, rate=event.rate)


@tells
def _out(state: State, sitting: DreamSitting, event: e.AgentOut) -> Iterable[Line]:
    agent = state.agent(event.agent)
    text = {
        "arrest": f"Cardiac arrest. {agent.name}'s trace runs flat.",
        "harm": f"{agent.name} is thrown out of the dream, and wakes on the couch, alive.",
        "choice": f"{agent.name} ejects, and wakes on the couch.",
    }[event.cause]
    return _about(agent, "out", text, status=agent.status)


@tells
def _hp(state: State, sitting: DreamSitting, event: e.HpChanged) -> Iterable[Line]:
    agent, verb = state.agent(event.agent), "regains" if event.change > 0 else "loses"
    text = f"{agent.name} {verb} {abs(event.change)} HP, and has {event.hp}."
    return _about(agent, "harm", text, change=event.change, hp=event.hp)


@tells
def _condition(state: State, sitting: DreamSitting, event: e.ConditionSet) -> Iterable[Line]:
    agent, condition = state.agent(event.agent), sitting.pack.conditions[event.condition]
    now = f"now {condition.name}. {condition.text}" if event.on else f"no longer {condition.name}."
    return _about(agent, "condition", f"{agent.name} is {now}")


@tells
def _rest_called(state: State, sitting: DreamSitting, event: e.RestCalled) -> Iterable[Line]:
    return [Line("control", f"Control: “{event.text}”")]


@tells
def _rest_answered(state: State, sitting: DreamSitting, event: e.RestAnswered) -> Iterable[Line]:
    agent = state.agent(event.agent)
    return () if event.taken else _about(agent, "agent", f"{agent.name} keeps watch instead.")


@tells
def _rest_rolled(state: State, sitting: DreamSitting, event: e.RestRolled) -> Iterable[Line]:
    agent = state.agent(event.agent)
    text = f"{agent.name}'s d20 for the rest: {event.face}{_TYPED * event.typed}."
    return _about(agent, "agent", text, dice=(event.face,), typed=event.typed)


@tells
def _called(state: State, sitting: DreamSitting, event: e.RollCalled) -> Iterable[Line]:
    who, call = listing(state.agent(id).name for id in event.agents), event.call
    if call is None:
        return [Line("call", f"{who} need not roll after all.")]
    if len(event.agents) == len(state.team) > 1:
        who = "everyone"
    insists = call.manner and call.purpose == "call"
    what = f"{ROLLS[call.what]}, {str(call.manner).title()}," if insists else ROLLS[call.what]
    text = _CALLS[call.purpose].format(who=who, what=what)
    return [Line("call", f"{text} {event.reason}".rstrip())]


@tells
def _corrected(state: State, sitting: DreamSitting, event: e.Corrected) -> Iterable[Line]:
    what = f"{state.agent(event.agent).name}'s {NUMBERS[event.number]}"
    return [Line("correction", f"The GM corrects {what} from {event.was} to {event.value}.")]


@tells
def _used(state: State, sitting: DreamSitting, event: e.AbilityUsed) -> Iterable[Line]:
    agent = state.agent(event.agent)
    ability, playbook = (
        _ability(sitting, agent, event.ability),
        sitting.pack.classes[agent.file.playbook],
    )
    text = f"{agent.name} uses “{ability.name}”"
    if event.target:
        target = (
            state.foe(event.target) if ability.effect == "strike" else state.agent(event.target)
        )
        text += f" on {target.name}"
    if ability.effect in SPENDS_A_USE:
        text += f", with {counted(event.uses, *playbook.use_names)} left"
    return _about(agent, "ability", f"{text}.", effect=ability.effect)


@tells
def _requested(state: State, sitting: DreamSitting, event: e.Requested) -> Iterable[Line]:
    agent = state.agent(event.agent)
    return _about(agent, "request", f"{agent.name}: “{event.text}”") if event.text else ()


@tells
def _answered(state: State, sitting: DreamSitting, event: e.Answered) -> Iterable[Line]:
    if event.text:
        yield Line("control", f"Control: “{event.text}”")
    if not event.granted or not event.text:
        verdict = "granted" if event.granted else "turned down"
        yield Line("request", f"{state.agent(event.agent).name}'s request is {verdict}.")


@tells
def _item_used(state: State, sitting: DreamSitting, event: e.ItemUsed) -> Iterable[Line]:
    agent = state.agent(event.agent)
    return _about(agent, "ability", f"What Control sent {agent.name} is just the thing. No roll.")
