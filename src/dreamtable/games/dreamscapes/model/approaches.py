"""What it means in the dream to be Careful or Reckless: the one costs time, the other HP."""

from dreamtable.core.fields import Choice
from dreamtable.core.message import Text, msg
from dreamtable.games.dreamscapes.model.agent import Agent, Call
from dreamtable.games.dreamscapes.model.checks import Manner
from dreamtable.games.dreamscapes.model.dream_moves import out_of_time
from dreamtable.games.dreamscapes.model.queries import kind_of, manners_open
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.schema.missions import Clue, Hazard
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

BRUISE = "d6"
"""The HP that a Reckless approach costs when its roll fails."""

TERMS: dict[str, dict[Manner, Text]] = {
    "attribute": {
        "plain": msg("No price and no prize."),
        "careful": msg("Costs a delay."),
        "reckless": msg(
            "Works even if you fail, for {dice} HP. Succeed, and win back a delay.", dice=BRUISE
        ),
    },
    "save": {
        "plain": msg("No price and no prize."),
        "careful": msg("Failing costs a delay, and nothing else."),
        "reckless": msg("Failing costs {dice} HP more.", dice=BRUISE),
    },
}
_USUAL: dict[str, tuple[Text, Text, Text]] = {
    "search": (msg("Have a look"), msg("Go over every inch"), msg("Tear the place apart")),
    "talk": (msg("Come straight out with it"), msg("Work round to it"), msg("Throw yourself in")),
    "past": (msg("Play your part"), msg("Wait for your moment"), msg("Brazen it out")),
    "attribute": (msg("Just do it"), msg("Take your time"), msg("Force it")),
    "save": (msg("Take it as it comes"), msg("Wait it out"), msg("Push straight through")),
}


def approaches_open(state: State, pack: DreamscapesPack, agent: Agent) -> tuple[Choice, ...]:
    """For each manner of the roll that an agent owes, what they would be doing, and on what terms.

    There are none where the manner is not theirs to choose, and no Careful one with no time left.
    """
    call, progress = agent.call, state.progress
    if not (call and call.priced and progress):
        return ()
    if len(manners_open(pack, agent, kind_of(call.what))) == 1:
        return ()
    written = _written(state, pack, call)
    careful, reckless = (written.careful, written.reckless) if written else (None, None)
    ways = described(kind_of(call.what), call.purpose, careful, reckless)
    return tuple(way for way in ways if way.value != "careful" or not out_of_time(progress))


def described(
    kind: str, purpose: str, careful: str | None, reckless: str | None
) -> tuple[Choice, ...]:
    """The three approaches to an attribute roll or a save, in a pack's words if it has any."""
    plain, slow, rash = _USUAL.get(purpose, _USUAL[kind])
    labels: dict[Manner, Text] = {
        "plain": plain,
        "careful": careful or slow,
        "reckless": reckless or rash,
    }
    return tuple(Choice(manner, label, TERMS[kind][manner]) for manner, label in labels.items())


def hazard_named(state: State, pack: DreamscapesPack, name: str) -> Hazard | None:
    """A place's hazard, by the place's id, or one of the pack's, as `distortion:id`."""
    assert state.mission
    if place := state.mission.places.get(name):
        return place.hazard
    if name in state.left_hazards:
        return state.left_hazards[name]
    return pack.tables.distortions.get(name.removeprefix("distortion:"))


def _written(state: State, pack: DreamscapesPack, call: Call) -> Clue | Hazard | None:
    assert state.mission and state.progress
    if call.purpose == "search":
        return state.mission.clues_at(state.progress.place)[int(call.target)][2]
    return hazard_named(state, pack, call.target) if call.purpose == "hazard" else None
