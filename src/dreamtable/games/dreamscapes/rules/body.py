"""What happens to an agent's heart and HP: crisis, arrest, harm, ejecting and rest."""

from typing import Literal

from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model import heart
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.checks import save_passes
from dreamtable.games.dreamscapes.model.rescue import fell_here
from dreamtable.games.dreamscapes.rules.play import Handler, Play


def change_hp(play: Play, agent: Agent, change: int, *, dealt: bool = False) -> None:
    """Harm or heal, within 0 and full."""
    hp = min(max(agent.hp + change, 0), agent.stats.max_hp)
    play.add(e.HpChanged(agent.id, hp - agent.hp, hp, dealt))


def relieve(
    play: Play,
    agent: Agent,
    cause: Literal["rest", "crisis", "calm", "fright", "correction"],
    rate: int,
) -> None:
    """Set Heart Rate, and put the step in the trace."""
    # Only a correction can reach an agent in crisis, and the rules then look at them afresh.
    status = "active" if agent.in_dream else agent.status
    play.add(e.Relieved(agent.id, cause, rate - agent.heart_rate, rate, status))


def calm(play: Play, agent: Agent, beats: int) -> None:
    """Lower Heart Rate, but not below resting. Nobody past their maximum is spared the crisis."""
    bands, rate = agent.stats.bands, agent.heart_rate
    if bands.resting < rate <= bands.maximum:
        relieve(play, agent, "calm", heart.lowered(bands, rate, beats))


def startle(play: Play, agent: Agent, beats: int) -> None:
    """Add beats that no die has shown."""
    relieve(play, agent, "fright", agent.heart_rate + beats)


def afflict(play: Play, agent: Agent, condition: str) -> None:
    """Give a condition. Nobody can be both Careful and Reckless, so the newer one wins."""
    if condition in agent.conditions:
        return
    conditions = play.pack.conditions
    for id in agent.conditions:
        if {conditions[id].effect, conditions[condition].effect} == {"careful", "reckless"}:
            play.add(e.ConditionSet(agent.id, id, False))
    play.add(e.ConditionSet(agent.id, condition, True))


def check_vitals(play: Play) -> None:
    """Eject whoever is at 0 HP. Whoever is past their maximum, and done acting, is in crisis."""
    for agent in play.state.team:
        if not agent.hp:
            play.add(e.AgentOut(agent.id, "harm"))
        elif heart.in_crisis(agent.stats.bands, agent.heart_rate) and not agent.busy:
            if play.sitting.options["arrest"] == "instant":
                play.add(e.AgentOut(agent.id, "arrest"))
            else:
                play.add(e.CrisisBegan(agent.id, _crisis_need(play, agent)))


def _crisis_need(play: Play, agent: Agent) -> int:
    return heart.crisis_need(play.pack.heart, agent.stats.scores["malfunction"], agent.crises)


def _crisis_save(play: Play, command: Command) -> None:
    agent, typed = play.actor(command), command.text("dice")
    face, need = play.throw("d20", typed).total, _crisis_need(play, agent)
    held = save_passes(face, need)
    play.add(e.CrisisSaved(agent.id, face, need, held, bool(typed)))
    if held:
        relieve(play, agent, "crisis", heart.after_crisis(play.pack.heart, agent.stats.bands))
    else:
        play.add(e.AgentOut(agent.id, "arrest"))
        if play.state.team and f"revived:{agent.id}" not in play.state.marks:
            play.add(e.Marked(fell_here(play.state, agent.id)))
            play.add(e.Remarked("rescuable", {"name": agent.name}))


def _eject(play: Play, command: Command) -> None:
    play.add(e.AgentOut(play.actor(command).id, "choice"))


def _rest(play: Play, command: Command) -> None:
    agent, typed = play.actor(command), command.text("dice")
    bands, rate = agent.stats.bands, agent.heart_rate
    play.add(e.RestAnswered(agent.id, True))
    if play.sitting.options["rest"] == "half":
        relieve(play, agent, "rest", heart.after_half_rest(bands, rate))
    else:
        face = play.throw("d20", typed).total
        play.add(e.RestRolled(agent.id, face, bool(typed)))
        relieve(play, agent, "rest", heart.lowered(bands, rate, face))


def _skip_rest(play: Play, command: Command) -> None:
    play.add(e.RestAnswered(play.actor(command).id, False))


HANDLERS: dict[str, Handler] = {
    "crisis_save": _crisis_save,
    "eject": _eject,
    "rest": _rest,
    "skip_rest": _skip_rest,
}
