"""How things stand, in a few lines for a terminal."""

from collections.abc import Iterator

from dreamtable.core.message import Text, joined, msg, plural
from dreamtable.games.dreamscapes.model.words import ENDINGS
from dreamtable.games.dreamscapes.view.public import AgentView, DreamscapesView, FoeView, Handbook
from dreamtable.games.dreamscapes.view.seat import DreamscapesPrivate


def describe(view: DreamscapesView, private: DreamscapesPrivate | None) -> Iterator[Text]:
    """The mission, each agent, and each foe who is standing."""
    if mission := view.mission:
        where = msg(
            "{title}: {where}. Clock {clock} of {length}.",
            title=mission.title,
            where=ENDINGS[mission.ending] if mission.ending else mission.scene_title,
            clock=mission.clock,
            length=mission.clock_length,
        )
        if not mission.clock_length:
            stands = ENDINGS[mission.ending] if mission.ending else mission.scene_title
            where = msg("{title}: {where}.", title=mission.title, where=stands)
        yield joined(where, msg("Round {n}.", n=view.round) if view.round else None)
    for agent in view.agents:
        line = _agent_line(view.handbook, agent)
        yield msg("{agent} (yours)", agent=line) if private and agent.id in private.agents else line
    for foe in view.foes:
        if foe.status == "standing" and not view.ending:
            yield _foe_line(foe, private)


def _agent_line(handbook: Handbook, agent: AgentView) -> Text:
    playbook = handbook.classes[agent.file.playbook]
    facts: list[Text] = [msg("in cardiac arrest") if agent.status == "arrest" else msg("ejected")]
    if agent.in_dream:
        facts = [_heart(agent), msg("HP {hp} of {full}", hp=agent.hp, full=agent.stats.max_hp)]
        if agent.stats.uses:
            one, many = playbook.use_names
            facts.append(plural("{n} {use}", "{n} {uses}", agent.uses, use=one, uses=many))
        facts += [*(handbook.conditions[id].name for id in agent.conditions), *agent.items]
    all_facts = joined(*facts, between=" · ")
    return msg("{name} ({role}): {facts}", name=agent.name, role=playbook.name, facts=all_facts)


def _heart(agent: AgentView) -> Text:
    bands = agent.stats.bands
    figures = {
        "rate": agent.heart_rate,
        "most": bands.maximum,
        "low": bands.low,
        "high": bands.high,
    }
    match agent.zone:
        case "optimum":
            return msg("Heart Rate {rate} of {most}, in optimum ({low}–{high})", **figures)
        case "crisis":
            return msg("Heart Rate {rate} of {most}, IN CRISIS ({low}–{high})", **figures)
    return msg("Heart Rate {rate} of {most} ({low}–{high})", **figures)


def _foe_line(foe: FoeView, private: DreamscapesPrivate | None) -> Text:
    facts = [msg("hostile") if foe.hostile else msg("resident")]
    defence = private.defences.get(foe.id) if private else None
    if private and private.screen:
        threat = private.screen.threats[foe.id]
        facts += [msg("HP {hp}", hp=threat.hp), msg("hits on {need}+", need=threat.to_hit)]
        defence = threat.defence
    elif foe.wounds:
        facts.append(plural("{n} HP lost", "{n} HP lost", foe.wounds))
    if defence:
        facts.append(msg("Defence {defence}", defence=defence))
    return msg("{name}: {facts}", name=foe.name, facts=joined(*facts, between=" · "))
