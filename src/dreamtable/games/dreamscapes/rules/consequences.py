"""What a roll brings about, once it has been kept."""

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent, Roll
from dreamtable.games.dreamscapes.model.queries import can_use
from dreamtable.games.dreamscapes.rules import approaches, body, fights, foe_rules, missions, no_gm
from dreamtable.games.dreamscapes.rules.play import Play


def follow(play: Play, agent_id: str, roll: Roll) -> None:
    """Apply a kept roll. One that answers no call and has no target is left to the story."""
    agent, check = play.state.agent(agent_id), roll.check
    if check.kind == "ability" and agent.stats.abilities[check.what] == "heal":
        _heal(play, play.state.agent(check.target), roll.result)
    elif check.kind in ("attack", "damage", "ability"):
        _against_foe(play, agent, roll)
    else:
        worked = approaches.settle(play, agent, roll)
        agent = play.state.agent(agent_id)
        if check.purpose == "hazard" and not worked:
            _suffer_hazard(play, agent, check.target)
        elif after := no_gm.AFTER_ROLLS.get(check.purpose):
            after(play, agent, roll, worked)


def _against_foe(play: Play, agent: Agent, roll: Roll) -> None:
    kind, foe = roll.check.kind, roll.check.target
    if kind == "attack" and not roll.succeeded:
        if play.state.stands(foe):
            foe_rules.missed(play, agent, roll)
        return
    if not play.state.stands(foe):
        play.add(e.StoodDown(agent.id, agent.uses + (kind == "ability")))
    elif kind == "attack":
        if foe_rules.hit_counts(play, agent, foe):
            play.add(e.HitLanded(agent.id, foe))
    else:
        fights.harm_foe(play, foe, roll.result)
        earned = kind == "damage" and not play.state.stands(foe)
        # A new round may have begun since the attack, and brought a whole action with it.
        ready = agent.acted and can_use(play.pack, agent, "follow_through")
        if earned and ready and play.state.hostiles:
            play.add(e.FollowedThrough(agent.id))


def _heal(play: Play, patient: Agent, amount: int) -> None:
    if patient.in_dream:
        body.change_hp(play, patient, amount)


def _suffer_hazard(play: Play, agent: Agent, name: str) -> None:
    hazard = missions.hazard_named(play, name)
    if hazard.harm and agent.hp:
        body.change_hp(play, agent, -play.throw(hazard.harm).total)
    if hazard.condition:
        body.afflict(play, agent, hazard.condition)
