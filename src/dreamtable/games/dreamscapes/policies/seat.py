"""A whole seat's play: what a stand-in does."""

from collections.abc import Sequence
from random import Random
from types import MappingProxyType

from dreamtable.core.offers import Move, Offer
from dreamtable.games.dreamscapes.policies.agent import agent_move
from dreamtable.games.dreamscapes.policies.policy import Lore, Policy
from dreamtable.games.dreamscapes.policies.team import team_move
from dreamtable.games.dreamscapes.view import DreamscapesPrivate, DreamscapesView


def seat_move(
    policy: Policy,
    view: DreamscapesView,
    private: DreamscapesPrivate,
    offers: Sequence[Offer],
    dice: Random,
    lore: Lore = MappingProxyType({}),
) -> Move | None:
    """The next move, or None to wait. It never begins a mission, and never plays the GM.

    With no `lore`, it guesses at the way past a foe.
    """
    if private.screen:
        return None
    for agent in view.agents:
        if agent.id in private.agents:
            own = [offer for offer in offers if offer.subject.partition(":")[0] == agent.id]
            if move := agent_move(policy, view, agent, own):
                return move
    for offer in offers:
        if offer.kind == "take_advance":
            return Move(offer.id, {"advance": dice.choice(offer.fields[0].choices).value})
        if offer.kind == "roll_up_agent" and _wanted(view, private):
            return Move(offer.id, {"class": _scarcest(view, offer, dice)})
    return team_move(policy, lore, view, offers, dice)


def _wanted(view: DreamscapesView, private: DreamscapesPrivate) -> bool:
    """One agent a mission. Whether to take up a lost one again is for people to say."""
    return not private.agents if view.phase == "mission" else view.ending != "lost"


def _scarcest(view: DreamscapesView, offer: Offer, dice: Random) -> str:
    taken = [agent.file.playbook for agent in view.agents if agent.status != "arrest"]
    classes = [choice.value for choice in offer.fields[0].choices]
    return min(dice.sample(classes, len(classes)), key=taken.count)
