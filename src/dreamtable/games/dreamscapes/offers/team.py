"""The team's own choices, when there is no GM. Any person at the table may make them.

In `data`, a `caption` goes on the button, and a `warning` must be seen before it is pressed.
"""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from dreamtable.core.fields import Choice, Field, choice, text
from dreamtable.core.memo import remembered
from dreamtable.core.message import Text, joined, msg, msg_as
from dreamtable.core.offers import Offer, offer
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.heart import in_crisis
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.orders import most_d20_beats
from dreamtable.games.dreamscapes.model.queries import occupied, weary
from dreamtable.games.dreamscapes.model.state import Figure, Progress, Spot, State
from dreamtable.games.dreamscapes.model.target import third_way
from dreamtable.games.dreamscapes.model.variant import (
    ROUNDS_TO_A_TICK,
    step_ticks,
    strain_words,
)
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES, scored
from dreamtable.games.dreamscapes.offers.clock import (
    fight_warning,
    last_tick,
    rest_offer,
    tick_warning,
)
from dreamtable.games.dreamscapes.offers.dream_moves import dream_moves
from dreamtable.games.dreamscapes.offers.exploring import with_exploring
from dreamtable.games.dreamscapes.offers.getting_past import get_past
from dreamtable.games.dreamscapes.offers.parts import pick
from dreamtable.games.dreamscapes.offers.rescue import leaving_warning
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.moves import ThirdWay

_FATES = (
    Choice("deleted", msg("Delete it"), msg("As ordered. The dreamer wakes without it.")),
    Choice(
        "spared",
        msg("Spare it"),
        msg("Against orders. The dreamer keeps it, and all that it does."),
    ),
)
_LEAVING = ("go", "retreat", "take_exit", "open_way", "go_deeper", "come_back")
_TICKS = msg("The clock ticks")
_RISK = msg("Risks a crisis")
_ODDS = (("even", msg("Even")), ("likely", msg("Likely")), ("unlikely", msg("Unlikely")))


def team_offers(state: State, sitting: DreamSitting) -> Iterator[Offer]:
    """The team moves as one, so its choices wait until everyone has done what was asked."""
    progress = state.progress
    assert progress and state.mission
    if not state.team:
        yield _give_up(progress)
    elif not any(map(occupied, state.team)):
        offers = with_exploring(state, sitting, list(_choices(state, sitting, progress)))
        warning = leaving_warning(state, sitting)
        yield from (_unwise(each, warning) for each in offers) if warning else _one_bright(offers)
        if not progress.fate:
            yield _abandon(progress.number)
    yield _oracle(state.counts.oracles)


def _one_bright(offers: list[Offer]) -> list[Offer]:
    """Of the offers that are fit to be bright, only the first stays so."""
    first = next((each for each in offers if each.bright), None)
    return [_dimmed(each) if each.bright and each is not first else each for each in offers]


def _dimmed(bright: Offer) -> Offer:
    return replace(bright, bright=False)


def _unwise(choice: Offer, warning: Text) -> Offer:
    """While someone could be brought back nothing else is bright, and leaving must be meant."""
    if choice.kind not in _LEAVING:
        return _dimmed(choice)
    data = (choice.data or {}) | {"warning": warning}
    return replace(choice, hint=joined(warning, choice.hint), data=data, final=True, bright=False)


def _choice(kind: str, label: Text, *fields: Field, **more: Any) -> Offer:
    return offer(kind, label, *fields, group="turn", place="team", **more)


def _choices(state: State, sitting: DreamSitting, progress: Progress) -> Iterator[Offer]:
    assert state.mission
    step = f"{progress.number}-{progress.steps}"
    if progress.fate and f"exit:{progress.place}" in state.marks:
        yield _choice("take_exit", msg("Take the exit, and wake"), moment=step, bright=True)
    if state.hostiles:
        yield from _facing_foes(state, sitting, progress, step)
        yield from dream_moves(state, "team")
        return
    yield from dream_moves(state, "team")
    if "target" in state.marks and not progress.fate:
        yield _decide(progress, state.mission.target.third_way, bool(third_way(state)))
    tired = any(map(weary, state.team))
    if not last_tick(progress):
        # One tick is kept in hand for the walking that is still to do.
        wise = tired and not 0 < progress.clock_length <= progress.clock + 2
        yield _rest(progress, tired, wise)
    yield from _leads(state, sitting, progress)
    yield _go(state.mission, progress, state.marks, step)


@remembered
def _rest(progress: Progress, tired: bool, wise: bool) -> Offer:
    place, data = "team" if tired else "more", {"caption": _TICKS}
    return replace(rest_offer(progress), place=place, bright=wise, data=data)


@remembered
def _oracle(moment: int) -> Offer:
    odds = pick("odds", msg("How likely"), _ODDS, "even")
    question = text("question", msg("A yes-or-no question"))
    label, hint = msg("Ask the dream"), msg("It answers yes or no, and costs no beats.")
    return offer("ask_oracle", label, question, odds, moment=moment, hint=hint, place="more")


@remembered
def _abandon(moment: int) -> Offer:
    hint = msg("Everyone wakes, with the job undone.")
    label = msg("Abandon the mission")
    return offer("abandon", label, moment=moment, hint=hint, final=True, place="more")


def _give_up(progress: Progress) -> Offer:
    """With everyone out, the mission waits for a new agent, or for this."""
    if progress.fate:
        hint = msg("Nobody is left in the dream, but the deed stands.")
        label = msg("Go to the debrief")
    else:
        hint = msg("The mission is lost, and no new agent can take it up.")
        label = msg("Give up the mission")
    done = bool(progress.fate)
    return _choice("abandon", label, moment=progress.number, hint=hint, final=not done, bright=done)


