"""What a place does when the team comes into it."""

from dreamtable.games.dreamscapes.dreams.topics import allowed
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.depths import below
from dreamtable.games.dreamscapes.model.variant import DISTORTS_ON
from dreamtable.games.dreamscapes.rules import body, missions
from dreamtable.games.dreamscapes.rules.no_gm.clues import find_clue
from dreamtable.games.dreamscapes.rules.play import Play


def explore(play: Play) -> None:
    """A place gives up its hazard, then its foes and then, once they are dealt with, the rest."""
    here, marks = play.progress.place, play.state.marks
    if f"entered:{here}" not in marks:
        play.add(e.Marked(f"entered:{here}"))
        if here != play.mission.start and not below(play.state):
            _strain(play)
        if (oddity := play.place.oddity) and oddity.sign:
            play.add(e.Told(oddity.sign))
        if hazard := hazard_at(play, here):
            missions.spring_hazard(play, hazard)
    elif play.place.foes and not play.state.foes and f"clear:{here}" not in marks:
        missions.bring_foes(play)
        if not play.state.foes:
            play.add(e.Marked(f"clear:{here}"))
    elif not play.state.hostiles and f"seen:{here}" not in marks:
        _look_round(play, here)


def _strain(play: Play) -> None:
    """Going further in tells on every heart, but only a roll can take it past its maximum."""
    for agent in play.state.team:
        beats = min(play.mission.strain, agent.stats.bands.maximum - agent.heart_rate)
        if beats > 0:
            body.startle(play, agent, beats)


def hazard_at(play: Play, place: str) -> str:
    """The name of a place's hazard, if any. It is settled when a scout or the team first looks."""
    if play.mission.places[place].hazard:
        return place
    settled = f"lurks:{place}:"
    for mark in play.state.marks:
        if mark.startswith(settled):
            name = mark.removeprefix(settled)
            return name if name in _distortions(play) else ""
    name = _distortion(play, place)
    play.add(e.Marked(settled + name))
    return name


def _distortions(play: Play) -> list[str]:
    written = [place.hazard for place in play.mission.places.values()]
    distortions = allowed(play.pack.tables.distortions, play.sitting.ruled_out)
    return [f"distortion:{id}" for id, hazard in distortions.items() if hazard not in written]


def _distortion(play: Play, place: str) -> str:
    """Where a GM would think of something, the dream does. It lets the team land first."""
    guarded = any(play.pack.foes[kind].hostile for kind in play.mission.places[place].foes)
    if guarded or place == play.mission.start or play.mission.places[place].steady:
        return ""
    used = {mark[mark.index("distortion:") :] for mark in play.state.marks if "distortion:" in mark}
    fresh = [name for name in _distortions(play) if name not in used]
    return play.dice.choice(fresh) if fresh and play.throw("d20").total >= DISTORTS_ON else ""


def _look_round(play: Play, here: str) -> None:
    play.add(e.Marked(f"seen:{here}"))
    play.add(e.Marked(f"clear:{here}"))
    for secret, index, clue in play.mission.clues_at(here):
        if clue.attribute is None:
            find_clue(play, secret, index)
    if play.mission.target.place == here:
        missions.reveal_target(play)
    if play.mission.exit.place == here:
        missions.reveal_exit(play)
