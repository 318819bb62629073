"""Lines about foes. Their dice would give their numbers away, so only the GM is told those."""

from collections import Counter
from collections.abc import Iterable

from dreamtable.core.events import Line
from dreamtable.core.text import listing
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.by_event import ByEvent
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.state import State

tells = ByEvent[Iterable[Line]]()


@tells
def _arrived(state: State, sitting: DreamSitting, event: e.FoesArrived) -> Iterable[Line]:
    first, count = event.foes[0], len(event.foes)
    who = f"{first.group} × {count}" if count > 1 else first.name
    text = " ".join(filter(None, (f"{who}.", first.look, first.tell)))
    return [Line("foe", text, data={"foes": [foe.id for foe in event.foes]})]


@tells
def _round(state: State, sitting: DreamSitting, event: e.RoundBegan) -> Iterable[Line]:
    text = "A fight. Round 1." if event.round == 1 else f"Round {event.round}."
    return [Line("round", text, data={"round": event.round})]


@tells
def _acted(state: State, sitting: DreamSitting, event: e.Acted) -> Iterable[Line]:
    agent = state.agent(event.agent)
    return [Line("fight", f"{agent.name} holds back.")] if event.held_back else ()


@tells
def _stood_down(state: State, sitting: DreamSitting, event: e.StoodDown) -> Iterable[Line]:
    agent = state.agent(event.agent)
    return [Line("fight", f"{agent.name}'s target is already gone: they may act again.")]


@tells
def _harmed(state: State, sitting: DreamSitting, event: e.FoeHarmed) -> Iterable[Line]:
    name = state.foe(event.foe).name
    text = f"{name} loses {event.damage} HP, and {'is still up' if event.hp else 'drops'}."
    return [Line("fight", text, data={"foe": event.foe, "damage": event.damage})]


@tells
def _followed_through(
    state: State, sitting: DreamSitting, event: e.FollowedThrough
) -> Iterable[Line]:
    agent = state.agent(event.agent)
    return [Line("ability", f"{agent.name} may follow through.")]


@tells
def _attacked(state: State, sitting: DreamSitting, event: e.FoeAttacked) -> Iterable[Line]:
    foe, agent = state.foe(event.foe).name, state.agent(event.agent).name
    text = {
        "hit": f"{foe} hits {agent} for {event.damage}, leaving {event.hp} HP.",
        "miss": f"{foe} misses {agent}.",
        "negated": f"{foe} goes for {agent}, whose Defence negates it.",
    }[event.outcome]
    data = {"foe": event.foe, "agent": event.agent, "outcome": event.outcome, "hp": event.hp}
    yield Line("foe_attack", text, data=data)
    if gm := gm_of(sitting):
        need = state.threats[event.foe].to_hit
        yield Line("secret", f"{foe} rolled {event.face}, needing {need}+.", to=(gm,))


@tells
def _turned(state: State, sitting: DreamSitting, event: e.FoeTurned) -> Iterable[Line]:
    return [Line("fight", f"{state.foe(event.foe).name} turns hostile.")]


@tells
def _left(state: State, sitting: DreamSitting, event: e.FoesLeft) -> Iterable[Line]:
    foes = [state.foe(id) for id in event.foes]
    groups = Counter(foe.group for foe in foes)
    if len(foes) == 1:
        who, ending = foes[0].name, "s"
    else:
        who, ending = listing(f"{name} × {n}" if n > 1 else name for name, n in groups.items()), ""
    how = {"fled": "flee{}", "passed": "let{} the team by", "dropped": "drop{}"}[event.how]
    return [Line("fight", f"{who} {how.format(ending)}.")]


@tells
def _corrected(state: State, sitting: DreamSitting, event: e.FoeCorrected) -> Iterable[Line]:
    numbers = listing(f"{name.replace('_', ' ')} {value}" for name, value in event.numbers.items())
    return [Line("secret", f"{state.foe(event.foe).name} now has {numbers}.", to=(sitting.host,))]


@tells
def _ended(state: State, sitting: DreamSitting, event: e.FightEnded) -> Iterable[Line]:
    return [Line("round", "The fight is over.")]
