"""Lines about what the GM does: briefings, Control, dice, notes and rulings."""

from collections.abc import Iterable

from msgspec.structs import replace

from dreamtable.core.events import Line
from dreamtable.core.message import Text, listed, msg
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.by_event import ByEvent
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.readers import readers
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.model.words import ROLLS

tells = ByEvent[Iterable[Line]]()


def _seats(sitting: DreamSitting, ids: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(id for id in ids if id in sitting.names)


def _names(state: State, sitting: DreamSitting, ids: tuple[str, ...]) -> Text:
    names = {**sitting.names, **dict(readers(state, sitting))}
    return listed(names[id] for id in ids)


def _key(briefing: str, reader: str = "") -> str:
    return f"briefing:{briefing}:{reader}"


@tells
def _briefing(state: State, sitting: DreamSitting, event: e.BriefingReleased) -> Iterable[Line]:
    id, gm = event.briefing, gm_of(sitting)
    briefing = sitting.pack.briefings[id]
    data = {"briefing": id, "title": briefing.title, "stamp": briefing.stamp}
    text = msg("Briefing: {title}. {text}", title=briefing.title, text=briefing.text)
    redacted = msg("A briefing is released.")
    line = Line("briefing", text, data=data, redacted=redacted, picture=briefing.picture)
    if event.to_all:
        yield replace(line, key=_key(id))
        return
    for seat in _seats(sitting, event.seats):
        yield replace(line, to=(seat,), key=_key(id, seat))
    if gm:
        who = _names(state, sitting, event.seats) if event.seats else msg("nobody new")
        yield Line(
            "secret", msg("“{title}” goes to {who}.", title=briefing.title, who=who), to=(gm,)
        )


@tells
def _recalled(state: State, sitting: DreamSitting, event: e.BriefingRecalled) -> Iterable[Line]:
    id, text = event.briefing, msg("Control recalls a briefing. You never saw it.")
    if event.to_all:
        yield Line("control", text, retracts=_key(id))
        # Some of them may have been sent it privately first.
        text = msg("It is gone from your file.")
    for seat in _seats(sitting, event.readers):
        yield Line("control", text, to=(seat,), retracts=_key(id, seat))
    title, who = sitting.pack.briefings[id].title, _names(state, sitting, event.readers)
    words = msg("“{title}” is recalled from {who}.", title=title, who=who)
    yield Line("secret", words, to=(sitting.host,))


@tells
def _control(state: State, sitting: DreamSitting, event: e.ControlSpoke) -> Iterable[Line]:
    if event.to is None:
        return [Line("control", msg("Control: “{words}”", words=event.text))]
    text = msg(
        "Control, to {name} alone: “{words}”", name=sitting.names[event.to], words=event.text
    )
    return [Line("control", text, to=(sitting.host, event.to), data={"rings": event.to})]


@tells
def _gm_rolled(state: State, sitting: DreamSitting, event: e.GmRolled) -> Iterable[Line]:
    roll = {"label": event.label, "working": event.working, "total": event.total}
    data = {"dice": event.faces, "result": event.total}
    if not isinstance(event, e.GmRolledSecretly):
        text = msg("The GM rolls: {working} = {total}.", **roll)
        if event.label:
            text = msg("The GM rolls for {label}: {working} = {total}.", **roll)
        return [Line("gm_roll", text, data=data)]
    text = msg("The GM rolls in secret: {working} = {total}.", **roll)
    if event.label:
        text = msg("The GM rolls in secret for {label}: {working} = {total}.", **roll)
    return [Line("secret", text, to=(sitting.host,), data=data)]


def _note(seat: str, number: int, text: str, *, replaces: bool = False) -> Line:
    key, redacted = f"note:{seat}:{number}", msg("A note, since changed or deleted.")
    words, retracts = msg("Note: {text}", text=text), key if replaces else ""
    return Line("note", words, to=(seat,), redacted=redacted, key=key, retracts=retracts)


@tells
def _noted(state: State, sitting: DreamSitting, event: e.Noted) -> Iterable[Line]:
    return [_note(event.seat, state.notebooks[event.seat].written, event.text)]


@tells
def _note_changed(state: State, sitting: DreamSitting, event: e.NoteChanged) -> Iterable[Line]:
    return [_note(event.seat, event.number, event.text, replaces=True)]


@tells
def _note_deleted(state: State, sitting: DreamSitting, event: e.NoteDeleted) -> Iterable[Line]:
    key = f"note:{event.seat}:{event.number}"
    return [Line("note", msg("You delete a note."), to=(event.seat,), retracts=key)]


@tells
def _calls_ordered(state: State, sitting: DreamSitting, event: e.CallsOrdered) -> Iterable[Line]:
    if not event.call:
        return ()
    name, roll = state.agent(event.agent).name, ROLLS[event.call.what]
    if event.later:
        return [Line("call", msg("{name} owes another roll first: {roll}.", name=name, roll=roll))]
    return [Line("call", msg("{name} still owes a roll: {roll}.", name=name, roll=roll))]


@tells
def _reinstated(state: State, sitting: DreamSitting, event: e.Reinstated) -> Iterable[Line]:
    name = state.agent(event.agent).name
    return [Line("correction", msg("The GM puts {name} back in the dream.", name=name))]