@remembered
def _decide(progress: Progress, way: ThirdWay | None, known: bool) -> Offer:
    third = [Choice("third", way.label, way.text)] if way and known else []
    more = msg("A team that knew more might see another way.") if way and not known else None
    caption = msg("Delete it, spare it, or neither") if third else msg("Delete it, or spare it")
    found = next(found for found in progress.findings if found.kind == "target")
    return _choice(
        "decide_fate",
        msg("Decide"),
        choice("fate", progress.target, [*_FATES, *third], hint=found.text),
        moment=progress.number,
        hint=joined(more, msg("There is no changing your mind afterwards.")),
        data={"caption": caption},
        final=True,
        bright=True,
    )


def _facing_foes(
    state: State, sitting: DreamSitting, progress: Progress, step: str
) -> Iterator[Offer]:
    if not state.round:
        for foe in {foe.group: foe for foe in reversed(state.hostiles)}.values():
            yield get_past(state, sitting, foe)
        warning = fight_warning(progress, 0)
        usual = msg("The clock ticks once in {rounds} rounds.", rounds=ROUNDS_TO_A_TICK)
        label, data = msg("Fight: agents first"), {"warning": warning}
        yield _choice("start_fight", label, moment=step, hint=warning or usual, data=data)
    if progress.came_from:
        ends = last_tick(progress)
        yield offer(
            "retreat",
            msg("Run back"),
            moment=step,
            hint=tick_warning(progress),
            data={"caption": msg("Ends the dream") if ends else _TICKS},
            final=ends,
            place="team",
        )


def _way_past(state: State, sitting: DreamSitting, foe: Figure) -> str:
    return sitting.pack.foes[state.threats[foe.id].kind].way_past.attribute


def _attribute_caption(state: State, attribute: str) -> Text:
    only, *others = state.team
    return ATTRIBUTES[attribute] if others else scored(attribute, only.stats.scores[attribute])


def _leads(state: State, sitting: DreamSitting, progress: Progress) -> Iterator[Offer]:
    assert state.mission
    here = progress.place
    for n, (secret, index, clue) in enumerate(state.mission.clues_at(here)):
        spent = f"searched:{here}:{n}" in state.marks or f"clue:{secret}:{index}" in state.marks
        if clue.attribute and not spent:
            hint = msg("One try at {roll}, for one more clue.", roll=ATTRIBUTES[clue.attribute])
            who, terms = _lead(state, sitting, clue.attribute)
            terms |= {"moment": f"{progress.number}-{here}", "subject": str(n), "hint": hint}
            yield _choice("search", msg("Look deeper"), who, **terms)
    for foe in state.foes:
        if foe.status == "standing" and f"tried:{foe.id}" not in state.marks:
            attribute = _way_past(state, sitting, foe)
            hint = msg("One try at {roll}. Residents hear things.", roll=ATTRIBUTES[attribute])
            who, terms = _lead(state, sitting, attribute)
            label = msg("Approach {resident}", resident=foe.name)
            yield _choice("talk", label, who, subject=foe.id, hint=hint, **terms)


def _lead(state: State, sitting: DreamSitting, attribute: str) -> tuple[Field, dict[str, Any]]:
    """Who is to roll, best first. A lead is bright only if someone could follow it safely."""
    most = most_d20_beats("careful", sitting.options["spare_die"])
    team = sorted(state.team, key=lambda agent: -agent.stats.scores[attribute])
    safe = [agent for agent in team if not in_crisis(agent.stats.bands, agent.heart_rate + most)]

    def option(agent: Agent) -> Choice:
        label = msg("{name} ({score})", name=agent.name, score=agent.stats.scores[attribute])
        maximum = agent.stats.bands.maximum
        rate = msg("Heart Rate {rate} of {maximum}.", rate=agent.heart_rate, maximum=maximum)
        return Choice(agent.id, label, joined(rate, None if agent in safe else _RISK))

    who = choice("agent", msg("Who"), map(option, team), default=team[0].id)
    caption = joined(_attribute_caption(state, attribute), None if safe else _RISK, between=" · ")
    return who, {"data": {"attribute": attribute, "caption": caption}, "bright": bool(safe)}


@remembered
def _go(mission: Mission, progress: Progress, marks: frozenset[str], step: str) -> Offer:
    """Anywhere that can be reached through places already cleared, in one move."""
    cleared = [id for id in mission.places if f"seen:{id}" in marks]
    within_reach = {*cleared, *(there for id in cleared for there in mission.neighbours(id))}

    def note(spot: Spot) -> Text:
        if f"exit:{spot.id}" in marks:
            return msg("The way out")
        return msg("Been there") if spot.visited else ""

    # Places not yet seen come first, the latest heard of before the rest.
    spots = sorted(progress.places, key=lambda spot: not spot.visited)[::-1]
    places = [
        Choice(spot.id, spot.name, note(spot))
        for spot in spots
        if spot.id != progress.place and spot.id in within_reach
    ]
    hint = tick_warning(progress) if step_ticks(progress) else ""
    ends = bool(hint) and last_tick(progress)
    return _choice(
        "go",
        msg("Move on"),
        choice("place", msg_as("a place", "To"), places),
        moment=step,
        hint=joined(hint, strain_words(mission)) if mission.strain else hint,
        data={"warning" if ends else "caption": hint} if hint else None,
        final=ends,
        bright=True,
    )
