"""What the GM can do at any time: speak as Control, roll dice, keep notes and brief."""

from dreamtable.core.dice.notation import parse
from dreamtable.core.message import msg
from dreamtable.core.offers import Command
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import Words
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.readers import readers
from dreamtable.games.dreamscapes.model.words import EVERYONE
from dreamtable.games.dreamscapes.rules.play import Handler, Play


def _readers(play: Play, who: str, briefing: str, *, holding: bool) -> tuple[str, ...]:
    ids = [id for id, _ in readers(play.state, play.sitting)] if who == EVERYONE else [who]
    return tuple(id for id in ids if (briefing in play.state.briefed.get(id, ())) == holding)


def _release(play: Play, command: Command) -> None:
    briefing, to = command.text("briefing"), command.text("to")
    unread = _readers(play, to, briefing, holding=False)
    if not unread:
        raise Refusal("bad_value", msg("They have that briefing already."))
    # Undo passes over a private one, or the other players' Undo buttons would give it away.
    kind = e.BriefingSent if to == EVERYONE else e.BriefingReleased
    play.add(kind(briefing, unread, to == EVERYONE))


def _recall(play: Play, command: Command) -> None:
    briefing, reader = command.text("briefing"), command.text("reader")
    holders = _readers(play, reader, briefing, holding=True)
    if not holders:
        raise Refusal("bad_value", msg("They do not have that briefing."))
    to_all = briefing in play.state.briefed_to_all
    if to_all and reader != EVERYONE:
        words = msg("That briefing went to the whole table, so recall it from everyone.")
        raise Refusal("bad_value", words)
    play.add(e.BriefingRecalled(briefing, holders, to_all))


def _speak(play: Play, command: Command) -> None:
    to = command.text("to")
    play.add(e.ControlSpoke(command.words("text"), None if to == EVERYONE else to))


def _roll(play: Play, command: Command) -> None:
    rolled = parse(command.text("expression")).roll(play.dice)
    kind = e.GmRolledSecretly if command.flag("secret") else e.GmRolled
    play.add(kind(rolled.working, tuple(rolled.faces), rolled.total, Words(rolled.label)))


def _note_number(play: Play, command: Command) -> int:
    number = command.number("note") or 0
    if not play.state.notebooks[play.seat].has(number):
        raise Refusal("bad_value", msg("Note {number} has been deleted.", number=number))
    return number


def _change_note(play: Play, command: Command) -> None:
    play.add(e.NoteChanged(play.seat, _note_number(play, command), command.words("text")))


HANDLERS: dict[str, Handler] = {
    "release_briefing": _release,
    "recall_briefing": _recall,
    "control": _speak,
    "gm_roll": _roll,
    "note": lambda play, command: play.add(e.Noted(command.words("text"), play.seat)),
    "change_note": _change_note,
    "delete_note": lambda play, c: play.add(e.NoteDeleted(play.seat, _note_number(play, c))),
}
