"""Lines about agents: who comes and goes, what befalls them, and their abilities."""

from collections.abc import Iterable

from msgspec.structs import asdict

from dreamtable.core.events import Line, SeatId
from dreamtable.core.message import Text, joined, listed, msg, plural
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.by_event import ByEvent
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.orders import ORDERS
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES, scored
from dreamtable.games.dreamscapes.schema.agents import SPENDS_A_USE

tells = ByEvent[Iterable[Line]]()


def about(agent: Agent, kind: str, text: Text, **data: object) -> list[Line]:
    """A line whose data names the agent."""
    return [Line(kind, text, data={"agent": agent.id, **data})]


def control(words: str, rings: SeatId | None = None) -> Line:
    """A line of Control's. If it is for one player, it `rings` their telephone."""
    data = {"rings": rings} if rings else None
    return Line("control", msg("Control: “{words}”", words=words), data=data)


@tells
def _joined(state: State, sitting: DreamSitting, event: e.AgentJoined) -> Iterable[Line]:
    file, bands = event.file, event.stats.bands
    text = msg(
        "{name}, {age}, of {playbook}, reports for duty: {scores}. "
        "Resting {resting}, optimum {low}–{high}, maximum {maximum}.",
        name=file.name,
        age=file.age,
        playbook=sitting.pack.classes[file.playbook].name,
        scores=listed(scored(id, event.stats.scores[id]) for id in ATTRIBUTES),
        **asdict(bands),
    )
    return about(state.agent(event.agent), "agent", text, name=file.name, bands=bands)


@tells
def _recalled(state: State, sitting: DreamSitting, event: e.AgentRecalled) -> Iterable[Line]:
    agent = state.agent(event.agent)
    text = msg("{name} is called back from the reserve.", name=agent.name)
    return about(agent, "agent", text, name=agent.name, bands=agent.stats.bands)


@tells
def _chosen(state: State, sitting: DreamSitting, event: e.AgentChosen) -> Iterable[Line]:
    agent = state.agent(event.agent)
    return about(agent, "agent", msg("{name} will go on the next mission.", name=agent.name))


@tells
def _retired(state: State, sitting: DreamSitting, event: e.AgentRetired) -> Iterable[Line]:
    return [Line("agent", msg("{name} leaves the programme.", name=event.name))]


@tells
def _advanced(state: State, sitting: DreamSitting, event: e.AdvanceTaken) -> Iterable[Line]:
    agent = state.agent(event.agent)
    advance = sitting.pack.classes[agent.file.playbook].advances[event.advance]
    text = msg("{name} advances: {advance}.", name=agent.name, advance=advance.name)
    return about(agent, "agent", joined(text, advance.text))


@tells
def _orders(state: State, sitting: DreamSitting, event: e.OrdersLeft) -> Iterable[Line]:
    label = next(orders.label for orders in ORDERS if orders.value == event.rerolls)
    return [Line("note", msg("Your standing orders: {orders}.", orders=label), to=(event.seat,))]


@tells
def _out(state: State, sitting: DreamSitting, event: e.AgentOut) -> Iterable[Line]:
    agent = state.agent(event.agent)
    name = agent.name
    text = {
        "arrest": msg("Cardiac arrest. {name}'s trace runs flat.", name=name),
        "harm": msg("{name} is thrown out of the dream, and wakes on the couch, alive.", name=name),
        "choice": msg("{name} ejects, and wakes on the couch.", name=name),
    }[event.cause]
    return about(agent, "out", text, status=agent.status)


@tells
def _hp(state: State, sitting: DreamSitting, event: e.HpChanged) -> Iterable[Line]:
    agent = state.agent(event.agent)
    blanks = {"name": agent.name, "change": abs(event.change), "hp": event.hp}
    text = (
        msg("{name} regains {change} HP, and has {hp}.", **blanks)
        if event.change > 0
        else msg("{name} loses {change} HP, and has {hp}.", **blanks)
    )
    return about(agent, "harm", text, change=event.change, hp=event.hp)


@tells
def _condition(state: State, sitting: DreamSitting, event: e.ConditionSet) -> Iterable[Line]:
    agent, condition = state.agent(event.agent), sitting.pack.conditions[event.condition]
    blanks = {"name": agent.name, "condition": condition.name}
    if not event.on:
        return about(agent, "condition", msg("{name} is no longer {condition}.", **blanks))
    text = joined(msg("{name} is now {condition}.", **blanks), condition.text)
    return about(agent, "condition", text)


@tells
def _used(state: State, sitting: DreamSitting, event: e.AbilityUsed) -> Iterable[Line]:
    agent = state.agent(event.agent)
    playbook = sitting.pack.classes[agent.file.playbook]
    ability = playbook.abilities[event.ability]
    blanks: dict[str, object] = {"name": agent.name, "ability": ability.name}
    blanks["use"], blanks["uses"] = playbook.use_names
    if event.target:
        party = state.foe if ability.effect == "strike" else state.agent
        blanks["target"] = party(event.target).name
        text = plural(
            "{name} uses “{ability}” on {target}, with {n} {use} left.",
            "{name} uses “{ability}” on {target}, with {n} {uses} left.",
            event.uses,
            **blanks,
        )
    elif ability.effect in SPENDS_A_USE:
        text = plural(
            "{name} uses “{ability}”, with {n} {use} left.",
            "{name} uses “{ability}”, with {n} {uses} left.",
            event.uses,
            **blanks,
        )
    else:
        text = msg("{name} uses “{ability}”.", **blanks)
    return about(agent, "ability", text, effect=ability.effect)


@tells
def _requested(state: State, sitting: DreamSitting, event: e.Requested) -> Iterable[Line]:
    agent = state.agent(event.agent)
    text = msg("{name}: “{words}”", name=agent.name, words=event.text)
    return about(agent, "request", text) if event.text else ()


@tells
def _answered(state: State, sitting: DreamSitting, event: e.Answered) -> Iterable[Line]:
    name, words = state.agent(event.agent).name, event.text or event.stock
    if words:
        yield control(words, state.agent(event.agent).seat)
    if not event.granted:
        yield Line("request", msg("{name}'s request is turned down.", name=name))
    elif not words:
        yield Line("request", msg("{name}'s request is granted.", name=name))


@tells
def _item_used(state: State, sitting: DreamSitting, event: e.ItemUsed) -> Iterable[Line]:
    agent = state.agent(event.agent)
    text = msg("What Control sent {name} is just the thing. No roll.", name=agent.name)
    return about(agent, "ability", text)


@tells
def _item_given(state: State, sitting: DreamSitting, event: e.ItemGiven) -> Iterable[Line]:
    agent, to = state.agent(event.agent), state.agent(event.to)
    text = msg("{name} gives “{item}” to {to}.", name=agent.name, item=to.items[-1], to=to.name)
    return about(agent, "ability", text)


@tells
def _item_dropped(state: State, sitting: DreamSitting, event: e.ItemDropped) -> Iterable[Line]:
    agent = state.agent(event.agent)
    return about(agent, "ability", msg("{name} leaves an item in the dream.", name=agent.name))
