"""Offers to write on one's own sheet. None costs an action."""

from dreamtable.core.fields import PROSE_LENGTH, integer, text
from dreamtable.core.memo import remembered
from dreamtable.core.message import msg
from dreamtable.core.offers import Offer, offer
from dreamtable.games.dreamscapes.model.agent_files import BELONGINGS

_NOTE_TEXT = text("text", msg("Note"), PROSE_LENGTH)


@remembered
def noting(written: int, place: str) -> list[Offer]:
    """For a seat that has `written` so many private notes."""
    offers = [offer("note", msg("Make a private note"), _NOTE_TEXT, place=place)]
    if written:
        which = integer("note", msg("Note number"), 1, written)
        offers += [
            offer("change_note", msg("Change a note"), which, _NOTE_TEXT, place=place),
            offer("delete_note", msg("Delete a note"), which, final=True, place=place),
        ]
    return offers


@remembered
def packing(agent: str, name: str) -> Offer:
    """To list what an agent carries that has no rules. Items come only from Control."""
    label = msg("Write down {name}'s own gear", name=name)
    return offer("write_gear", label, BELONGINGS, subject=agent, place="sheet")
