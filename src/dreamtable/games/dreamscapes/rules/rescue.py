"""A team-mate restarts a stopped heart, at a cost to their own."""

from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.heart import lowered
from dreamtable.games.dreamscapes.model.rescue import BACK_BELOW_MAXIMUM, RESCUER_BEATS
from dreamtable.games.dreamscapes.rules import body, delays, fights
from dreamtable.games.dreamscapes.rules.play import Handler, Play


def _revive(play: Play, command: Command) -> None:
    rescuer, patient = play.actor(command), play.state.agent(command.subject.partition(":")[2])
    bands = patient.stats.bands
    fights.spend_action(play, rescuer.id)
    play.add(e.Revived(patient.id, rescuer.id))
    rate = lowered(bands, bands.maximum, BACK_BELOW_MAXIMUM)
    body.relieve(play, play.state.agent(patient.id), "calm", rate)
    body.startle(play, rescuer, RESCUER_BEATS)
    delays.delay(play)


HANDLERS: dict[str, Handler] = {"revive": _revive}
