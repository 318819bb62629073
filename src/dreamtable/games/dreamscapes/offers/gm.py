"""The GM's offers. Those in the "turn" group are what the mission has ready, here and now."""

from collections.abc import Iterator

from dreamtable.core.events import SeatId
from dreamtable.core.fields import (
    NAME_LENGTH,
    PROSE_LENGTH,
    Choice,
    Field,
    boolean,
    choice,
    integer,
    text,
)
from dreamtable.core.offers import Group, Offer, offer
from dreamtable.core.text import listing
from dreamtable.games.dreamscapes.model.checks import D20, MANNERS, NO_DEFENCE
from dreamtable.games.dreamscapes.model.memo import remembered
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import MOST_FOES, Figure, Progress, Request, State
from dreamtable.games.dreamscapes.model.words import ENDINGS, EVERYONE, NUMBERS, ROLLS
from dreamtable.games.dreamscapes.offers.clock import rest_offer, tick_warning
from dreamtable.games.dreamscapes.offers.parts import EXPRESSION, Named, dice_field, named, pick
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

_ALL = ((EVERYONE, "Everyone"),)
_LIMITS = {
    "heart_rate": (1, 400),
    "hp": (0, 200),
    "uses": (0, 20),
    "crises": (0, 20),
    "max_hp": (1, 200),
    "defence": (2, NO_DEFENCE),
}
_CORRECTIONS = [
    integer(name, label, *_LIMITS.get(name, (1, D20)), required=False)
    for name, label in NUMBERS.items()
]
_FOE_NUMBERS = (
    integer("hp", "HP", *_LIMITS["max_hp"], required=False),
    integer("to_hit", "To hit", 1, D20, required=False),
    integer("defence", "Defence", *_LIMITS["defence"], required=False),
    integer("attacks", "Attacks", 1, 6, required=False),
)
_ROLL = pick("roll", "Roll", ROLLS.items())
_MANNER = pick(
    "manner",
    "Manner",
    [("any", "Their choice"), *((each, each.title()) for each in MANNERS)],
    "any",
)
_REASON = text("reason", "What for", required=False)
_AMOUNT = text("amount", "HP lost", hint="Dice such as d6, or a number")
_CLOSING = (
    pick("ending", "How it ended", (item for item in ENDINGS.items() if item[0] != "lost")),
    text("debrief", "Debrief", PROSE_LENGTH, required=False),
)
_SET_SCENE = offer(
    "set_scene",
    "Set a scene of your own",
    text("title", "Title"),
    text("text", "Description", PROSE_LENGTH, required=False),
)
_NOTE = offer("note", "Make a private note", text("text", "Note", PROSE_LENGTH))


def gm_offers(state: State, sitting: DreamSitting) -> list[Offer]:
    """Briefings, Control, dice and notes are always to hand; the rest need a mission."""
    counts, progress = state.counts, state.progress
    desk = _desk(sitting, state.briefed, counts.gm_rolls)
    if not (state.playing and progress and state.mission):
        return desk
    team, offers = state.team, []
    if state.requests:
        offers += _requests(state.requests, named(state.agents))
    if state.hostiles:
        due = state.round > 0 and all(agent.acted and not agent.busy for agent in team)
        offers += _rounds(state.round > 0, counts.rounds, due)
    offers += _script(sitting.pack, state.mission, progress, state.marks, state.round > 0)
    if team:
        called = any(agent.call for agent in team)
        offers += _team(sitting.pack, named(team), counts.calls, called, counts.harms)
        if not state.round:
            offers.append(rest_offer(progress))
    if len(state.foes) < MOST_FOES:
        offers += _new_foes(sitting.pack, counts.foes, MOST_FOES - len(state.foes))
    if state.foes:
        targets = named(agent for agent in team if agent.status == "active")
        offers += _foes(sitting, state.foes, targets, counts.foe_attacks)
    return offers + desk


