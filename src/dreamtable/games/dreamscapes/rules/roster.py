"""Joining, leaving and growing: who is on the team."""

from msgspec.structs import replace

from dreamtable.core.offers import Command
from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model import recruiting
from dreamtable.games.dreamscapes.model.agent import AgentFile
from dreamtable.games.dreamscapes.model.queries import can_resume
from dreamtable.games.dreamscapes.rules.play import Handler, Play


def enlist(play: Play, file: AgentFile) -> None:
    """Add an agent. If a GM's mission had lost its whole team, they take it up again."""
    state = play.state
    if can_resume(state, play.sitting):
        play.add(e.MissionResumed(tuple(a.id for a in state.agents if a.status == "ejected")))
    stats = recruiting.stats_of(play.pack, file)
    play.add(e.AgentJoined(f"a{state.counts.agents + 1}", play.seat, file, stats))


def _create(play: Play, command: Command) -> None:
    playbook = play.pack.classes[command.text("class")]
    pick = command.text("ability")
    if pick and pick not in recruiting.optional_abilities(playbook):
        if recruiting.optional_abilities(playbook):
            raise Refusal("bad_value", f"That ability is not one that {playbook.name} can pick.")
        pick = ""
    chosen = {
        name: value for name, value in command.values.items() if name not in ("class", "ability")
    }
    chosen["resting"] = int(command.text("resting"))
    rolled = recruiting.rolled_agent(play.pack, play.dice, command.text("class"))
    enlist(play, replace(rolled, ability=pick or rolled.ability, **chosen))


def _pick(play: Play, command: Command) -> None:
    class_id, _, id = command.text("agent").partition(":")
    enlist(play, recruiting.ready_made_agent(play.pack, class_id, id))


def _roll_up(play: Play, command: Command) -> None:
    enlist(play, recruiting.rolled_agent(play.pack, play.dice, command.text("class")))


def _import(play: Play, command: Command) -> None:
    enlist(play, recruiting.read_agent_file(play.pack, command.text("file")))


def _retire(play: Play, command: Command) -> None:
    agent = play.actor(command)
    play.add(e.AgentRetired(agent.id, agent.name))


def _advance(play: Play, command: Command) -> None:
    agent, id = play.actor(command), command.text("advance")
    playbook = play.pack.classes[agent.file.playbook]
    stats = recruiting.advanced(agent.stats, playbook, playbook.advances[id])
    play.add(e.AdvanceTaken(agent.id, id, stats))


def _leave_orders(play: Play, command: Command) -> None:
    play.add(e.OrdersLeft(play.seat, command.text("rerolls")))


HANDLERS: dict[str, Handler] = {
    "create_agent": _create,
    "pick_agent": _pick,
    "roll_up_agent": _roll_up,
    "import_agent": _import,
    "retire_agent": _retire,
    "take_advance": _advance,
    "standing_orders": _leave_orders,
}
