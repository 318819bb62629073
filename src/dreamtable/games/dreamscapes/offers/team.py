"""The team's own choices, when there is no GM. Any person at the table may make them."""

from collections.abc import Iterator

from dreamtable.core.fields import Choice, Field, choice, text
from dreamtable.core.offers import Offer, offer
from dreamtable.games.dreamscapes.model.memo import remembered
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.queries import occupied
from dreamtable.games.dreamscapes.model.state import Progress, State
from dreamtable.games.dreamscapes.model.variant import (
    LIKELIHOODS,
    ROUNDS_TO_A_TICK,
    passes_needed,
    step_ticks,
)
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES
from dreamtable.games.dreamscapes.offers.clock import rest_offer, tick_warning
from dreamtable.games.dreamscapes.offers.parts import pick
from dreamtable.games.dreamscapes.schema.missions import Mission

_FATES = (
    Choice("deleted", "Delete it", "As ordered. The dreamer wakes without it."),
    Choice("spared", "Spare it", "Against orders. The dreamer keeps it, and all that it does."),
)


def team_offers(state: State, sitting: DreamSitting) -> Iterator[Offer]:
    """The team moves as one, so its choices wait until everyone has done what was asked."""
    progress = state.progress
    assert progress and state.mission
    yield _oracle(state.counts.oracles)
    if not state.team or any(map(occupied, state.team)):
        return
    step = f"{progress.number}-{progress.steps}"
    if progress.fate and f"exit:{progress.place}" in state.marks:
        yield offer("take_exit", "Take the exit, and wake", moment=step, group="turn")
    if state.hostiles:
        yield from _facing_foes(state, sitting, progress, step)
    else:
        yield from _leads(state, sitting, progress)
        yield from _ways_on(state.mission, progress, state.marks, step)
    if not progress.fate:
        yield offer("abandon", "Abandon the mission", moment=progress.number)


@remembered
def _oracle(moment: int) -> Offer:
    odds = pick("odds", "How likely", ((id, id.title()) for id in LIKELIHOODS), "even")
    question = text("question", "A yes-or-no question")
    return offer(
        "ask_oracle", "Ask the dream", question, odds, moment=moment, hint="Costs no beats."
    )


def _facing_foes(
    state: State, sitting: DreamSitting, progress: Progress, step: str
) -> Iterator[Offer]:
    if not state.round:
        team = len(state.team)
        terms = f"Everyone rolls, and {passes_needed(team)} must succeed" if team > 1 else "Succeed"
        for foe in {foe.group: foe for foe in reversed(state.hostiles)}.values():
            attribute = sitting.pack.foes[state.threats[foe.id].kind].way_past.attribute
            yield offer(
                "get_past",
                f"Get past {foe.group}: {ATTRIBUTES[attribute]}",
                subject=foe.id,
                group="turn",
                hint=f"{terms}, or the fight starts with the foes' attack.",
                data={"attribute": attribute},
            )
        yield offer(
            "start_fight",
            "Fight: agents first",
            moment=step,
            group="turn",
            hint=f"The clock ticks once in {ROUNDS_TO_A_TICK} rounds.",
        )
    if progress.came_from:
        yield offer("retreat", "Run back", moment=step, hint=tick_warning(progress))


def _leads(state: State, sitting: DreamSitting, progress: Progress) -> Iterator[Offer]:
    assert state.mission
    here = progress.place
    for n, (secret, index, clue) in enumerate(state.mission.clues_at(here)):
        spent = f"searched:{here}:{n}" in state.marks or f"clue:{secret}:{index}" in state.marks
        if clue.attribute and not spent:
            yield offer(
                "search",
                f"Look deeper: {ATTRIBUTES[clue.attribute]}",
                _best_at(state, clue.attribute),
                moment=f"{progress.number}-{here}",
                subject=str(n),
                group="turn",
                hint="One try, for one more clue.",
                data={"attribute": clue.attribute},
            )
    for foe in state.foes:
        if foe.status == "standing" and f"tried:{foe.id}" not in state.marks:
            attribute = sitting.pack.foes[state.threats[foe.id].kind].way_past.attribute
            yield offer(
                "talk",
                f"Approach {foe.name}: {ATTRIBUTES[attribute]}",
                _best_at(state, attribute),
                subject=foe.id,
                group="turn",
                hint="One try. Residents hear things.",
                data={"attribute": attribute},
            )


def _best_at(state: State, attribute: str) -> Field:
    team = sorted(state.team, key=lambda agent: -agent.stats.scores[attribute])
    scored = ((agent.id, f"{agent.name} ({agent.stats.scores[attribute]})") for agent in team)
    return pick("agent", "Who", scored, team[0].id)


@remembered
def _ways_on(
    mission: Mission, progress: Progress, marks: frozenset[str], step: str
) -> tuple[Offer, ...]:
    """Anywhere that can be reached through places already cleared, in one move."""
    cleared = [id for id in mission.places if f"seen:{id}" in marks]
    within_reach = {*cleared, *(there for id in cleared for there in mission.neighbours(id))}
    offers = []
    found = any(finding.kind == "target" for finding in progress.findings)
    if found and not progress.fate:
        fate = choice("fate", progress.target, _FATES)
        offers.append(offer("decide_fate", "Decide", fate, moment=progress.number, group="turn"))
    # Places not yet seen come first, the latest heard of before the rest.
    spots = sorted(progress.places, key=lambda spot: not spot.visited)[::-1]
    places = [
        Choice(s.id, s.name, "Been there" if s.visited else "")
        for s in spots
        if s.id != progress.place and s.id in within_reach
    ]
    hint = tick_warning(progress) if step_ticks(progress) else ""
    where = choice("place", "To", places)
    offers.append(offer("go", "Move on", where, moment=step, group="turn", hint=hint))
    if progress.clock + 1 < progress.clock_length:
        offers.append(rest_offer(progress))
    return tuple(offers)
