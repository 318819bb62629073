"""Events of the first release lack some outcomes that the rules now state. These supply them.

They say what that release did, so they must not follow later changes to the rules.
"""

from msgspec.structs import replace

from dreamtable.core.events import Event
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.by_event import ByEvent
from dreamtable.games.dreamscapes.model.state import State

completes = ByEvent[Event]()


@completes
def _rolled(state: State, event: e.Rolled) -> Event:
    if event.answers is not None:
        return event
    return replace(event, answers=bool(event.roll.check.purpose) and not event.roll.again)


@completes
def _foe_harmed(state: State, event: e.FoeHarmed) -> Event:
    return event if event.status else replace(event, status="standing" if event.hp else "dropped")


@completes
def _mission_ended(state: State, event: e.MissionEnded) -> Event:
    if event.woken is not None:
        return event
    return replace(event, woken=tuple(agent.id for agent in state.team))


@completes
def _agents_handed_over(state: State, event: e.AgentsHandedOver) -> Event:
    if event.briefings is not None:
        return event
    return replace(event, briefings=state.briefed.get(event.leaving, ()))
