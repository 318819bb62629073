"""What makes a mission or a foe better. None of it stops play."""

from collections.abc import Iterator

from dreamtable.core.message import Text, msg
from dreamtable.games.dreamscapes.schema.foes import Foe
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.workshop.guide import Note, Path

_Tips = Iterator[tuple[Path, Text]]


def advice(pack: DreamscapesPack) -> Iterator[Note]:
    """Each piece, at the key that it is about."""
    for id, mission in pack.missions.items():
        for tips in (_story(mission), _places(mission), _secrets(mission)):
            yield from (Note(("missions", id, *path), text) for path, text in tips)
    for id, foe in pack.foes.items():
        yield from (Note(("foes", id, *path), text) for path, text in _foe(foe))


def _story(mission: Mission) -> _Tips:
    if not mission.orders:
        yield ("orders",), msg("Orders tell the team why the target has to go.")
    if not mission.law:
        yield ("law",), msg("One strange law gives the players something to try.")
    if not mission.target.text:
        yield ("target", "text"), msg("Give them a reason to hesitate when they find it.")
    if not mission.clock:
        yield ("clock",), msg("With no clock, time never runs out and resting is free.")
    elif len(mission.clock) < 3:
        yield ("clock",), msg("With fewer than three ticks, one rest could end the dream.")
    for ending in ("deleted", "spared", *["late"] * bool(mission.clock)):
        if not getattr(mission.epilogues, ending):
            yield ("epilogues", ending), msg("An epilogue shows what came of this ending.")


def _places(mission: Mission) -> _Tips:
    if len(mission.places) < 3:
        yield ("places",), msg("Three places or more make a journey.")
    elif mission.target.place == mission.start:
        yield ("target", "place"), msg("The team will find the target as soon as they arrive.")
    for id, place in mission.places.items():
        if not place.text:
            yield ("places", id, "text"), msg("Give the GM a sentence or two to read aloud.")


def _secrets(mission: Mission) -> _Tips:
    if not mission.secrets:
        yield ("secrets",), msg("A secret makes deleting the target a harder choice.")
    for id, secret in mission.secrets.items():
        path = ("secrets", id, "clues")
        if len({clue.place for clue in secret.clues}) < 3:
            yield path, msg("Players miss clues. Leave three, in three different places.")
        if secret.clues and all(clue.attribute for clue in secret.clues):
            yield path, msg("Make one clue free, so that bad dice cannot hide the story.")


def _foe(foe: Foe) -> _Tips:
    if not foe.look:
        yield ("look",), msg("Give the players one thing to picture.")
    if foe.hostile and not foe.way_past.text:
        yield ("way_past", "text"), msg("A way past lets a tired team avoid the fight.")
    elif foe.hostile and not foe.tell:
        yield ("tell",), msg("With no tell, nobody can guess the way past.")
