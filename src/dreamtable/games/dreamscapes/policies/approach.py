"""Weighing approaches: the chance of success against beats, time and HP."""

from dreamtable.core.offers import Offer
from dreamtable.games.dreamscapes.model.approaches import BRUISE
from dreamtable.games.dreamscapes.model.queries import kind_of
from dreamtable.games.dreamscapes.policies.policy import Policy
from dreamtable.games.dreamscapes.schema.values import throw_of
from dreamtable.games.dreamscapes.view import AgentView, DreamscapesView

_TIME = 3.0
"""What all the time that is left is worth, where getting what one rolls for is worth 1."""
_HEALTH = 1.5
"""The same, for all of an agent's HP."""
_STAKES = {"search": 0.6, "talk": 0.8, "hazard": 0.5}


def best_approach(policy: Policy, view: DreamscapesView, agent: AgentView, offer: Offer) -> str:
    """The manner that is worth most, by the figures and the terms on its button."""
    call, mission, data = agent.call, view.mission, offer.data
    assert call and mission
    chances: dict[str, float] = data["success"][call.what]
    if policy.manner:
        return policy.manner if policy.manner in chances else "plain"
    spare = (mission.clock_length - mission.clock) * view.handbook.delays_to_a_tick - mission.delays
    delay = _TIME / spare if mission.clock_length else 0
    bruise = _HEALTH * (throw_of(BRUISE).sides + 1) / 2 / agent.hp
    stake, saving = _STAKES.get(call.purpose, 1), kind_of(call.what) == "save"

    def worth(manner: str) -> float:
        if manner == "careful":
            won, lost = (stake, stake - delay) if saving else (stake - delay, -delay)
        elif manner == "reckless":
            won, lost = (stake, -bruise) if saving else (stake + delay, stake - bruise)
        else:
            won, lost = stake, 0
        strain = (1 - policy.nerve) * data["crisis"][manner]
        strain += policy.beat_price * data["beats"][manner]
        return float(chances[manner] * won + (1 - chances[manner]) * lost - strain)

    return max(chances, key=worth)
