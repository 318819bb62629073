"""“Previously”: a few lines to open an evening, from only what their reader has been shown."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.message import Text, in_sentence, joined, listed, msg, plural
from dreamtable.games.dreamscapes.model.notebook import BLANK
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.queries import serving
from dreamtable.games.dreamscapes.model.state import Finding, Progress, Record, State

_FINDINGS = 3
_OUTCOMES = {
    "deleted": msg("They deleted it."),
    "spared": msg("They found it, and let it be."),
    "late": msg("The dream ended first."),
    "lost": msg("Nobody was left to finish the job."),
    "abandoned": msg("They gave it up, and came out."),
    "third": msg("They found another way."),
    "other": msg("It ended in a way that the orders had not foreseen."),
}


class Recap(Struct, frozen=True, gc=False):
    """A line. What is `told` or `quoted` can be read aloud; the reader's `own` is theirs alone."""

    kind: Literal["told", "quoted", "own"]
    text: Text


def previously(
    state: State, sitting: DreamSitting, seat: SeatId, briefings: Sequence[str]
) -> Iterator[Recap]:
    """The last mission, the one under way, and what this reader has to hand."""
    if state.history:
        yield from _last(state.history[-1], in_full=not state.playing)
    if state.playing and state.progress:
        yield from _under_way(state, state.progress)
    if state.progress:
        yield from (Recap("own", text) for text in _own(state, sitting, seat, briefings))


def _last(record: Record, *, in_full: bool) -> Iterator[Recap]:
    sent = msg(
        "In “{title}”, the team was sent to delete {target}.",
        title=record.title,
        target=in_sentence(record.target),
    )
    yield Recap("told", joined(sent, _OUTCOMES[record.ending]))
    if in_full:
        yield from _learnt(record.findings)
    yield from (Recap("quoted", text) for text in (record.epilogue, record.debrief) if text)
    if dead := [member.name for member in record.fallen]:
        yield Recap("told", _deaths(dead))


def _under_way(state: State, now: Progress) -> Iterator[Recap]:
    sent = msg(
        "The team is inside “{title}”, with orders to delete {target}.",
        title=now.title,
        target=in_sentence(now.target),
    )
    yield Recap("told", sent)
    yield from _learnt(now.findings)
    if dead := [agent.name for agent in state.agents if agent.status == "arrest"]:
        yield Recap("told", _deaths(dead))
    left = now.clock_length - now.clock
    where = joined(
        msg("We left them here: {place}.", place=now.scene_title),
        msg("They were in the middle of a fight.") if state.round else None,
        plural("The clock has {n} tick left.", "The clock has {n} ticks left.", left)
        if left > 0
        else None,
    )
    yield Recap("told", where)


def _learnt(findings: Sequence[Finding]) -> Iterator[Recap]:
    """The latest of what they learnt. A truth stands for the clues that led to it."""
    answered = {str(finding.heading) for finding in findings if finding.kind == "truth"}
    telling = [
        finding
        for finding in findings
        if finding.kind == "truth"
        or (finding.kind == "clue" and str(finding.heading) not in answered)
    ]
    telling.sort(key=lambda finding: finding.kind == "truth")
    for finding in telling[-_FINDINGS:]:
        yield Recap("quoted", joined(finding.heading, finding.text))


def _deaths(names: Sequence[str]) -> Text:
    return plural("{names} did not wake.", "{names} did not wake.", len(names), names=listed(names))


def _own(
    state: State, sitting: DreamSitting, seat: SeatId, briefings: Sequence[str]
) -> Iterator[Text]:
    is_gm = seat == gm_of(sitting)
    for agent in () if is_gm else serving(state, seat):
        if state.playing:
            yield msg(
                "You are {name}, with a Heart Rate of {rate} and {hp} HP.",
                name=agent.name,
                rate=agent.heart_rate,
                hp=agent.hp,
            )
        if agent.items:
            yield msg("{name} carries: {items}.", name=agent.name, items=listed(agent.items))
    if briefings and seat and not is_gm:
        yield msg("Your latest briefing is “{title}”.", title=briefings[-1])
    if notes := state.notebooks.get(seat, BLANK).texts:
        yield msg("Your last note: {text}", text=notes[-1])
