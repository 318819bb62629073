"""Offers to open a way that needs a class, and to go deeper, for a GM or for a team with none."""

from collections.abc import Iterator
from typing import Any

from dreamtable.core.fields import Choice, choice
from dreamtable.core.message import Text, joined, listed, msg, plural
from dreamtable.core.offers import Offer, offer
from dreamtable.games.dreamscapes.dreams.topics import allowed
from dreamtable.games.dreamscapes.model import depths
from dreamtable.games.dreamscapes.model.agent_files import MOST_GEAR
from dreamtable.games.dreamscapes.model.heart import in_crisis
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.queries import occupied
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.model.ways import opener, shut_ways
from dreamtable.games.dreamscapes.offers.parts import named, pick

_ON_THE_MAP = ("go", "retreat")


def with_exploring(state: State, sitting: DreamSitting, others: list[Offer]) -> list[Offer]:
    """A GM's offers or a team's, and these. Below the map, a team cannot simply walk away."""
    if not state.playing:
        return others
    if depths.below(state):
        others = [each for each in others if each.kind not in _ON_THE_MAP]
    elif state.round:
        return others
    if not state.team or any(map(occupied, state.team)):
        return others
    return [*others, *_exploring(state, sitting)]


def _exploring(state: State, sitting: DreamSitting) -> Iterator[Offer]:
    assert state.progress
    gm, below = gm_of(sitting) is not None, depths.below(state)
    terms: dict[str, Any] = {"moment": f"{state.progress.number}-{state.progress.steps}"}
    terms |= {"place": "gm-story"} if gm else {"place": "team", "group": "turn"}
    if not (state.hostiles or state.round):
        yield from _ways(state, sitting, terms)
        yield from _find(state, terms | {"bright": not gm})
        if allowed(sitting.pack.tables.deeper.places, sitting.ruled_out):
            aside = {} if gm or below else {"place": "more", "group": "game"}
            yield _go_deeper(state, terms | aside | {"final": not gm})
    if below:
        yield _come_back(state, terms | {"bright": not (gm or state.hostiles)})


def _ways(state: State, sitting: DreamSitting, terms: dict[str, Any]) -> Iterator[Offer]:
    assert state.mission and state.progress
    ways = shut_ways(sitting.pack, state.mission, state.progress.place)
    # Opening one renumbers the rest, so a second tap must find its offer stale.
    terms = terms | {"moment": f"{terms['moment']}-{len(ways)}"}
    for n, (_, way) in enumerate(ways):
        if agent := opener(state, way):
            label = msg("Let {name} open the way", name=agent.name)
            data = {"caption": sitting.pack.classes[way.needs].name}
            yield offer("open_way", label, subject=str(n), hint=way.sign, data=data, **terms)


def _find(state: State, terms: dict[str, Any]) -> Iterator[Offer]:
    if not (find := state.dive.find):
        return
    label = msg("Take the find: {name}", name=find.name)
    hint = joined(find.text, depths.GIFTS[find.gives], _relief(state.dive.depth))
    if find.gives != "item":
        yield offer("take_find", label, hint=hint, **terms)
    elif able := [agent for agent in state.team if len(agent.items) < MOST_GEAR]:
        who = pick("agent", msg("Who carries it"), named(able), able[0].id)
        yield offer("take_find", label, who, hint=hint, **terms)


def _relief(depth: int) -> Text:
    return depths.RELIEVED if depth <= depths.SHALLOWS else ""


def _go_deeper(state: State, terms: dict[str, Any]) -> Offer:
    assert state.progress
    depth = state.dive.depth + 1
    dice, ticks = depths.haul_dice(depth), depths.ticks_to_climb(depth)
    cost: Text = msg("Coming back will cost everyone {dice} beats.", dice=dice)
    if state.progress.clock_length:
        cost = plural(
            "Coming back will cost {n} tick, or everyone {dice} beats.",
            "Coming back will cost {n} ticks, or everyone {dice} beats.",
            ticks,
            dice=dice,
        )
    what = msg("Something lies under the dream. There is a find on every level, and a risk.")
    data = {"caption": msg("To depth {depth}", depth=depth), "warning": cost, "depth": depth}
    label = msg("Go deeper")
    return offer("go_deeper", label, hint=joined(what, _relief(depth), cost), data=data, **terms)


def _come_back(state: State, terms: dict[str, Any]) -> Offer:
    """The default is the way that loses nothing for good, if there is one."""
    progress, depth = state.progress, state.dive.depth
    assert progress and state.mission
    dice, ticks = depths.haul_dice(depth), depths.ticks_to_climb(depth)
    most = min(depth, depths.MOST_HAUL_DICE) * depths.HAUL_DIE
    at_risk = [a.name for a in state.team if in_crisis(a.stats.bands, a.heart_rate + most)]
    risk = msg("It risks a crisis for {names}.", names=listed(at_risk)) if at_risk else None
    rolled = msg("Being hauled adds {dice} to everyone's Heart Rate.", dice=dice)
    ways = [Choice("haul", msg("Be hauled up"), joined(rolled, risk))]
    ends = progress.clock + ticks >= progress.clock_length
    if progress.clock_length:
        time = plural("Climbing takes {n} tick.", "Climbing takes {n} ticks.", ticks)
        last = msg("The clock will run out, and the dream will end.") if ends else None
        ways.append(Choice("climb", msg("Climb"), joined(time, last)))
    by = choice("by", msg("How"), ways, default="climb" if at_risk and not ends else "haul")
    where = msg("Back to {place}.", place=state.mission.places[state.dive.mouth].name)
    hint = joined(where, *(way.hint for way in ways))
    data = {"caption": msg("From depth {depth}", depth=depth)}
    return offer("come_back", msg("Come back up"), by, hint=hint, data=data, **terms)
