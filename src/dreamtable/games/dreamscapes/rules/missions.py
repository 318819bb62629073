"""The steps of a mission, whether a GM takes them or the mission takes them itself."""

from dreamtable.core.events import SeatId
from dreamtable.core.offers import Command
from dreamtable.core.text import Words
from dreamtable.games.dreamscapes.dreams.generator import roll_mission
from dreamtable.games.dreamscapes.dreams.season import with_echoes
from dreamtable.games.dreamscapes.model import approaches
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Call
from dreamtable.games.dreamscapes.model.options import GENERATED
from dreamtable.games.dreamscapes.model.plan import PREVIEW
from dreamtable.games.dreamscapes.model.queries import next_team, suffers
from dreamtable.games.dreamscapes.model.recruiting import rolled_agent
from dreamtable.games.dreamscapes.model.state import Ending, Finding, Spot
from dreamtable.games.dreamscapes.rules import boons, calls, campaign, fights, roster
from dreamtable.games.dreamscapes.rules.play import Handler, Play
from dreamtable.games.dreamscapes.schema.missions import Hazard

NO_WORDS = Words("")


def _begin(play: Play, command: Command) -> None:
    if not play.has_gm and not next_team(play.state, play.sitting):
        roster.enlist(play, rolled_agent(play.pack, play.dice))
    id = command.text("mission")
    if id == PREVIEW:
        campaign.add_to_plan(play, GENERATED)
        return
    if planned := campaign.plan_of(play).chosen(id):
        play.add(e.PlanDropped(play.seat, planned.number))
        id, mission = planned.id_in(play.pack), planned.mission_in(play.pack)
    else:
        mission = play.pack.missions.get(id)
    deck = campaign.deck_of(play)
    mission = mission or roll_mission(deck)
    drawn = (*deck.drawn, *(planned.drawn if planned else ()))
    mission = with_echoes(play.pack, mission, play.state.history, play.sitting.ruled_out)
    team = tuple(next_team(play.state, play.sitting))
    play.add(e.MissionBegan(mission, team, id if id in play.pack.missions else "", drawn))
    enter(play, mission.start)


def enter(play: Play, place: str) -> None:
    """Move the team. They now know the ways on from here."""
    if play.state.dive.place not in ("", place):
        play.add(e.Surfaced("other"))
    known = {spot.id: spot for spot in play.progress.places}
    first = not (place in known and known[place].visited)
    known[place] = Spot(place, play.mission.places[place].name, True)
    for id in play.mission.neighbours(place):
        known.setdefault(id, Spot(id, play.mission.places[id].name))
    play.add(e.PlaceEntered(place, tuple(known.values()), first))
    if place in play.state.left_behind:
        play.add(e.FoesMetAgain(place))
        if not play.has_gm:
            fights.dismiss_unwritten(play)


def bring_foes(play: Play) -> None:
    """Bring in whoever is written for this place, scaled to the team."""
    play.add(e.Marked(f"foes:{play.progress.place}"))
    for kind, count in play.place.foes.items():
        if f"beaten:{play.progress.place}:{kind}" not in play.state.marks:
            fights.bring_from_bestiary(play, kind, count, to_scale=True)
    boons.see_through_foes(play)


def hazard_named(play: Play, name: str) -> Hazard:
    """A hazard that is known to be there."""
    hazard = approaches.hazard_named(play.state, play.pack, name)
    assert hazard
    return hazard


def spring_hazard(play: Play, name: str) -> None:
    """Read out a hazard, and have everyone save against it."""
    hazard = hazard_named(play, name)
    play.add(e.Revealed(f"hazard:{name}", Finding("hazard", play.place.name, hazard.text)))
    if (team := play.state.team) and not boons.warded(play):
        priced = not play.has_gm or bool(hazard.careful or hazard.reckless)
        calls.ask(play, team, Call(hazard.save, "hazard", target=name, priced=priced), NO_WORDS)


def reveal_clue(play: Play, secret_id: str, index: int) -> None:
    """Read out one clue."""
    secret = play.mission.secrets[secret_id]
    finding = Finding("clue", secret.question, secret.clues[index].text)
    play.add(e.Revealed(f"clue:{secret_id}:{index}", finding))


def reveal_truth(play: Play, secret_id: str) -> None:
    """Answer one of the mission's questions outright."""
    secret = play.mission.secrets[secret_id]
    play.add(e.Revealed(f"truth:{secret_id}", Finding("truth", secret.question, secret.truth)))


def reveal_target(play: Play) -> None:
    """The team finds what it was sent for."""
    target = play.mission.target
    if "target" not in play.state.marks:
        play.add(e.Revealed("target", Finding("target", target.name, target.text)))


def reveal_exit(play: Play) -> None:
    """The team finds the way out."""
    way_out = play.mission.exit
    where = play.mission.places[way_out.place].name
    if all(finding.kind != "exit" for finding in play.progress.findings):
        play.add(e.Revealed(f"exit:{way_out.place}", Finding("exit", where, way_out.text)))


def set_clock(play: Play, clock: int) -> None:
    """Read out the tick. The last one ends the dream."""
    play.add(e.ClockSet(clock, play.mission.clock[clock - 1] if clock else ""))
    if clock == len(play.mission.clock):
        end(play, play.progress.fate or "late")


def tick(play: Play) -> None:
    """Move the clock on by one, if the mission has one."""
    if play.progress.clock_length:
        set_clock(play, play.progress.clock + 1)


def _call_rest(play: Play, command: Command) -> None:
    resting = [agent.id for agent in play.state.team if not suffers(play.pack, agent, "no_rest")]
    play.add(e.RestCalled(tuple(resting), play.dice.choice(play.pack.control.rests)))
    play.add(e.Marked(f"rested:{play.progress.steps}"))
    tick(play)


def end(play: Play, ending: Ending, debrief: Words = NO_WORDS, *, written: bool = True) -> None:
    """The debrief. A GM whose team is lost may yet send in another, so no epilogue is read."""
    epilogues = play.mission.epilogues
    texts = {"deleted": epilogues.deleted, "spared": epilogues.spared, "late": epilogues.late}
    texts["lost"] = "" if play.has_gm else epilogues.late
    if third := play.mission.target.third_way:
        texts["third"] = third.epilogue
    epilogue = texts.get(ending, "") if written else ""
    survivors = tuple(agent.id for agent in play.state.agents if agent.status != "arrest")
    woken = tuple(agent.id for agent in play.state.team if agent.status == "crisis")
    play.add(e.MissionEnded(ending, epilogue, survivors, debrief, woken))


def release_briefing(play: Play, id: str, seats: tuple[SeatId, ...], *, to_all: bool) -> None:
    """Hand a briefing to those of these seats that lack it."""
    unread = tuple(seat for seat in seats if id not in play.state.briefed.get(seat, ()))
    play.add(e.BriefingReleased(id, unread, to_all))


HANDLERS: dict[str, Handler] = {"start": _begin, "next_mission": _begin, "call_rest": _call_rest}
