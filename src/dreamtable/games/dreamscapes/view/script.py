"""What the GM's script shows of the place where the team stands."""

from msgspec import Struct

from dreamtable.core.fields import Choice
from dreamtable.core.memo import remembered
from dreamtable.core.message import Text, msg
from dreamtable.games.dreamscapes.dreams.topics import allowed
from dreamtable.games.dreamscapes.model.approaches import described
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.readers import Briefed
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.model.ways import shut_ways
from dreamtable.games.dreamscapes.model.words import ROLLS
from dreamtable.games.dreamscapes.schema.missions import Hazard, Mission
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack


class ClueHere(Struct, frozen=True, gc=False):
    """`mark` is the value of `reveal` that gives it away. `attribute` is the roll that it takes."""

    mark: str
    title: Text
    text: str
    question: str
    attribute: str | None
    approaches: tuple[Choice, ...]


class WayHere(Struct, frozen=True, gc=False):
    """A way that is still shut. `subject` is that of the `open_way` offer that opens it."""

    subject: str
    to: str
    role: str
    sign: str


class Here(Struct, frozen=True, gc=False):
    """`hazard_terms` says what the place's hazard asks for, and what it costs."""

    clues: tuple[ClueHere, ...]
    hazard_terms: Text
    hazard_approaches: tuple[Choice, ...]
    ways: tuple[WayHere, ...]


def here(state: State, sitting: DreamSitting) -> Here:
    """The present place, in a mission that is under way."""
    assert state.mission and state.progress
    return _here(sitting.pack, state.mission, state.progress.place)


@remembered
def _here(pack: DreamscapesPack, mission: Mission, place: str) -> Here:
    clues = tuple(
        ClueHere(
            f"clue:{secret}:{index}",
            msg("Clue: takes {roll}", roll=ROLLS[clue.attribute])
            if clue.attribute
            else msg("Clue: free to anyone who looks"),
            clue.text,
            mission.secrets[secret].question,
            clue.attribute,
            described("attribute", "search", clue.careful, clue.reckless)[1:]
            if clue.attribute
            else (),
        )
        for secret, index, clue in mission.clues_at(place)
    )
    hazard = mission.places[place].hazard
    ways: tuple[Choice, ...] = ()
    if hazard and (hazard.careful or hazard.reckless):
        ways = described("save", "hazard", hazard.careful, hazard.reckless)[1:]
    shut = tuple(
        WayHere(str(n), mission.places[there].name, pack.classes[way.needs].name, way.sign)
        for n, (there, way) in enumerate(shut_ways(pack, mission, place))
    )
    return Here(clues, _terms(pack, hazard) if hazard else "", ways, shut)


def _terms(pack: DreamscapesPack, hazard: Hazard) -> Text:
    save, harm = ROLLS[hazard.save], hazard.harm
    if not hazard.condition:
        return msg("Everyone makes a {save}. Those who fail lose {harm} HP.", save=save, harm=harm)
    name = pack.conditions[hazard.condition].name
    if not harm:
        return msg("Everyone makes a {save}. Those who fail become {name}.", save=save, name=name)
    return msg(
        "Everyone makes a {save}. Those who fail lose {harm} HP and become {name}.",
        save=save,
        harm=harm,
        name=name,
    )


@remembered
def due_briefing(
    sitting: DreamSitting, briefed: Briefed, readers: tuple[tuple[str, str], ...]
) -> str | None:
    """The next briefing that nobody has, so that its moment is not missed."""
    briefings = allowed(sitting.pack.briefings, sitting.ruled_out)
    given = dict(briefed)
    held = {id for reader, _ in readers for id in given.get(reader, ())}
    unsent = (id for id in briefings if readers and id not in held)
    return min(unsent, key=lambda id: briefings[id].stage, default=None)
