"""What a campaign needs of any pack that it goes on with."""

from collections.abc import Iterator

from dreamtable.core.message import Text, joined, msg
from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

_MOST_REASONS = 5


def check_pack_change(state: State, sitting: DreamSitting, pack: DreamscapesPack) -> None:
    """Words and numbers may all change. What is in use must keep its id, and what it does."""
    reasons = list(dict.fromkeys(_missing(state, sitting.pack, pack)))
    if reasons:
        text = joined(msg("That pack would break this campaign."), *reasons[:_MOST_REASONS])
        raise Refusal("pack_in_use", text)


def _missing(state: State, old: DreamscapesPack, new: DreamscapesPack) -> Iterator[Text]:
    for agent in state.agents + state.reserve:
        yield from _missing_for(agent, new)
    for id in sorted(state.briefed_to_all.union(*state.briefed.values()) - new.briefings.keys()):
        yield msg("It lacks the briefing `{id}`, which has been handed out.", id=id)
    # A GM may send a fresh team into a dream that has lost its last one.
    if state.mission and state.progress and state.progress.ending in (None, "lost"):
        foes = {threat.kind for threat in state.threats.values()} & old.foes.keys()
        places = state.mission.places.values()
        for id in sorted(foes.union(*(place.foes for place in places)) - new.foes.keys()):
            yield msg("It lacks the foe `{id}`, who is in the dream in progress.", id=id)
        for id in old.tables.distortions:
            if f"hazard:distortion:{id}" in state.marks and id not in new.tables.distortions:
                yield msg("It lacks the distortion `{id}`, which this dream has used.", id=id)
        for hazard in (place.hazard for place in places):
            if hazard and hazard.condition and hazard.condition not in new.conditions:
                yield msg(
                    "It lacks the condition `{id}`, which the dream in progress can cause.",
                    id=hazard.condition,
                )


def _missing_for(agent: Agent, new: DreamscapesPack) -> Iterator[Text]:
    name, class_id = agent.name, agent.file.playbook
    playbook = new.classes.get(class_id)
    if playbook is None:
        yield msg("It lacks the class `{id}`, which is {name}'s.", id=class_id, name=name)
        return
    for id, effect in agent.stats.abilities.items():
        if id not in playbook.abilities:
            yield msg("It lacks the ability `{id}`, which {name} has.", id=id, name=name)
        elif playbook.abilities[id].effect != effect:
            yield msg("It changes the effect of `{id}`, which {name} has.", id=id, name=name)
    for id in agent.file.advances:
        if id not in playbook.advances:
            yield msg("It lacks the advance `{id}`, which {name} has taken.", id=id, name=name)
    for id in agent.conditions:
        if id not in new.conditions:
            yield msg("It lacks the condition `{id}`, which {name} has.", id=id, name=name)
