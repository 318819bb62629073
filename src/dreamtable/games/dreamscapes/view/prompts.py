"""One sentence and one bright button, so that a GM who has never run the game is never stuck."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.fields import Value
from dreamtable.core.memo import remembered
from dreamtable.core.message import Text, joined, listed, msg, plural
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.agent_files import MOST_GEAR
from dreamtable.games.dreamscapes.model.depths import below
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.queries import owes, suffers
from dreamtable.games.dreamscapes.model.rescue import fallen
from dreamtable.games.dreamscapes.model.script import first_step, unread
from dreamtable.games.dreamscapes.model.state import Progress, State
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

_ROOM_FOR_A_ROLL = 30
"""Beats below the maximum. With fewer, two ordinary rolls might bring on a crisis."""
_ROOM_FOR_A_FIGHT = 60
"""Three rounds of attack and damage, or thereabouts."""
_ROOM_FOR_A_BLOW = 15
"""With fewer, the next attack and its damage will probably bring one on."""
_HP_IN_A_ROUND = 2
"""What one agent takes off the foes, misses and all."""
_LAST_HP = 3
_FRESH = "", _ROOM_FOR_A_FIGHT


class Prompt(Struct, frozen=True, gc=False):
    """What to do next. With no `offer`, the GM is waiting.

    The button answers the offer with that key, using `values`. If a field is named in `ask`, the
    GM picks its value first; with `warn`, they read the offer's hint first. `mark` is the part of
    the script to read out next, and `besides` holds the keys of offers to show by the button.
    """

    text: Text
    offer: str = ""
    label: Text = ""
    values: dict[str, Value] = {}
    ask: str = ""
    warn: bool = False
    mark: str = ""
    besides: tuple[str, ...] = ()


def prompt(state: State, sitting: DreamSitting) -> Prompt:
    """Whatever is pressing, or else the next step of the written mission."""
    assert state.mission and state.progress
    team = state.team
    if state.requests:
        request = state.requests[0]
        words = msg("{name} is on the line.", name=state.agent(request.agent).name)
        return Prompt(words, f"answer_request:{request.id}", msg("Take the call"), ask="granted")
    owing = [agent for agent in team if owes(state, agent)]
    if state.round:
        return _in_a_fight(state, owing)
    if owing:
        words = msg("Waiting for {names}.", names=_names(owing))
        everyone = len(owing) == len(team) > 1
        return Prompt(
            msg("Waiting for everyone.") if everyone else words, besides=("withdraw_calls",)
        )
    if dying := fallen(state, sitting):
        words = msg(
            "A team-mate can bring {names} back, until the team moves on.", names=_names(dying)
        )
        return Prompt(words, besides=("move_to",))
    if state.hostiles:
        return _facing_foes(state)
    rested = f"rested:{state.progress.steps}" in state.marks
    known = state.mission, state.progress, state.marks
    tired = _FRESH if rested else _tired(sitting.pack, team)
    here = _in_this_place(*known)
    if here and sitting.by_post and here.offer.startswith("read_out:"):
        words = msg("This is in the story already. Ask what they do, and hand over. Then:")
        return replace(here, text=words, label=msg("Go on"))
    return here or _off_the_map(state) or _onwards(sitting.pack, *known, *tired)


def _off_the_map(state: State) -> Prompt | None:
    """What comes next when the team has gone deeper."""
    if not below(state):
        return None
    room = any(len(agent.items) < MOST_GEAR for agent in state.team)
    if (find := state.dive.find) and (room or find.gives != "item"):
        words = msg("There is a find here. Once they look round:")
        return Prompt(words, "take_find", ask="agent" if find.gives == "item" else "")
    words = msg("Do they go deeper, or pay to come back?")
    return Prompt(words, "come_back", ask="by", besides=("go_deeper",))


def _names(agents: Iterable[Agent]) -> Text:
    return listed([agent.name for agent in agents])


def _room(agent: Agent) -> int:
    return agent.stats.bands.maximum - agent.heart_rate


def _spent(team: list[Agent], room: int) -> list[Agent]:
    """Those whom one more round might finish, if they are half of the team or more."""
    spent = [agent for agent in team if _room(agent) < room or agent.hp <= _LAST_HP]
    return spent if 2 * len(spent) >= len(team) else []


def _nearly_beaten(state: State) -> bool:
    """Whether the team might well finish it next round, and so should have the chance."""
    left = sum(state.threats[foe.id].hp for foe in state.hostiles)
    return left <= _HP_IN_A_ROUND * len(state.team)


def _tired(pack: DreamscapesPack, team: list[Agent]) -> tuple[str, int]:
    """Whoever has most need of a rest, and could take one: their name, and the room they have."""
    able = [a for a in team if _room(a) < _ROOM_FOR_A_FIGHT and not suffers(pack, a, "no_rest")]
    worst = min(able, key=_room, default=None)
    return (worst.name, _room(worst)) if worst else _FRESH


def _in_a_fight(state: State, owing: list[Agent]) -> Prompt:
    if any(not agent.acted or agent.busy for agent in owing):
        words = msg("Round {n}: waiting for {names}.", n=state.round, names=_names(owing))
        if len(owing) == len(state.team) > 1:
            words = msg("Round {n}: waiting for everyone.", n=state.round)
        return Prompt(words, besides=("withdraw_calls",))
    if (spent := _spent(state.team, _ROOM_FOR_A_BLOW)) and not _nearly_beaten(state):
        words = plural(
            "{names} cannot take much more. Let the foes lose heart, or press on.",
            "{names} cannot take much more. Let the foes lose heart, or press on.",
            len(spent),
            names=_names(spent),
        )
        return Prompt(
            words, "end_fight", msg("The foes flee"), {"how": "fled"}, besides=("foes_act",)
        )
    return Prompt(msg("Round {n}: the agents have all acted.", n=state.round), "foes_act")


def _facing_foes(state: State) -> Prompt:
    if spent := _spent(state.team, _ROOM_FOR_A_ROLL):
        words = plural(
            "{names} is in no state to fight. Give the tell, and let a good idea work.",
            "{names} are in no state to fight. Give the tell, and let a good idea work.",
            len(spent),
            names=_names(spent),
        )
        values: dict[str, Value] = {"foe": state.hostiles[0].id, "how": "passed", "alike": True}
        return Prompt(words, "dismiss_foe", msg("It lets them by"), values)
    words = msg("Give the foes' look and tell. They may find the way past, or fight.")
    return Prompt(words, "start_fight", msg("Start the fight"))


@remembered
def _in_this_place(mission: Mission, progress: Progress, marks: frozenset[str]) -> Prompt | None:
    here, place = progress.place, mission.places[progress.place]
    if progress.own_scene:
        return Prompt(msg("This scene is yours. When it is over:"), "end_scene")
    if (reading := unread(progress, marks)) == "orders":
        words = msg("Read out the dreamer, the orders and the dream's law.")
        return Prompt(words, "read_out:orders", mark="scene")
    if reading:
        words = msg("Read out {place}, and ask what they do.", place=place.name)
        return Prompt(words, "read_out:place")
    if place.hazard and f"hazard:{here}" not in marks:
        words = msg("There is a hazard here. When they are well inside:")
        return Prompt(words, "spring_hazard", msg("Spring the hazard"), mark="hazard")
    if place.foes and f"foes:{here}" not in marks:
        return Prompt(msg("They are not alone. When the moment is right:"), "bring_foes")
    for secret, index, clue in mission.clues_at(here):
        if not clue.attribute and (mark := f"clue:{secret}:{index}") not in marks:
            words = msg("There is a free clue here. Once anyone looks round:")
            return _reveal(words, msg("Reveal the clue"), mark)
    if mission.target.place == here and "target" not in marks:
        return _reveal(msg("The target is here."), msg("Reveal the target"), "target")
    return _at_the_end(mission, progress, marks) if "target" in marks else None


def _at_the_end(mission: Mission, progress: Progress, marks: frozenset[str]) -> Prompt | None:
    way_out = f"exit:{progress.place}"
    if not progress.fate:
        words = msg("Will they delete it, or spare it? Let them argue. Then:")
        return Prompt(words, "decide_fate", ask="fate")
    if way_out in marks:
        words = msg("When they step through the exit:")
        return Prompt(words, "end_mission", ask="ending")
    if mission.exit.place == progress.place:
        return _reveal(msg("The way out is here."), msg("Reveal the exit"), way_out)
    return None


def _reveal(words: Text, label: Text, mark: str) -> Prompt:
    return Prompt(words, "reveal", label, {"what": mark}, mark=mark)


@remembered
def _onwards(
    pack: DreamscapesPack,
    mission: Mission,
    progress: Progress,
    marks: frozenset[str],
    tired: str,
    room: int,
) -> Prompt:
    """A rest, if what lies ahead needs one and the clock can spare it. Or else the way on."""
    here, there = progress.place, _next_place(mission, progress)
    ahead = mission.places[there]
    fight = f"foes:{there}" not in marks and any(pack.foes[kind].hostile for kind in ahead.foes)
    if not 0 < progress.clock_length <= progress.clock + 1 and (
        room < (_ROOM_FOR_A_FIGHT if fight else _ROOM_FOR_A_ROLL)
    ):
        words = msg("{name} could do with a rest before they go on.", name=tired)
        return Prompt(words, "call_rest", warn=True, besides=("move_to",))
    unfound = any(f"clue:{id}:{index}" not in marks for id, index, _ in mission.clues_at(here))
    if progress.fate:
        words = msg("The exit is at {place}.", place=mission.places[mission.exit.place].name)
    elif unfound:
        words = msg("If they dig, the clue here takes a roll.")
    else:
        words = msg("Ask what they do.")
    label = msg("On to {place}", place=ahead.name)
    return Prompt(joined(words, msg("When they are ready:")), "move_to", label, {"place": there})


def _next_place(mission: Mission, progress: Progress) -> str:
    """Towards the exit once the deed is done. Until then, to the nearest place not yet seen."""
    seen = {spot.id for spot in progress.places if spot.visited}
    open_to_all = mission.distances(by_ways=False)
    unseen = [id for id in open_to_all if id not in seen] or [mission.target.place]
    goals = [mission.exit.place] if progress.fate else unseen
    return first_step(mission, progress.place, goals) or mission.neighbours(progress.place)[0]
