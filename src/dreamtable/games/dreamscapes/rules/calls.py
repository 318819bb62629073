"""Asking agents for rolls. A new call replaces an old one, but a hazard's save is always owed."""

from collections.abc import Sequence

from dreamtable.core.text import Words
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent, Call
from dreamtable.games.dreamscapes.rules.play import Play


def ask(play: Play, agents: Sequence[Agent], call: Call, reason: Words) -> None:
    """Call on these agents. Whoever owes a roll that must stand makes that one first."""
    owed = {agent.id: play.state.owed_by(agent) for agent in agents}
    play.add(e.RollCalled(tuple(owed), call, reason))
    for id, earlier in owed.items():
        standing = [each for each in earlier if "hazard" in (each.purpose, call.purpose)]
        if standing or id in play.state.later_calls:
            _order(play, id, [*standing, call])


def withdraw(play: Play) -> None:
    """Take back the GM's own calls or, if there are none, waive the saves that are owed."""
    owed = {agent.id: play.state.owed_by(agent) for agent in play.state.team}
    saves = {id: [call for call in calls if call.purpose == "hazard"] for id, calls in owed.items()}
    let_off = [id for id in owed if len(saves[id]) < len(owed[id])]
    if not let_off:
        let_off, saves = [id for id in owed if owed[id]], {}
    play.add(e.RollCalled(tuple(let_off), None, Words("")))
    for id in let_off:
        if saves.get(id) or id in play.state.later_calls:
            _order(play, id, saves.get(id, []))


def bring_forward(play: Play) -> None:
    """Whoever has finished with one call is asked for the next."""
    for id, later in play.state.later_calls.items():
        for agent in play.state.team:
            if agent.id == id and not (agent.call or agent.busy):
                _order(play, id, later)


def _order(play: Play, agent: str, calls: Sequence[Call]) -> None:
    play.add(e.CallsOrdered(agent, calls[0] if calls else None, tuple(calls[1:])))
