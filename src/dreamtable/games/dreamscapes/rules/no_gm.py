"""Our variant with no GM: the mission runs itself, and the team makes the choices."""

from typing import cast

from msgspec.structs import replace

from dreamtable.core.offers import Command
from dreamtable.core.text import listing
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent, Call, Roll
from dreamtable.games.dreamscapes.model.queries import can_use, occupied
from dreamtable.games.dreamscapes.model.state import Attempt, Fate, Finding
from dreamtable.games.dreamscapes.model.variant import (
    CLUES_TO_A_TRUTH,
    DISTORTS_ON,
    LIKELIHOODS,
    ROUNDS_TO_A_TICK,
    oracle_answer,
    passes_needed,
    step_ticks,
)
from dreamtable.games.dreamscapes.rules import fights, missions
from dreamtable.games.dreamscapes.rules.play import Handler, Play
from dreamtable.games.dreamscapes.schema.foes import Foe


def carry_on(play: Play) -> None:
    """Do whatever a GM would do now, until the mission is waiting on someone again."""
    state = play.state
    if not state.team or any(map(occupied, state.team)):
        return
    if state.attempt:
        _settle_attempt(play, state.attempt)
    elif state.round:
        if all(agent.acted for agent in state.team):
            _end_round(play)
    else:
        _explore(play)


def _end_round(play: Play) -> None:
    fights.foes_strike(play)
    if fights.goes_on(play) and play.state.round % ROUNDS_TO_A_TICK == 0:
        missions.tick(play)
    fights.next_round(play)


def _explore(play: Play) -> None:
    """A place gives up its hazard, then its foes and then, once they are dealt with, the rest."""
    here, marks = play.progress.place, play.state.marks
    if f"entered:{here}" not in marks:
        play.add(e.Marked(f"entered:{here}"))
        if hazard := here if play.place.hazard else _distortion(play):
            missions.spring_hazard(play, hazard)
    elif play.place.foes and not play.state.foes and f"clear:{here}" not in marks:
        missions.bring_foes(play)
        if not play.state.foes:
            play.add(e.Marked(f"clear:{here}"))
    elif not play.state.hostiles and f"seen:{here}" not in marks:
        _look_round(play, here)


def _distortion(play: Play) -> str | None:
    """Where a GM would think of something, the dream does. It lets the team land first."""
    mission = play.mission
    guarded = any(play.pack.foes[kind].hostile for kind in play.place.foes)
    if guarded or play.progress.place == mission.start:
        return None
    written = [place.hazard for place in mission.places.values()]
    fresh = [
        f"distortion:{id}"
        for id, hazard in play.pack.tables.distortions.items()
        if hazard not in written and f"hazard:distortion:{id}" not in play.state.marks
    ]
    return play.dice.choice(fresh) if fresh and play.throw("d20").total >= DISTORTS_ON else None


def _look_round(play: Play, here: str) -> None:
    play.add(e.Marked(f"seen:{here}"))
    play.add(e.Marked(f"clear:{here}"))
    for secret, index, clue in play.mission.clues_at(here):
        if clue.attribute is None:
            _find_clue(play, secret, index)
    if play.mission.target.place == here:
        missions.reveal_target(play)
    if play.mission.exit.place == here:
        missions.reveal_exit(play)


def _find_clue(play: Play, secret: str, index: int) -> None:
    if f"clue:{secret}:{index}" in play.state.marks:
        return
    missions.reveal_clue(play, secret, index)
    found = sum(mark.startswith(f"clue:{secret}:") for mark in play.state.marks)
    if found >= CLUES_TO_A_TRUTH and f"truth:{secret}" not in play.state.marks:
        missions.reveal_truth(play, secret)


def after_roll(play: Play, agent: Agent, roll: Roll) -> None:
    """What comes of a roll to search, to talk or to get past."""
    check, attempt = roll.check, play.state.attempt
    if check.purpose == "past":
        if attempt and roll.succeeded:
            play.add(e.AttemptChanged(replace(attempt, passed=attempt.passed + 1)))
    elif check.purpose == "talk":
        _hear_out(play, agent, check.target, roll.succeeded)
    elif roll.succeeded:
        secret, index, _ = play.mission.clues_at(play.progress.place)[int(check.target)]
        _find_clue(play, secret, index)
    else:
        play.add(e.Told(f"Whatever was there to be found, it gets away from {agent.name}."))


def _written(play: Play, foe: str) -> Foe:
    return play.pack.foes[play.state.threats[foe].kind]


def _hear_out(play: Play, agent: Agent, foe: str, won_over: bool) -> None:
    """A resident who is won over says what they want, and passes on a clue that is hard to get."""
    written = _written(play, foe)
    if not won_over:
        play.add(e.Told(f"{written.name} has nothing more to say to {agent.name}."))
        return
    play.add(e.Told(f"{written.name} warms to {agent.name}."))
    wants = Finding("aside", written.name, f"And what does it want? {written.want}")
    play.add(e.Revealed(f"want:{foe}", wants))
    unfound = [
        (clue.attribute is None, id, index)
        for id, secret in play.mission.secrets.items()
        if f"truth:{id}" not in play.state.marks
        for index, clue in enumerate(secret.clues)
        if f"clue:{id}:{index}" not in play.state.marks and clue.place != play.progress.place
    ]
    if unfound:
        _, secret, index = min(unfound, key=lambda clue: clue[0])
        where = play.mission.places[play.mission.secrets[secret].clues[index].place].name
        play.add(e.Told(f"Word gets about, in a dream. This comes from {where}."))
        _find_clue(play, secret, index)


