"""Joining, leaving and growing: who is on the team."""

from msgspec.structs import replace

from dreamtable.core.message import msg
from dreamtable.core.offers import Command
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import Words
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model import recruiting
from dreamtable.games.dreamscapes.model.agent import AgentFile
from dreamtable.games.dreamscapes.model.agent_files import read_agent_file
from dreamtable.games.dreamscapes.model.queries import can_resume
from dreamtable.games.dreamscapes.rules.play import Handler, Play


def enlist(play: Play, file: AgentFile) -> None:
    """Add an agent. Their gear is someone's own words, so it is stored where it can be erased."""
    _resume(play)
    id, stats = f"a{play.state.counts.agents + 1}", recruiting.stats_of(play.pack, file)
    gear = tuple(map(Words, file.gear))
    bare, own = replace(file, gear=(), belongings=""), Words(file.belongings) or None
    play.add(e.AgentJoined(id, play.seat, bare, stats, gear, own))


def _resume(play: Play) -> None:
    """If a GM's mission had lost its whole team, whoever comes in takes it up again."""
    if can_resume(play.state, play.sitting):
        ejected = (agent.id for agent in play.state.agents if agent.status == "ejected")
        play.add(e.MissionResumed(tuple(ejected)))


def _send(play: Play, command: Command) -> None:
    id = command.text("agent")
    _resume(play)
    recalled = any(agent.id == id for agent in play.state.reserve)
    play.add(e.AgentRecalled(id) if recalled else e.AgentChosen(id))


def _create(play: Play, command: Command) -> None:
    playbook = play.pack.classes[command.text("class")]
    pick = command.text("ability")
    if pick and pick not in recruiting.optional_abilities(playbook):
        if recruiting.optional_abilities(playbook):
            raise Refusal(
                "bad_value",
                msg("That ability is not one that {name} can pick.", name=playbook.name),
            )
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
    enlist(play, read_agent_file(play.pack, command.text("file")))


def _retire(play: Play, command: Command) -> None:
    agent = play.actor(command)
    play.add(e.AgentRetired(agent.id, agent.name))


def _advance(play: Play, command: Command) -> None:
    agent, id = play.actor(command), command.text("advance")
    playbook = play.pack.classes[agent.file.playbook]
    stats = recruiting.advanced(agent.stats, playbook, playbook.advances[id])
    more_hp, more_uses = stats.max_hp - agent.stats.max_hp, stats.uses - agent.stats.uses
    play.add(e.AdvanceTaken(agent.id, id, stats, more_hp, more_uses))


def _leave_orders(play: Play, command: Command) -> None:
    play.add(e.OrdersLeft(play.seat, command.text("rerolls")))


HANDLERS: dict[str, Handler] = {
    "create_agent": _create,
    "pick_agent": _pick,
    "roll_up_agent": _roll_up,
    "import_agent": _import,
    "send_agent": _send,
    "retire_agent": _retire,
    "take_advance": _advance,
    "standing_orders": _leave_orders,
}
