"""Lines about the mission."""

from collections.abc import Iterable

from dreamtable.core.events import Line
from dreamtable.core.message import Text, joined, listed, msg
from dreamtable.core.pictures import Picture
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.by_event import ByEvent
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import Finding, State
from dreamtable.games.dreamscapes.model.words import ENDINGS
from dreamtable.games.dreamscapes.narration.exploring import signs

tells = ByEvent[Iterable[Line]]()

_REDACTED = {
    "clue": msg("A clue is revealed."),
    "truth": msg("A truth is revealed."),
    "target": msg("The target is revealed."),
    "exit": msg("The way out is revealed."),
    "hazard": msg("A hazard is sprung."),
    "aside": msg("The team learns something."),
}


def _titled(title: Text, text: Text) -> Text:
    return joined(msg("{title}.", title=title), text)


@tells
def _began(state: State, sitting: DreamSitting, event: e.MissionBegan) -> Iterable[Line]:
    mission, number = event.mission, len(state.played)
    team = [{"agent": a.id, "name": a.name, "bands": a.stats.bands} for a in state.agents]
    data = {"number": number, "title": mission.title, "team": team}
    yield Line("mission", msg("Mission {n}: {title}", n=number, title=mission.title), data=data)
    dreamer = msg("The dreamer: {dreamer}", dreamer=mission.dreamer)
    yield Line("story", dreamer, picture=mission.dreamer_picture)
    if mission.orders:
        yield Line("control", msg("Control's orders: {orders}", orders=mission.orders))
    if mission.law:
        yield Line("story", msg("The law of this dream: {law}", law=mission.law))


@tells
def _entered(state: State, sitting: DreamSitting, event: e.PlaceEntered) -> Iterable[Line]:
    assert state.mission
    place = state.mission.places[event.place]
    if not event.first:
        return [_back_to(place.name, place.picture)]
    text, redacted = _titled(place.name, place.text), msg("The team moves on.")
    echo = msg("Something comes back from an earlier dream.")
    return [
        Line("scene", text, data={"title": place.name}, redacted=redacted, picture=place.picture),
        *(Line("story", each, redacted=echo) for each in state.mission.echoes_at(event.place)),
        *signs(state, sitting, event.place),
    ]


def _back_to(place: str, picture: Picture | None = None) -> Line:
    return Line(
        "scene", msg("Back to {place}.", place=place), data={"title": place}, picture=picture
    )


@tells
def _scene(state: State, sitting: DreamSitting, event: e.SceneSet) -> Iterable[Line]:
    title = str(event.title)
    return [Line("scene", _titled(title, str(event.text)), data={"title": title})]


@tells
def _scene_ended(state: State, sitting: DreamSitting, event: e.SceneEnded) -> Iterable[Line]:
    assert state.progress
    return [_back_to(state.progress.scene_title)]


@tells
def _revealed(state: State, sitting: DreamSitting, event: e.Revealed) -> Iterable[Line]:
    found = event.finding
    heading = "" if found.kind in ("hazard", "exit") else found.heading
    data = None if found.kind == "aside" else {"finding": {"heading": heading, "text": found.text}}
    return [Line(found.kind, _found(found), data=data, redacted=_REDACTED[found.kind])]


def _found(found: Finding) -> Text:
    heading, text = found.heading, found.text
    match found.kind:
        case "clue":
            return msg("A clue to “{question}” {clue}", question=heading, clue=text)
        case "truth":
            return msg("{question} Now you know. {truth}", question=heading, truth=text)
        case "target":
            return msg("The target: {name}. {text}", name=heading, text=text)
        case "exit":
            return msg("The way out. {text}", text=text)
        case "hazard":
            return text
    return _titled(heading, text)


@tells
def _told(state: State, sitting: DreamSitting, event: e.Told) -> Iterable[Line]:
    text: Text = event.text
    if event.kind == "control":
        text = msg("Control: “{words}”", words=text)
    elif event.kind == "idea":
        text = msg("An idea. {idea}", idea=text)
    return [Line(event.kind, text)]


@tells
def _clock(state: State, sitting: DreamSitting, event: e.ClockSet) -> Iterable[Line]:
    assert state.progress
    time = msg(
        "The clock: {clock} of {length}.", clock=event.clock, length=state.progress.clock_length
    )
    return [Line("clock", joined(time, event.omen), data={"clock": event.clock}, redacted=time)]


@tells
def _fate(state: State, sitting: DreamSitting, event: e.FateChosen) -> Iterable[Line]:
    if event.fate == "third" and state.mission and (way := state.mission.target.third_way):
        text = msg("The team takes a third way: {label}. Now for the way out.", label=way.label)
        return [Line("fate", text)]
    if event.fate == "deleted":
        return [Line("fate", msg("The team deletes the target. Now for the way out."))]
    return [Line("fate", msg("The team spares the target. Now for the way out."))]


@tells
def _ended(state: State, sitting: DreamSitting, event: e.MissionEnded) -> Iterable[Line]:
    ending = msg("Debrief. {ending}.", ending=ENDINGS[event.ending])
    yield Line("debrief", ending, data={"ending": event.ending})
    if event.epilogue:
        yield Line("story", event.epilogue, redacted=msg("The epilogue is read."))
    if event.debrief:
        yield Line("story", str(event.debrief), sitting.host)
    if event.survivors:
        names = listed(state.agent(id).name for id in event.survivors)
        yield Line("agent", msg("Back alive, and due an advance: {names}.", names=names))


@tells
def _resumed(state: State, sitting: DreamSitting, event: e.MissionResumed) -> Iterable[Line]:
    if event.corrected:
        return [Line("story", msg("The dreamer has not woken yet. The mission goes on."))]
    return [Line("story", msg("The dreamer has not woken yet. Control sends in someone else."))]


@tells
def _oracle(state: State, sitting: DreamSitting, event: e.OracleAsked) -> Iterable[Line]:
    text = msg(
        "{name} asks the dream, “{question}” {answer}",
        name=sitting.names[event.seat],
        question=event.question,
        answer=event.answer,
    )
    return [Line("oracle", text, data={"dice": (event.face,)})]