def scout(play: Play, effect: str) -> None:
    """Walking through walls shows what waits next door. A wiretap hears where the clues lie."""
    mission, here = play.mission, play.progress.place
    unvisited = [spot.id for spot in play.progress.places if not spot.visited]
    reports = []
    for id in unvisited:
        place = mission.places[id]
        if effect == "walk_through_walls":
            seen = [play.pack.foes[kind].name for kind in place.foes]
            seen += ["something that will need a save"] if place.hazard else []
            reports.append(f"{place.name}: {listing(seen) or 'nobody, and nothing amiss'}.")
        else:
            heard = dict.fromkeys(
                f"“{mission.secrets[s].question}”" for s, *_ in mission.clues_at(id)
            )
            about = f"talk that bears on {listing(heard)}" if heard else "only the dialling tone."
            reports.append(f"{place.name}: {about}")
    heading = "Through the wall" if effect == "walk_through_walls" else "On the line"
    play.add(e.Revealed(f"{effect}:{here}", Finding("aside", heading, " ".join(reports))))


def _go(play: Play, command: Command) -> None:
    if step_ticks(play.progress):
        missions.tick(play)
    if play.state.playing:
        missions.enter(play, command.text("place"))


def _retreat(play: Play, command: Command) -> None:
    here = play.progress.place
    standing = {play.state.threats[foe.id].kind for foe in play.state.hostiles}
    for kind in play.place.foes:
        if kind not in standing:
            play.add(e.Marked(f"beaten:{here}:{kind}"))
    play.add(e.Told("The team runs for it. Whatever is back there will be waiting, and whole."))
    missions.tick(play)
    if play.state.playing:
        missions.enter(play, play.progress.came_from)


def _search(play: Play, command: Command) -> None:
    here = play.progress.place
    clue = play.mission.clues_at(here)[int(command.subject)][2]
    assert clue.attribute
    play.add(e.Marked(f"searched:{here}:{command.subject}"))
    call = Call(clue.attribute, "search", target=command.subject)
    play.add(e.RollCalled((command.text("agent"),), call, missions.NO_WORDS))


def _talk(play: Play, command: Command) -> None:
    way = _written(play, command.subject).way_past
    play.add(e.Marked(f"tried:{command.subject}"))
    play.add(e.Told(way.text, "idea"))
    call = Call(way.attribute, "talk", target=command.subject)
    play.add(e.RollCalled((command.text("agent"),), call, missions.NO_WORDS))


def _get_past(play: Play, command: Command) -> None:
    """Everyone has to get by. The unnoticed need no roll, nor does anyone with an item to spend."""
    foe, team = play.state.foe(command.subject), play.state.team
    way = _written(play, foe.id).way_past
    play.add(e.Told(way.text, "idea"))
    rolling = []
    for agent in team:
        if can_use(play.pack, agent, "unnoticed"):
            play.add(e.Told(f"{agent.name} strolls by, unnoticed."))
        elif agent.items:
            play.add(e.ItemUsed(agent.id))
        else:
            rolling.append(agent.id)
    needed = passes_needed(len(team))
    play.add(e.AttemptChanged(Attempt(foe.group, needed, len(team) - len(rolling))))
    if rolling:
        play.add(
            e.RollCalled(tuple(rolling), Call(way.attribute, "past", "plain"), missions.NO_WORDS)
        )


def _settle_attempt(play: Play, attempt: Attempt) -> None:
    play.add(e.AttemptChanged(None))
    if attempt.passed >= attempt.needed:
        group = [foe for foe in play.state.hostiles if foe.group == attempt.group]
        play.add(e.Told(f"It works. And what did it want? {_written(play, group[0].id).want}"))
        play.add(e.FoesLeft(tuple(foe.id for foe in group), "passed"))
    else:
        tally = f": {attempt.passed} got by, and it needed {attempt.needed}"
        play.add(e.Told(f"It does not work{tally if attempt.passed else ''}."))
        fights.foes_act(play)


def _decide_fate(play: Play, command: Command) -> None:
    play.add(e.FateChosen(cast(Fate, command.text("fate"))))


def _leave(play: Play, command: Command) -> None:
    missions.end(play, play.progress.fate or "abandoned")


def brief(play: Play) -> None:
    """The first mission and each debrief bring a briefing, so the programme grows stranger."""
    read = {id for ids in play.state.briefed.values() for id in ids}
    briefings = play.pack.briefings
    if unread := [id for id in briefings if id not in read]:
        first = min(unread, key=lambda id: briefings[id].stage)
        missions.release_briefing(play, first, play.sitting.seats, to_all=True)


def _ask_oracle(play: Play, command: Command) -> None:
    face = play.throw("d20").total
    lines = getattr(play.pack.oracle, oracle_answer(face, LIKELIHOODS[command.text("odds")]))
    play.add(e.OracleAsked(play.seat, command.words("question"), face, play.dice.choice(lines)))


HANDLERS: dict[str, Handler] = {
    "go": _go,
    "retreat": _retreat,
    "search": _search,
    "talk": _talk,
    "get_past": _get_past,
    "decide_fate": _decide_fate,
    "take_exit": _leave,
    "abandon": _leave,
    "ask_oracle": _ask_oracle,
}
