"""Delays: small losses of time, a few of which make a tick."""

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.dream_moves import DELAYS_TO_A_TICK, out_of_time
from dreamtable.games.dreamscapes.rules.play import Play


def delay(play: Play) -> None:
    """Lose a little time. A delay never ends the dream, so nobody's roll ends it for the rest."""
    progress = play.progress
    if not progress.clock_length or out_of_time(progress):
        return
    play.add(e.Delayed(progress.delays + 1, 1))
    if play.progress.delays == DELAYS_TO_A_TICK:
        play.add(e.Delayed(0))
        play.add(e.ClockSet(progress.clock + 1, play.mission.clock[progress.clock]))


def make_up(play: Play) -> None:
    """Win back a delay. With none to win back, it is kept in hand against the next."""
    if play.progress.clock_length:
        play.add(e.Delayed(play.progress.delays - 1, -1))
