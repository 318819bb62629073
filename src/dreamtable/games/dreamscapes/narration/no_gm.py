"""Lines about a mission that runs itself."""

from collections.abc import Iterable

from dreamtable.core.events import Line
from dreamtable.core.message import Message, msg
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model import findings
from dreamtable.games.dreamscapes.model.by_event import ByEvent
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
    "got_past": msg("It works. And what did it want? {want}"),
    "stopped": msg("It does not work."),
    "too_few": msg("It does not work: {passed} got by, and it needed {needed}."),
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