@remembered
def _desk(sitting: DreamSitting, briefed: dict[SeatId, tuple[str, ...]], rolls: int) -> list[Offer]:
    players = [seat for seat in sitting.seats if seat != sitting.host]
    to = pick("to", "To", _ALL + tuple((seat, sitting.names[seat]) for seat in players), EVERYONE)
    staged = sorted(sitting.pack.briefings.items(), key=lambda item: item[1].stage)
    briefings = [
        Choice(id, briefing.title, briefing.when)
        for id, briefing in staged
        if not players or any(id not in briefed.get(seat, ()) for seat in players)
    ]
    secret = boolean("secret", "In secret", default=True)
    offers = [
        offer("control", "Speak as Control", text("text", "Control says", PROSE_LENGTH), to),
        offer("gm_roll", "Roll the GM's dice", EXPRESSION, secret, moment=rolls),
        _NOTE,
    ]
    if briefings:
        which = choice("briefing", "Briefing", briefings)
        offers.append(offer("release_briefing", "Release a briefing", which, to))
    return offers


@remembered
def _script(
    pack: DreamscapesPack, mission: Mission, progress: Progress, marks: frozenset[str], fight: bool
) -> list[Offer]:
    offers = _here(pack, mission, progress, marks, "game" if fight else "turn")
    time = f"{progress.number}-{progress.clock}"
    clock = integer("clock", "Ticks so far", 0, progress.clock_length - 1)
    return [
        *offers,
        _SET_SCENE,
        offer("tick_clock", "Tick the clock", moment=time, hint=tick_warning(progress)),
        offer("set_clock", "Correct the clock", clock),
        offer("end_mission", "End with a debrief", *_CLOSING, moment=progress.number),
    ]


def _here(
    pack: DreamscapesPack, mission: Mission, progress: Progress, marks: frozenset[str], group: Group
) -> Iterator[Offer]:
    """What this place holds, in the order in which it is usually played."""
    here, place = progress.place, mission.places[progress.place]
    step = f"{progress.number}-{progress.steps}"
    if place.hazard and f"hazard:{here}" not in marks:
        label = f"Spring the hazard: {ROLLS[place.hazard.save]}"
        yield offer("spring_hazard", label, moment=step, group=group, hint=place.hazard.text)
    if place.foes and f"foes:{here}" not in marks:
        who = listing(pack.foes[kind].name for kind in place.foes)
        hint = "Their numbers are scaled to the team."
        yield offer("bring_foes", f"Bring in: {who}", moment=step, group=group, hint=hint)
    if unrevealed := [what for what in _revealable(mission, here) if what.value not in marks]:
        yield offer("reveal", "Reveal", choice("what", "What", unrevealed), group=group)
    ways = choice("place", "To", _ways_on(mission, progress))
    yield offer("move_to", "Move on", ways, moment=step, group=group)


def _ways_on(mission: Mission, progress: Progress) -> Iterator[Choice]:
    """Every other place: next door first, and new places before those already seen."""
    near = mission.neighbours(progress.place)
    seen = {spot.id for spot in progress.places if spot.visited}
    for id in sorted(mission.places, key=lambda id: (id not in near, id in seen)):
        marks = {
            "next door": id in near,
            "been there": id in seen,
            "the target": id == mission.target.place,
            "the exit": id == mission.exit.place,
        }
        if id != progress.place:
            hint = ", ".join(mark for mark, holds in marks.items() if holds)
            yield Choice(id, mission.places[id].name, hint.capitalize())


@remembered
def _revealable(mission: Mission, here: str) -> list[Choice]:
    """Everything that can be read out, with what lies in this place first."""
    found: list[tuple[str, str, str, str]] = [
        (
            clue.place,
            f"clue:{id}:{index}",
            f"Clue ({ROLLS[clue.attribute] if clue.attribute else 'free'})",
            clue.text,
        )
        for id, secret in mission.secrets.items()
        for index, clue in enumerate(secret.clues)
    ]
    found.append((mission.target.place, "target", "The target", mission.target.text))
    found.append((mission.exit.place, f"exit:{mission.exit.place}", "The exit", mission.exit.text))
    found.sort(key=lambda item: item[0] != here)
    return [
        Choice(mark, f"{label}, {'here' if at == here else mission.places[at].name}", words)
        for at, mark, label, words in found
    ] + [
        Choice(f"truth:{id}", f"The truth: {secret.question}", secret.truth)
        for id, secret in mission.secrets.items()
    ]


