"""Parting with something that Control has sent."""

from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.rules.play import Handler, Play


def _give(play: Play, command: Command) -> None:
    play.add(e.ItemGiven(play.actor(command).id, int(command.text("item")), command.text("to")))


def _drop(play: Play, command: Command) -> None:
    play.add(e.ItemDropped(play.actor(command).id, int(command.text("item"))))


HANDLERS: dict[str, Handler] = {"give_item": _give, "drop_item": _drop}
