"""The law, this place's oddity and questions for the target: the team's to make, or the GM's."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from dreamtable.core.fields import Choice, Field, choice
from dreamtable.core.memo import remembered
from dreamtable.core.message import Text, joined, msg, plural
from dreamtable.core.offers import Offer, offer
from dreamtable.games.dreamscapes.model import dream_moves as moves
from dreamtable.games.dreamscapes.model.agent import Agent, Stats
from dreamtable.games.dreamscapes.model.foe_rules import rule_of, rule_words
from dreamtable.games.dreamscapes.model.heart import in_crisis
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import Progress, State
from dreamtable.games.dreamscapes.model.target import FREE_QUESTIONS, unasked
from dreamtable.games.dreamscapes.model.words import scored
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.moves import Move

_SHORT = {
    "pass": msg("Get by"),
    "calm": msg("Calms hearts"),
    "mend": msg("Restores HP"),
    "time": msg("Wins a tick"),
    "clue": msg("Finds a clue"),
    "scout": msg("See ahead"),
    "ward": msg("Wards off a hazard"),
    "insight": msg("Read the next foes"),
}


def dream_moves(state: State, place: str) -> Iterator[Offer]:
    """Those that would be of use now, and whose price can be paid without ending the dream."""
    mission, progress = state.mission, state.progress
    assert mission and progress
    for move, made in _unspent(mission, progress, state.marks, place):
        if not moves.of_use(state, move.effect):
            continue
        if able := [agent for agent in state.team if _can_pay(agent, move)]:
            asks_who = move.attribute or move.price in ("beats", "harm")
            yield replace(made, fields=(_who(able, move),)) if asks_who else made
    if "target" in state.marks:
        yield from _questions(state, place)


@remembered
def _unspent(
    mission: Mission, progress: Progress, marks: frozenset[str], place: str
) -> list[tuple[Move, Offer]]:
    """The law and this place's oddity, each with an offer that has yet to ask who does it."""
    found: list[tuple[Move, Offer]] = []
    used, law = moves.tally(marks, "law"), moves.law_of(mission)
    if law and used < moves.LAW_USES:
        again = msg("This is its last use, and the clock ticks.")
        first = msg("The law can be used once more after this, for a tick.")
        hint = mission.law, again if used else first
        label = law.label if mission.law_move else msg("Invoke the law")
        moment = f"{progress.number}-{used}"
        found += _move(progress, "invoke_law", label, law, hint, used > 0, moment, place)
    oddity = mission.places[progress.place].oddity
    if oddity and f"oddity:{progress.place}" not in marks:
        moment, about = f"{progress.number}-{progress.place}", (oddity.sign, "")
        found += _move(progress, "use_oddity", oddity.label, oddity, about, False, moment, place)
    return found


def _move(
    progress: Progress,
    kind: str,
    label: Text,
    move: Move,
    about: tuple[Text, Text],
    tick: bool,
    moment: str,
    place: str,
) -> Iterator[tuple[Move, Offer]]:
    ticks = tick + (move.price == "tick")
    if ticks > moves.ticks_left(progress) or (
        move.price == "delay" and moves.out_of_time(progress)
    ):
        return
    source = msg("The law") if kind == "invoke_law" else None
    data: dict[str, Any] = {
        "effect": move.effect,
        "price": move.price,
        "ticks": ticks,
        "attribute": move.attribute,
        "caption": joined(source, _SHORT[move.effect], between=" · "),
        "read_first": True,
    }
    hint = joined(about[0], moves.terms(move.effect, move.price, move.attribute), about[1])
    yield move, offer(kind, label, moment=moment, hint=hint, data=data, place=place)


def _can_pay(agent: Agent, move: Move) -> bool:
    if move.price == "beats":
        return not in_crisis(agent.stats.bands, agent.heart_rate + moves.PRICE_IN_BEATS)
    return agent.status == "active" and (move.price != "harm" or agent.hp > moves.PRICE_IN_HP)


def _who(able: list[Agent], move: Move) -> Field:
    """The best at it comes first, or else whoever can best afford it."""

    def fitness(agent: Agent) -> int:
        if move.attribute:
            return agent.stats.scores[move.attribute]
        return agent.hp if move.price == "harm" else agent.stats.bands.maximum - agent.heart_rate

    team = sorted(able, key=fitness, reverse=True)
    options = [_doer(a.id, a.name, a.stats, a.heart_rate, a.hp, move.attribute) for a in team]
    return choice("agent", msg("Who"), options, default=team[0].id)


@remembered
def _doer(id: str, name: str, stats: Stats, rate: int, hp: int, attribute: str | None) -> Choice:
    score = attribute and scored(attribute, stats.scores[attribute])
    body = msg(
        "Heart Rate {rate} of {maximum}, {hp} HP", rate=rate, maximum=stats.bands.maximum, hp=hp
    )
    return Choice(id, name, joined(score, body, between=" · "))


def _questions(state: State, place: str) -> Iterator[Offer]:
    mission, progress = state.mission, state.progress
    assert mission and progress
    if progress.place != mission.target.place or progress.fate or state.hostiles:
        return
    asked, left = moves.tally(state.marks, "asked"), unasked(state)
    ticks = asked >= FREE_QUESTIONS and progress.clock_length > 0
    questions = [Choice(str(n), each.ask) for n, each, is_open in left if is_open]
    if not questions or ticks > moves.ticks_left(progress):
        return
    price: Text = msg("The clock ticks") if ticks else ""
    if asked < FREE_QUESTIONS and progress.clock_length:
        price = plural("Time for {n} question", "Time for {n} questions", FREE_QUESTIONS - asked)
    more = msg("With more clues, you would know what else to ask.")
    yield offer(
        "ask_target",
        msg("Question the target"),
        choice("question", msg("Question"), questions),
        moment=f"{progress.number}-{asked}",
        hint=joined(
            msg("Another question will tick the clock.") if ticks else None,
            more if len(left) > len(questions) else None,
        ),
        data={"caption": price, "ticks": int(ticks)},
        place=place,
        bright=not ticks and place == "team",
    )


def favours(state: State, sitting: DreamSitting) -> Iterator[Offer]:
    """For a GM: what each resident here would do for a team that won them over."""
    for foe in state.foes:
        rule = rule_of(state, sitting.pack, foe.id)
        if not (rule and rule.effect and foe.status == "standing"):
            continue
        if f"favour:{foe.id}" not in state.marks and moves.of_use(state, rule.effect):
            label = msg("{resident} is won over", resident=foe.name)
            hint = rule_words(sitting.pack, rule)
            yield offer("grant_favour", label, subject=foe.id, hint=hint, place="gm-story")