@remembered
def _requests(requests: tuple[Request, ...], agents: Named) -> list[Offer]:
    reply = text("text", "Reply", PROSE_LENGTH, required=False)
    granted = boolean("granted", "Grant it", default=True, hint="A refused call is not spent.")
    return [
        offer(
            "answer_request",
            f"Answer {dict(agents)[request.agent]}",
            reply,
            granted,
            subject=request.id,
            group="turn",
            hint=request.text,
        )
        for request in requests
    ]


@remembered
def _team(pack: DreamscapesPack, team: Named, calls: int, called: bool, harms: int) -> list[Offer]:
    who = pick("agent", "Who", _ALL + team, EVERYONE)
    whom = pick("agent", "Who", team + _ALL)
    offers = [
        offer("call_roll", "Call for a roll", _ROLL, who, _MANNER, _REASON, moment=calls),
        offer("harm", "Deal harm", whom, _AMOUNT, moment=harms),
    ]
    if called:
        offers.append(offer("withdraw_calls", "Withdraw the call", moment=calls))
    if pack.conditions:
        conditions = (Choice(id, c.name, c.text) for id, c in pack.conditions.items())
        which, on = choice("condition", "Condition", conditions), boolean("on", "On", default=True)
        offers.append(offer("set_condition", "Set or clear a condition", whom, which, on))
    return offers + [
        offer("correct", f"Correct {name}'s numbers", *_CORRECTIONS, subject=id)
        for id, name in team
    ]


@remembered
def _new_foes(pack: DreamscapesPack, moment: int, room: int) -> list[Offer]:
    count = integer("count", "How many", 1, room, default=1)
    which, invented = _foe_fields(pack)
    return [
        offer("add_foe", "Add from the bestiary", which, count, moment=moment),
        offer("invent_foe", "Make up a foe", *invented, count, moment=moment),
    ]


@remembered
def _foe_fields(pack: DreamscapesPack) -> tuple[Field, tuple[Field, ...]]:
    bestiary = (
        Choice(id, foe.name, pack.tiers[foe.tier].name if foe.hostile else "Resident")
        for id, foe in pack.foes.items()
    )
    tiers = [(id, tier.name) for id, tier in pack.tiers.items()]
    dice = (Choice(die, die) for die in ("d4", "d6", "d8", "d10", "d12", "2d6"))
    return choice("foe", "Foe", bestiary), (
        text("name", "Name", NAME_LENGTH),
        pick("tier", "Tier", tiers, tiers[0][0]),
        boolean("hostile", "Hostile", default=True),
        *_FOE_NUMBERS,
        choice("damage", "Damage", dice, required=False),
    )


@remembered
def _foes(
    sitting: DreamSitting, foes: tuple[Figure, ...], targets: Named, attacks: int
) -> list[Offer]:
    standing = named(foe for foe in foes if foe.status == "standing")
    if not standing:
        return []
    which = pick("foe", "Foe", standing)
    ways = ("passed", "Lets them by"), ("fled", "Flees"), ("dropped", "Drops")
    leaving = pick("foe", "Foe", (*standing, (EVERYONE, "All of them")))
    offers = [
        offer("dismiss_foe", "Take a foe out of it", leaving, pick("how", "How", ways, "passed")),
        offer("correct_foe", "Correct a foe's hidden numbers", which, *_FOE_NUMBERS),
    ]
    if targets:
        fields = which, pick("target", "Target", targets), *dice_field(sitting)
        offers.append(offer("foe_attack", "Roll one foe's attack", *fields, moment=attacks))
    return offers


@remembered
def _rounds(fighting: bool, moment: int, due: bool) -> list[Offer]:
    start = offer("start_fight", "Start the fight: agents first", moment=moment)
    group: Group = "turn" if due else "game"
    hint = "Each acts as written, and then a new round begins."
    act = offer("foes_act", "The foes act", moment=moment, group=group, hint=hint)
    return [act] if fighting else [start, act]
