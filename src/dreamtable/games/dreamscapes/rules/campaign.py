"""Planning the missions to come, and what players write on their sheets."""

from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.dreams.deck import Deck
from dreamtable.games.dreamscapes.dreams.generator import roll_mission
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.options import GENERATED
from dreamtable.games.dreamscapes.model.plan import NO_PLAN, Plan
from dreamtable.games.dreamscapes.rules.play import Handler, Play


def plan_of(play: Play) -> Plan:
    """The plan of whoever is moving. One who is no longer the GM has none to play from."""
    return play.state.plans.get(play.seat, NO_PLAN) if play.has_gm else NO_PLAN


def deck_of(play: Play) -> Deck:
    """The tables, knowing what has been played or planned."""
    tables, state = play.pack.tables, play.state
    # A table's first dreams may be older than `met`, but their titles still tell.
    titled = {f"targets:{id}" for id, each in tables.targets.items() if each.title in state.played}
    planned = (drawn for entry in plan_of(play).entries for drawn in entry.drawn)
    met = (*state.met, *planned, *titled.difference(state.met))
    return Deck(play.pack, play.dice, play.sitting.ruled_out, met)


def add_to_plan(play: Play, id: str, replacing: int = 0) -> None:
    """Plan a mission of the pack, or roll a dream."""
    number = replacing or plan_of(play).made + 1
    if id == GENERATED:
        dream = roll_mission(deck := deck_of(play))
        play.add(e.MissionPlanned(play.seat, number, dream=dream, drawn=tuple(deck.drawn)))
    else:
        play.add(e.MissionPlanned(play.seat, number, id))


def _plan(play: Play, command: Command) -> None:
    add_to_plan(play, command.text("mission"), command.number("replacing") or 0)


def _bring_forward(play: Play, command: Command) -> None:
    numbers = [entry.number for entry in plan_of(play).entries]
    at = numbers.index(int(command.text("entry")))
    numbers.insert(at - 1, numbers.pop(at))
    play.add(e.PlanOrdered(play.seat, tuple(numbers)))


def _note(play: Play, command: Command) -> None:
    play.add(e.PlanNoted(play.seat, int(command.text("entry")), command.words("text")))


def _write_gear(play: Play, command: Command) -> None:
    play.add(e.BelongingsWritten(play.actor(command).id, command.words("text")))


HANDLERS: dict[str, Handler] = {
    "plan_mission": _plan,
    "bring_forward": _bring_forward,
    "note_plan": _note,
    "drop_plan": lambda play, c: play.add(e.PlanDropped(play.seat, int(c.text("entry")))),
    "write_gear": _write_gear,
}
