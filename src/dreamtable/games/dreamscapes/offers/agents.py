"""All that one agent may do in a mission."""

from functools import lru_cache

from dreamtable.core.message import Text, msg
from dreamtable.core.offers import Offer, at_moment, offer
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.approaches import approaches_open
from dreamtable.games.dreamscapes.model.foe_rules import within_reach
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of, unpeopled
from dreamtable.games.dreamscapes.model.queries import known_defences
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.odds.button import Roller
from dreamtable.games.dreamscapes.offers import abilities, rolls
from dreamtable.games.dreamscapes.offers.clock import fight_warning
from dreamtable.games.dreamscapes.offers.figures import roller_of
from dreamtable.games.dreamscapes.offers.gear import gear_offers
from dreamtable.games.dreamscapes.offers.rescue import rescues


def agent_offers(state: State, sitting: DreamSitting, agent: Agent) -> list[Offer]:
    """An agent in the middle of something has only that to finish."""
    assert state.progress
    if agent.status == "crisis":
        return [rolls.crisis(sitting, agent)]
    roller = roller_of(state, sitting, agent)
    if agent.pending:
        check = agent.pending.check
        at_foe = check.target in state.threats or check.kind in ("attack", "damage")
        defence = known_defences(state, sitting.pack, agent).get(check.target)
        stands = not at_foe or state.stands(check.target)
        return list(rolls.keep_or_reroll(sitting, agent, roller, stands, defence))
    if agent.hit:
        return [rolls.damage(sitting, agent, roller, state.stands(agent.hit))]
    ways = approaches_open(state, sitting.pack, agent)
    offers = rolls.free_to_roll(unpeopled(sitting), agent, roller, state.progress.clock, ways)
    if not abilities.cannot_act(state, sitting, agent):
        offers += _actions(state, sitting, agent, roller)
    if agent.items:
        offers += gear_offers(state, agent)
    return offers


def _actions(state: State, sitting: DreamSitting, agent: Agent, roller: Roller) -> list[Offer]:
    own = abilities.ability_offers(state, sitting, agent, roller)
    if reached := within_reach(state, sitting.pack, agent):
        known = known_defences(state, sitting.pack, agent)
        targets = tuple([(foe.id, foe.name, known.get(foe.id)) for foe in reached])
        own.insert(0, rolls.attack(unpeopled(sitting), agent, roller, targets, state.round > 0))
    if state.round:
        assert state.progress
        warning = "" if gm_of(sitting) else fight_warning(state.progress, state.round)
        own.append(_hold_back(agent.id, agent.follow_through, warning))
    offers = [*rescues(state, sitting, agent), *at_moment(agent.moment, *own)]
    if not agent.follow_through:
        offers.append(_eject(agent.id, len(state.played)))
    return offers


@lru_cache(maxsize=256)
def _hold_back(agent: str, stopping: bool, warning: Text) -> Offer:
    label = msg("Stop there") if stopping else msg("Hold back")
    data = {"warning": warning} if warning else None
    return offer(
        "hold_back", label, subject=agent, group="turn", hint=warning, data=data, place="fight"
    )


@lru_cache(maxsize=256)
def _eject(agent: str, mission: int) -> Offer:
    label = msg("Eject from the dream")
    hint = msg("You wake, alive, and are out of this mission.")
    return offer("eject", label, moment=mission, subject=agent, hint=hint, final=True, place="more")
