"""One agent's choices."""

from collections import Counter
from collections.abc import Sequence

from dreamtable.core.offers import Move, Offer
from dreamtable.games.dreamscapes.model.checks import D20
from dreamtable.games.dreamscapes.model.orders import disappoints
from dreamtable.games.dreamscapes.policies.approach import best_approach
from dreamtable.games.dreamscapes.policies.policy import Policy, headroom
from dreamtable.games.dreamscapes.view import AgentView, DreamscapesView

_BADLY_HURT = 4
_SWARM = 3
_TO_SPARE = 75


def agent_move(
    policy: Policy, view: DreamscapesView, agent: AgentView, offers: Sequence[Offer]
) -> Move | None:
    """What to do with one agent's offers. It never starts a fight: that is for the team."""
    if not policy.think:
        return _brightest(offers)
    can = {
        offer.data["effect"] if offer.kind == "ability" else offer.kind: offer for offer in offers
    }
    if forced := can.get("crisis_save") or can.get("roll_damage"):
        return Move(forced.id)
    if "keep" in can:
        again = can.get("reroll")
        return Move(
            again.id if again and _worth_rerolling(policy, agent, again) else can["keep"].id
        )
    if (call := can.get("answer_call")) and agent.call:
        if "approaches" in call.data:
            return Move(call.id, {"manner": best_approach(policy, view, agent, call)})
        return Move(call.id, {"manner": _best_manner(policy, call, agent.call.what)})
    if "rest" in can:
        return Move(can["rest"].id)
    if (revive := can.get("revive")) and not _safer_rescuer(view, agent, revive):
        return Move(revive.id)
    if patch := _patch(policy, view, can):
        return patch
    if "hold_back" in can:
        return _fight(policy, view, agent, can) or Move(can["hold_back"].id)
    return None


def _brightest(offers: Sequence[Offer]) -> Move | None:
    """The bright button, with whatever it has ready. With none, it lets its turn go by."""
    for offer in offers:
        if offer.bright:
            values = {f.name: f.choices[0].value for f in offer.fields if f.choices and f.required}
            if offer.kind == "answer_call":
                values["manner"] = offer.data["safest"][0]
            return Move(offer.id, values)
    return next((Move(offer.id) for offer in offers if offer.kind == "hold_back"), None)


def _safer_rescuer(view: DreamscapesView, agent: AgentView, revive: Offer) -> bool:
    """Whether to leave it to someone calmer, since it would bring on a crisis."""
    others = (each for each in view.agents if each.in_dream and each.id != agent.id)
    return bool(revive.data["crisis"]) and any(headroom(a) > headroom(agent) for a in others)


def _worth_rerolling(policy: Policy, agent: AgentView, reroll: Offer) -> bool:
    roll = agent.pending
    if not (roll and disappoints(roll) and reroll.data["crisis"] <= policy.nerve):
        return False
    return policy.bold or not (roll.check.dice or roll.check.purpose in ("search", "talk"))


def _best_manner(policy: Policy, offer: Offer, choice: str) -> str:
    data = offer.data
    success: dict[str, float] = data["success"][choice]

    def worth(manner: str) -> float:
        fear = (1 - policy.nerve) * data["crisis"][manner]
        return float(success[manner] - fear - policy.beat_price * data["beats"][manner])

    return max(success, key=worth)


def _targets(offer: Offer) -> list[str]:
    return [choice.value for choice in offer.fields[0].choices]


def _patch(policy: Policy, view: DreamscapesView, can: dict[str, Offer]) -> Move | None:
    """Heal whoever is nearly out, clear what hampers, calm whoever is on the edge."""
    if (heal := can.get("heal")) and heal.data["crisis"] <= policy.nerve:
        hurt = min((a for a in view.agents if a.id in _targets(heal)), key=lambda agent: agent.hp)
        if hurt.hp <= _BADLY_HURT:
            return Move(heal.id, {"target": hurt.id})
    if (cure := can.get("cure")) and not view.round:
        for target in _targets(cure):
            if view.handbook.conditions[target.partition(":")[2]].effect != "none":
                return Move(cure.id, {"target": target})
    if (calm := can.get("calm")) and view.round:
        racing = min((a for a in view.agents if a.id in _targets(calm)), key=headroom)
        if headroom(racing) < policy.rest_within:
            return Move(calm.id, {"target": racing.id})
    return None


def _fight(
    policy: Policy, view: DreamscapesView, agent: AgentView, can: dict[str, Offer]
) -> Move | None:
    """Go for the most wounded foe, saving strikes for a lone one or for a racing heart.

    The wary follow through only with beats to spare for the rest of the fight.
    """
    hostile = [foe for foe in view.foes if foe.hostile and foe.status == "standing"]
    if not hostile:
        return None
    sizes = Counter(foe.group for foe in view.foes)
    rarest = min(hostile, key=lambda foe: sizes[foe.group])
    if "strike" in can and (sizes[rarest.group] < _SWARM or headroom(agent) < D20):
        return Move(can["strike"].id, {"target": rarest.id})
    if agent.follow_through and not policy.bold and headroom(agent) < _TO_SPARE:
        return None
    attack = can.get("attack")
    in_reach = [foe for foe in hostile if attack and foe.id in _targets(attack)]
    if not (attack and in_reach):
        return None
    target = max(in_reach, key=lambda foe: foe.wounds).id
    return Move(attack.id, {"target": target, "manner": _best_manner(policy, attack, target)})
