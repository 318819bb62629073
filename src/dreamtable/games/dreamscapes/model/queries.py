"""Questions about how things stand, which the offers and the rules must answer alike."""

from dreamtable.core.events import SeatId
from dreamtable.games.dreamscapes.model.agent import Agent, Call
from dreamtable.games.dreamscapes.model.checks import MANNERS, Manner
from dreamtable.games.dreamscapes.model.heart import in_crisis, may_reroll
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.recruiting import advances_open
from dreamtable.games.dreamscapes.model.state import MOST_AGENTS, State
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

_WEARY_WITHIN = 30


def suffers(pack: DreamscapesPack, agent: Agent, effect: str) -> bool:
    """Whether one of an agent's conditions has this effect."""
    conditions = agent.conditions
    return bool(conditions) and any(pack.conditions[id].effect == effect for id in conditions)


def able(pack: DreamscapesPack, agent: Agent) -> bool:
    """Whether an agent's abilities are working."""
    return not suffers(pack, agent, "no_abilities")


def can_use(pack: DreamscapesPack, agent: Agent, effect: str) -> bool:
    """Whether an agent has an ability with this effect, and it is working."""
    return agent.can(effect) and able(pack, agent)


def kind_of(what: str) -> str:
    """Whether this is the name of an attribute or of a save."""
    return "attribute" if what in ATTRIBUTES else "save"


def manners_open(pack: DreamscapesPack, agent: Agent, kind: str) -> tuple[Manner, ...]:
    """The manners for this kind of d20 roll. A call may require one, and so may a condition."""
    return manners_for(pack, agent.conditions, agent.call, kind)


def manners_for(
    pack: DreamscapesPack, conditions: tuple[str, ...], call: Call | None, kind: str
) -> tuple[Manner, ...]:
    """The same, for anyone who has these conditions and owes this roll."""
    if call and call.manner and kind_of(call.what) == kind:
        return (call.manner,)
    for id in reversed(conditions):
        for manner in MANNERS:
            if pack.conditions[id].effect == manner:
                return (manner,)
    return MANNERS


def can_reroll(pack: DreamscapesPack, agent: Agent, made_at: int, rate: int) -> bool:
    """Whether this agent may ignore a roll made at `made_at`, now that they are at `rate`."""
    return may_reroll(agent.stats.bands, made_at, rate) and not suffers(pack, agent, "no_reroll")


def needs(agent: Agent, effect: str) -> bool:
    """Whether a patch would help. Nobody past their maximum can be spared the crisis."""
    if effect == "heal":
        return agent.hp < agent.stats.max_hp
    if effect == "cure":
        return bool(agent.conditions)
    bands = agent.stats.bands
    return agent.heart_rate > bands.resting and not in_crisis(bands, agent.heart_rate)


def patients(state: State, healer: Agent, effect: str) -> list[Agent]:
    """The agents whom a patch would help. Nobody can calm themselves."""
    ailing = [agent for agent in state.team if needs(agent, effect)]
    return [agent for agent in ailing if agent.id != healer.id] if effect == "calm" else ailing


def serving(state: State, seat: SeatId) -> list[Agent]:
    """A seat's agents who are in the dream or, between missions, fit to enter the next."""
    out = ("arrest", "ejected") if state.playing else ("arrest",)
    return [agent for agent in state.agents if agent.seat == seat and agent.status not in out]


def room_left(state: State, sitting: DreamSitting) -> int:
    """Places on the team that neither a player nor one of the GM's own agents has."""
    gm = gm_of(sitting)
    if gm is None:
        return MOST_AGENTS - len(sitting.seats)
    return MOST_AGENTS - (len(sitting.seats) - 1) - len(serving(state, gm))


def can_resume(state: State, sitting: DreamSitting) -> bool:
    """Whether a GM's mission has lost its whole team, and would go on with a fresh agent."""
    return bool(state.progress and state.progress.ending == "lost" and gm_of(sitting))


def living(state: State, seat: SeatId) -> list[Agent]:
    """A seat's agents who could go on the next mission, the one who would go last."""
    agents = (*state.reserve, *state.agents)
    return [agent for agent in agents if agent.seat == seat and agent.status != "arrest"]


def next_team(state: State, sitting: DreamSitting) -> list[str]:
    """Who goes on the next mission: each player's latest living agent, and the GM's."""
    gm = gm_of(sitting)
    players = [seat for seat in sitting.seats if seat != gm]
    team = [agent.id for seat in players for agent in living(state, seat)[-1:]]
    team += [a.id for a in serving(state, gm)[::-1][: MOST_AGENTS - len(players)]] if gm else []
    return [agent.id for agent in (*state.agents, *state.reserve) if agent.id in team]


def advances_due(pack: DreamscapesPack, agent: Agent) -> list[str]:
    """The advances to choose from, if this agent has earned one that they have not taken."""
    file = agent.file
    earned = file.missions > len(file.advances)
    return advances_open(pack.classes[file.playbook], file) if earned else []


def weary(agent: Agent) -> bool:
    """Whether a rest is worth suggesting: two ordinary rolls might bring on a crisis."""
    return agent.stats.bands.maximum - agent.heart_rate <= _WEARY_WITHIN


def occupied(agent: Agent) -> bool:
    """Whether the story is waiting on this agent. A roll of their own choosing holds nobody up."""
    pending = agent.pending
    return bool(
        agent.call
        or agent.hit
        or agent.may_rest
        or agent.status == "crisis"
        or (pending and (pending.check.purpose or pending.check.target))
    )


def owes(state: State, agent: Agent) -> bool:
    """Whether the mission is waiting for this agent to act, roll or choose."""
    return bool((state.round and not agent.acted) or agent.call or agent.may_rest or agent.busy)


def leaders(sitting: DreamSitting) -> tuple[SeatId, ...]:
    """Who decides for the team when there is no GM: the people, if there are any."""
    return sitting.people or sitting.seats


def known_defences(state: State, pack: DreamscapesPack, agent: Agent) -> dict[str, int]:
    """The Defence of each foe, for an agent who can see it."""
    if not can_use(pack, agent, "see_defence"):
        return {}
    return {id: threat.defence for id, threat in state.threats.items()}
