"""Lines about the mission, and the GM's own."""

from collections.abc import Iterable

from dreamtable.core.events import Line
from dreamtable.core.text import listing
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.by_event import ByEvent
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.model.words import ENDINGS

tells = ByEvent[Iterable[Line]]()

_FINDINGS = {
    "clue": "A clue to “{heading}” {text}",
    "truth": "{heading} Now you know. {text}",
    "target": "The target: {heading}. {text}",
    "exit": "The way out. {text}",
    "hazard": "{text}",
    "aside": "{heading}. {text}",
}


@tells
def _began(state: State, sitting: DreamSitting, event: e.MissionBegan) -> Iterable[Line]:
    mission, number = event.mission, len(state.played)
    team = [{"agent": a.id, "name": a.name, "bands": a.stats.bands} for a in state.agents]
    data = {"number": number, "title": mission.title, "team": team}
    yield Line("mission", f"Mission {number}: {mission.title}", data=data)
    yield Line("story", f"The dreamer: {mission.dreamer}")
    yield Line("control", f"Control's orders: {mission.orders}")
    yield Line("story", f"The law of this dream: {mission.law}")


@tells
def _entered(state: State, sitting: DreamSitting, event: e.PlaceEntered) -> Iterable[Line]:
    assert state.mission
    place = state.mission.places[event.place]
    text = f"{place.name}. {place.text}" if event.first else f"Back to {place.name}."
    return [Line("scene", text, data={"title": place.name})]


@tells
def _scene(state: State, sitting: DreamSitting, event: e.SceneSet) -> Iterable[Line]:
    text = f"{event.title}. {event.text}".rstrip()
    return [Line("scene", text, data={"title": str(event.title)})]


@tells
def _revealed(state: State, sitting: DreamSitting, event: e.Revealed) -> Iterable[Line]:
    found = event.finding
    return [Line(found.kind, _FINDINGS[found.kind].format(heading=found.heading, text=found.text))]


@tells
def _told(state: State, sitting: DreamSitting, event: e.Told) -> Iterable[Line]:
    frame = {"control": "Control: “{}”", "idea": "An idea. {}"}.get(event.kind, "{}")
    return [Line(event.kind, frame.format(event.text))]


@tells
def _clock(state: State, sitting: DreamSitting, event: e.ClockSet) -> Iterable[Line]:
    assert state.progress
    text = f"The clock: {event.clock} of {state.progress.clock_length}. {event.omen}"
    return [Line("clock", text.rstrip(), data={"clock": event.clock})]


@tells
def _fate(state: State, sitting: DreamSitting, event: e.FateChosen) -> Iterable[Line]:
    assert state.progress
    deed = "deletes" if event.fate == "deleted" else "spares"
    return [Line("fate", f"The team {deed} the target. Now for the way out.")]


@tells
def _ended(state: State, sitting: DreamSitting, event: e.MissionEnded) -> Iterable[Line]:
    yield Line("debrief", f"Debrief. {ENDINGS[event.ending]}.", data={"ending": event.ending})
    if event.epilogue:
        yield Line("story", event.epilogue)
    if event.debrief:
        yield Line("story", str(event.debrief), sitting.host)
    if event.survivors:
        names = listing(state.agent(id).name for id in event.survivors)
        yield Line("agent", f"Back alive, and due an advance: {names}.")


@tells
def _resumed(state: State, sitting: DreamSitting, event: e.MissionResumed) -> Iterable[Line]:
    return [Line("story", "The dreamer has not woken yet. Control sends in someone else.")]


@tells
def _oracle(state: State, sitting: DreamSitting, event: e.OracleAsked) -> Iterable[Line]:
    text = f"{sitting.names[event.seat]} asks the dream, “{event.question}” {event.answer}"
    return [Line("oracle", text, data={"dice": (event.face,)})]


@tells
def _briefing(state: State, sitting: DreamSitting, event: e.BriefingReleased) -> Iterable[Line]:
    briefing, gm = sitting.pack.briefings[event.briefing], gm_of(sitting)
    data = {"briefing": event.briefing, "title": briefing.title, "stamp": briefing.stamp}
    text = f"Briefing: {briefing.title}. {briefing.text}"
    yield Line("briefing", text, to=None if event.to_all else event.seats, data=data)
    if gm and not event.to_all:
        who = listing(sitting.names[seat] for seat in event.seats) or "nobody new"
        yield Line("secret", f"“{briefing.title}” goes to {who}.", to=(gm,))


@tells
def _control(state: State, sitting: DreamSitting, event: e.ControlSpoke) -> Iterable[Line]:
    if event.to is None:
        return [Line("control", f"Control: “{event.text}”")]
    text = f"Control, to {sitting.names[event.to]} alone: “{event.text}”"
    return [Line("control", text, to=(sitting.host, event.to))]


@tells
def _gm_rolled(state: State, sitting: DreamSitting, event: e.GmRolled) -> Iterable[Line]:
    secret, label = isinstance(event, e.GmRolledSecretly), f" for {event.label}" * bool(event.label)
    text = f"The GM rolls{' in secret' * secret}{label}: {event.working} = {event.total}."
    to, data = (sitting.host,) if secret else None, {"dice": event.faces, "result": event.total}
    return [Line("secret" if secret else "gm_roll", text, to=to, data=data)]


@tells
def _noted(state: State, sitting: DreamSitting, event: e.Noted) -> Iterable[Line]:
    return [Line("note", f"Note: {event.text}", to=(sitting.host,))]
