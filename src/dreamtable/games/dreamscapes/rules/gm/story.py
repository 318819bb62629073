"""How the GM moves the mission on: places, scenes, secrets, the clock and the end."""

from typing import cast

from dreamtable.core.message import msg
from dreamtable.core.offers import Command
from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.state import Ending
from dreamtable.games.dreamscapes.rules import fights, missions
from dreamtable.games.dreamscapes.rules.play import Handler, Play


def _move(play: Play, command: Command) -> None:
    fights.leave_behind(play)
    missions.enter(play, command.text("place"))


def _read_out(play: Play, command: Command) -> None:
    orders = command.subject == "orders"
    play.add(e.ReadOut("read_orders" if orders else f"read:{play.progress.place}"))


def _reveal(play: Play, command: Command) -> None:
    what, _, rest = command.text("what").partition(":")
    secret, _, index = rest.partition(":")
    if what == "clue":
        missions.reveal_clue(play, secret, int(index))
    elif what == "truth":
        missions.reveal_truth(play, secret)
    elif what == "target":
        missions.reveal_target(play)
    else:
        missions.reveal_exit(play)


def _end(play: Play, command: Command) -> None:
    ending, debrief = cast(Ending, command.text("ending")), command.words("debrief")
    if ending == "other" and not debrief:
        raise Refusal("bad_value", msg("No epilogue is written for that. Say how it ended."))
    missions.end(play, ending, debrief, written=not debrief or command.flag("epilogue"))


HANDLERS: dict[str, Handler] = {
    "move_to": _move,
    "read_out": _read_out,
    "set_scene": lambda play, c: play.add(e.SceneSet(c.words("title"), c.words("text"))),
    "end_scene": lambda play, _: play.add(e.SceneEnded()),
    "reveal": _reveal,
    "reveal_truth": _reveal,
    "bring_foes": lambda play, _: missions.bring_foes(play),
    "spring_hazard": lambda play, _: missions.spring_hazard(play, play.progress.place),
    "tick_clock": lambda play, _: missions.tick(play),
    "set_clock": lambda play, command: missions.set_clock(play, command.number("clock") or 0),
    "end_mission": _end,
}
