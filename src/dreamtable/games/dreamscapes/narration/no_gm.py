"""Lines about a mission that runs itself."""

from collections.abc import Iterable

from dreamtable.core.events import Line
from dreamtable.core.message import Message, Text, joined, msg, plural
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model import findings
from dreamtable.games.dreamscapes.model.by_event import ByEvent
from dreamtable.games.dreamscapes.model.dream_moves import DELAYS_TO_A_TICK
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import Finding, State

tells = ByEvent[Iterable[Line]]()

_REMARKS: dict[e.Remark, Message] = {
    "not_found": msg("Whatever was there to be found, it gets away from {name}."),
    "rebuffed": msg("{resident} has nothing more to say to {name}."),
    "won_over": msg("{resident} warms to {name}."),
    "hearsay": msg("Word gets about, in a dream. This comes from {place}."),
    "ran": msg("The team runs for it. Whatever is back there will be waiting, and whole."),
    "unnoticed": msg("{name} strolls by, unnoticed."),
    "watching": msg("Now {name} has to watch the others try, which is just as bad for the heart."),
    "got_past": msg("It works. And what did it want? {want}"),
    "stopped": msg("It does not work."),
    "too_few": msg("It does not work: {passed} got by, and it needed {needed}."),
    "worked": msg("It works."),
    "waited": msg("It is slow, but {name} comes to no harm."),
    "headlong": msg("{name} meets it head on."),
    "forced": msg("{name} makes it work anyway, and it hurts."),
    "foe_rule": msg("{foe} has a rule: “{rule}”"),
    "warded": msg("It passes the team by. The ward is spent."),
    "ward": msg("The next hazard will pass the team by."),
    "insight": msg("The team will know something about the next foes that it meets."),
    "time_back": msg("The night gives a little back."),
    "law": msg("The team invokes the law of the dream."),
    "law_again": msg(
        "The team invokes the law again. The dream has seen this one, and is slow to agree."
    ),
    "law_holds": msg("{law} The dream has to admit that this is so."),
    "oddity": msg("The team tries something: {label}"),
    "confronted": msg("The team lays out what it has found, and the target does not deny it."),
    "rescuable": msg(
        "A team-mate could still bring {name} back, before the team leaves this place."
    ),
}


@tells
def _remarked(state: State, sitting: DreamSitting, event: e.Remarked) -> Iterable[Line]:
    return [Line("story", Message(_REMARKS[event.remark].id, event.blanks))]


def _aside(found: Finding) -> list[Line]:
    text = msg("{heading}. {text}", heading=found.heading, text=found.text)
    return [Line(found.kind, text, redacted=msg("The team finds something out."))]


@tells
def _want_learnt(state: State, sitting: DreamSitting, event: e.WantLearnt) -> Iterable[Line]:
    return _aside(findings.want(event))


@tells
def _scouted(state: State, sitting: DreamSitting, event: e.Scouted) -> Iterable[Line]:
    return _aside(findings.report(event))


@tells
def _delayed(state: State, sitting: DreamSitting, event: e.Delayed) -> Iterable[Line]:
    if not event.change:
        return ()
    text: Text
    if event.delays < 0:
        text = plural(
            "The team has {n} delay in hand.", "The team has {n} delays in hand.", -event.delays
        )
    elif event.change > 0 and not event.delays:
        text = msg("A delay, out of the time in hand.")
    elif event.change > 0:
        text = msg("A delay: {n} of {most}.", n=event.delays, most=DELAYS_TO_A_TICK)
    else:
        text = msg("A delay won back: {n} of {most}.", n=event.delays, most=DELAYS_TO_A_TICK)
    return [Line("delay", text, data={"delays": event.delays})]


@tells
def _idea_tried(state: State, sitting: DreamSitting, event: e.IdeaTried) -> Iterable[Line]:
    text = msg("{idea} That is the way, if the team can bring it off.", idea=event.idea)
    return [Line("idea", text, redacted=msg("The team tries an idea."))]


@tells
def _idea_failed(state: State, sitting: DreamSitting, event: e.IdeaFailed) -> Iterable[Line]:
    if not event.tried:
        known = msg(
            "You know better than to try this on {foes}: {idea}", foes=event.group, idea=event.idea
        )
        return [Line("idea", known, redacted=msg("The team finds something out."))]
    text = joined(event.idea, msg("It is the wrong idea."), event.result)
    return [Line("idea", text, redacted=msg("The team tries an idea."))]


@tells
def _dream_moved(state: State, sitting: DreamSitting, event: e.DreamMoved) -> Iterable[Line]:
    return [Line("story", event.text)]


@tells
def _target_answered(
    state: State, sitting: DreamSitting, event: e.TargetAnswered
) -> Iterable[Line]:
    return [
        Line("idea", event.ask, redacted=msg("The team asks a question.")),
        Line("story", event.answer, redacted=msg("The target answers.")),
    ]


@tells
def _third_way(state: State, sitting: DreamSitting, event: e.ThirdWaySeen) -> Iterable[Line]:
    text = msg("There is a third way. {label}: {text}", label=event.label, text=event.text)
    return [Line("idea", text, redacted=msg("The team finds something out."))]
