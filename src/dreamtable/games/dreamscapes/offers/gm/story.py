"""The GM's offers that move the mission on: places, scenes, secrets, the clock and the end."""

from msgspec.structs import replace

from dreamtable.core.fields import PROSE_LENGTH, Choice, boolean, choice, integer, text
from dreamtable.core.memo import remembered
from dreamtable.core.message import Text, joined, listed, msg, msg_as
from dreamtable.core.offers import Group, Offer, at_moment, offer
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.script import unread
from dreamtable.games.dreamscapes.model.state import Fate, Progress, State
from dreamtable.games.dreamscapes.model.words import ENDINGS, ROLLS
from dreamtable.games.dreamscapes.offers.clock import rest_offer, tick_warning
from dreamtable.games.dreamscapes.offers.parts import pick
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

_CLOSING = (
    text(
        "debrief",
        msg("Debrief"),
        PROSE_LENGTH,
        required=False,
        hint=msg("Words of your own take the place of the written epilogue."),
    ),
    boolean("epilogue", msg("Read the written epilogue as well")),
)
_WHEN_TO_TICK = msg("Tick it when they dawdle, or make a spectacle of themselves.")
_FATES = ("deleted", msg("They delete it")), ("spared", msg("They spare it"))
_SET_SCENE = offer(
    "set_scene",
    msg("Set a scene of your own"),
    text("title", msg("Title")),
    text("text", msg("Description"), PROSE_LENGTH, required=False),
    place="gm-story",
)


def story(state: State, sitting: DreamSitting) -> list[Offer]:
    """In a fight, none of it is what play is waiting on."""
    assert state.mission and state.progress
    known = sitting.pack, state.mission, state.progress, state.marks, state.guarded
    return _story(*known, state.round > 0, bool(state.hostiles), bool(state.team))


@remembered
def _story(
    pack: DreamscapesPack,
    mission: Mission,
    progress: Progress,
    marks: frozenset[str],
    guarded: tuple[str, ...],
    fight: bool,
    foes: bool,
    anyone: bool,
) -> list[Offer]:
    seen = frozenset(spot.id for spot in progress.places if spot.visited)
    offers = [
        *_here(pack, mission, progress, marks, "game" if fight else "turn"),
        *at_moment(_step(progress), _move(mission, progress.place, seen, guarded, fight, foes)),
        _SET_SCENE,
    ]
    if length := progress.clock_length:
        offers += _ticking(progress.number, progress.clock, length, tick_warning(progress))
    offers.append(_ending(progress.number, progress.fate, bool(mission.target.third_way)))
    if anyone and not fight:
        offers.append(replace(rest_offer(progress), place="gm", bright=False))
    return offers


def _step(progress: Progress) -> str:
    return f"{progress.number}-{progress.steps}"


def _here(
    pack: DreamscapesPack, mission: Mission, progress: Progress, marks: frozenset[str], group: Group
) -> list[Offer]:
    """What this place holds, in the order in which it is usually played."""
    here, place, step = progress.place, mission.places[progress.place], _step(progress)
    offers = []
    if mark := unread(progress, marks):
        label = msg("I have read it out")
        offers.append(offer("read_out", label, subject=mark, moment=step, place="gm"))
    if place.hazard and f"hazard:{here}" not in marks:
        label, hint = (
            msg("Spring the hazard: {save}", save=ROLLS[place.hazard.save]),
            place.hazard.text,
        )
        offers.append(
            offer("spring_hazard", label, moment=step, group=group, hint=hint, place="gm")
        )
    if place.foes and f"foes:{here}" not in marks:
        label = msg("Bring in: {foes}", foes=listed(pack.foes[kind].name for kind in place.foes))
        scaled = msg("Their numbers are scaled to the team.")
        offers.append(offer("bring_foes", label, moment=step, group=group, hint=scaled, place="gm"))
    offers += _reveals(mission, here, marks, group)
    if "target" in marks and not progress.fate:
        third = [("third", way.label)] if (way := mission.target.third_way) else []
        offers.append(
            offer(
                "decide_fate",
                msg("Record their choice"),
                pick("fate", progress.target, [*_FATES, *third]),
                moment=progress.number,
                hint=msg("The deed stands, even if the clock then runs out."),
                final=True,
                place="gm",
            )
        )
    if progress.own_scene:
        label = msg("Back to {place}", place=place.name)
        offers.append(offer("end_scene", label, moment=step, place="gm"))
    return offers


