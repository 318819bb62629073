"""Each foe's own rule, at the moments of a fight when it applies."""

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent, Roll
from dreamtable.games.dreamscapes.model.foe_rules import amount_of, rule_of
from dreamtable.games.dreamscapes.rules import body, delays
from dreamtable.games.dreamscapes.rules.play import Play


def _amount(play: Play, foe: str, kind: str) -> int:
    return amount_of(play.state, play.pack, foe, kind)


def _name_it(play: Play, foe: str) -> None:
    rule = rule_of(play.state, play.pack, foe)
    assert rule
    play.add(e.Remarked("foe_rule", {"foe": play.state.foe(foe).group, "rule": rule.name}))


def missed(play: Play, agent: Agent, roll: Roll) -> None:
    """An attack on a foe who is standing has failed."""
    foe = roll.check.target
    threat = play.state.threats[foe]
    if beats := _amount(play, foe, "feeds"):
        if gain := min(roll.beats // beats, threat.max_hp - threat.hp):
            play.add(e.FoeFed(foe, gain, threat.hp + gain))
    elif roll.check.manner == "reckless" and (harm := _amount(play, foe, "punishes_reckless")):
        _name_it(play, foe)
        body.change_hp(play, agent, -harm)


def hit_counts(play: Play, agent: Agent, foe: str) -> bool:
    """Whether a hit stands. If not, the agent has their action back to roll it again."""
    mark = f"doubted:{agent.id}:{foe}:{play.state.counts.rounds}"
    if not _amount(play, foe, "second_thoughts") or mark in play.state.marks:
        return True
    play.add(e.Marked(mark))
    play.add(e.HitDoubted(agent.id, foe))
    return False


def damage_taken(play: Play, foe: str, damage: int) -> int:
    """What is left of an agent's damage."""
    taken = max(1, damage - _amount(play, foe, "armoured"))
    if damage < _amount(play, foe, "shrugs"):
        taken = 0
    if taken < damage:
        _name_it(play, foe)
    return taken


def to_hit(play: Play, foe: str, victim: Agent) -> int:
    """What a foe needs to hit this agent."""
    state = play.state
    others = sum(each.group == state.foe(foe).group and each.id != foe for each in state.hostiles)
    edge = min(others, _amount(play, foe, "swarms"))
    if victim.zone == "optimum":
        edge += _amount(play, foe, "keeps_time")
    return max(1, state.threats[foe].to_hit - edge)


def damage_dealt(play: Play, foe: str, victim: Agent) -> int:
    """Roll a foe's damage."""
    mirrors = _amount(play, foe, "mirrors")
    damage = play.throw(victim.stats.damage if mirrors else play.state.threats[foe].damage).total
    damage += _amount(play, foe, "rises") * (play.state.round - 1)
    if victim.heart_rate > victim.stats.bands.high:
        damage += _amount(play, foe, "scolds")
    if victim.hp < victim.stats.max_hp:
        damage += _amount(play, foe, "probes")
    return damage


def after_hit(play: Play, foe: str, agent: str, damage: int) -> None:
    """What else a foe's hit does to an agent who is still up."""
    rule, victim = rule_of(play.state, play.pack, foe), play.state.agent(agent)
    if not (rule and victim.hp and victim.status == "active"):
        return
    if rule.kind == "startles":
        body.startle(play, victim, rule.amount * damage)
    elif rule.kind == "lulls":
        body.calm(play, victim, rule.amount)
    elif rule.kind == "inflicts" and rule.condition:
        body.afflict(play, victim, rule.condition)


def each_round(play: Play, foe: str) -> None:
    """What a sort of foe does once a round, however many of them there are."""
    mark = f"round:{play.state.counts.rounds}:{play.state.threats[foe].kind}"
    dread, hastens = _amount(play, foe, "dread"), _amount(play, foe, "hastens")
    if not (dread or hastens) or mark in play.state.marks:
        return
    play.add(e.Marked(mark))
    _name_it(play, foe)
    if hastens:
        delays.delay(play)
        return
    for agent in play.state.team:
        if agent.status == "active":
            body.startle(play, agent, dread)