@remembered
def _reveals(mission: Mission, here: str, marks: frozenset[str], group: Group) -> list[Offer]:
    offers = []
    if unrevealed := [what for what in _revealable(mission, here) if what.value not in marks]:
        what = choice("what", msg("What"), unrevealed)
        offers.append(offer("reveal", msg("Reveal"), what, group=group, place="gm"))
    truths = [
        Choice(f"truth:{id}", secret.question, secret.truth)
        for id, secret in mission.secrets.items()
        if f"truth:{id}" not in marks
    ]
    if truths:
        what = choice("what", msg("Question"), truths)
        hint = msg("Everyone will read the whole answer.")
        label = msg("Reveal the truth")
        offers.append(offer("reveal_truth", label, what, hint=hint, final=True, place="gm"))
    return offers


@remembered
def _revealable(mission: Mission, here: str) -> list[Choice]:
    """Every clue, the target and the exit, with what lies in this place first."""
    found: list[tuple[str, str, Text, str]] = [
        (
            clue.place,
            f"clue:{id}:{index}",
            msg("Clue ({roll})", roll=ROLLS[clue.attribute])
            if clue.attribute
            else msg("Clue (free)"),
            clue.text,
        )
        for id, secret in mission.secrets.items()
        for index, clue in enumerate(secret.clues)
    ]
    target, way_out = mission.target, mission.exit
    found.append((target.place, "target", msg("The target"), target.text))
    found.append((way_out.place, f"exit:{way_out.place}", msg("The exit"), way_out.text))
    found.sort(key=lambda item: item[0] != here)
    return [
        Choice(
            mark,
            msg("{what}, here", what=what)
            if at == here
            else msg("{what}, {place}", what=what, place=mission.places[at].name),
            words,
        )
        for at, mark, what, words in found
    ]


@remembered
def _move(
    mission: Mission,
    here: str,
    seen: frozenset[str],
    guarded: tuple[str, ...],
    fight: bool,
    foes: bool,
) -> Offer:
    """Every other place: next door first, and new places before those already seen.

    `data["next_door"]` gives each place that is one step away, with what else is known of it.
    """
    near = mission.neighbours(here)
    ways, doors = [], {}
    for id in sorted(mission.places, key=lambda id: (id not in near, id in seen)):
        if id == here:
            continue
        facts = (
            msg("Been there") if id in seen else None,
            msg("Foes waiting") if id in guarded else None,
            msg("The target") if id == mission.target.place else None,
            msg("The exit") if id == mission.exit.place else None,
        )
        if id in near:
            doors[id] = joined(*facts, between=" · ")
        door = msg("Next door") if id in near else None
        ways.append(Choice(id, mission.places[id].name, joined(door, *facts, between=" · ")))
    hint: Text = ""
    if foes:
        hint = (
            msg("Leaving breaks off the fight. The foes stay here, with their wounds.")
            if fight
            else msg("The foes stay here, and will be waiting.")
        )
    return offer(
        "move_to",
        msg("Move on"),
        choice("place", msg_as("a place", "To"), ways),
        group="game" if fight else "turn",
        hint=hint,
        data={"next_door": doors},
        place="gm",
    )


@remembered
def _ticking(number: int, clock: int, length: int, warning: Text) -> list[Offer]:
    hint, now = joined(_WHEN_TO_TICK, warning), msg("Now {value}", value=clock)
    ticks = integer("clock", msg("Ticks so far"), 0, length - 1, hint=now)
    time = f"{number}-{clock}"
    return [
        offer("tick_clock", msg("Tick the clock"), moment=time, hint=hint, place="gm-story"),
        offer("set_clock", msg("Correct the clock"), ticks, place="gm-story"),
    ]


@remembered
def _ending(number: int, fate: Fate | None, third_way: bool) -> Offer:
    closed = ("lost",) if third_way else ("lost", "third")
    endings = (
        Choice(id, words, msg("As they chose") if id == fate else "")
        for id, words in sorted(ENDINGS.items(), key=lambda item: item[0] != fate)
        if id not in closed
    )
    closing = choice("ending", msg("How it ended"), endings), *_CLOSING
    return offer("end_mission", msg("End with a debrief"), *closing, moment=number, place="gm")
