"""The journal's words for what happens at any table."""

from collections.abc import Iterator

from dreamtable.core.events import Line
from dreamtable.core.message import listed, msg
from dreamtable.table import events as happened
from dreamtable.table import pictures, safety
from dreamtable.table.events import TableEvent
from dreamtable.table.membership import Membership
from dreamtable.table.seat_narration import seat_news


def narrate(membership: Membership, event: TableEvent) -> Iterator[Line]:
    """The lines for an event, given the membership just after it."""
    name = membership.sitting.names
    match event:
        case happened.Said(seat, text, voice):
            yield Line(voice, text, seat)
        case happened.Whispered(seat, to, text):
            yield Line("whisper", text, seat, (seat, to), {"to": name[to]})
        case happened.PictureShown() | happened.PictureWithdrawn():
            yield pictures.narrate(membership, event)
        case happened.HandedOver(seat, to):
            names = listed(name[other] for other in to)
            yield Line("over", msg("{name} hands over to {names}.", name=name[seat], names=names))
        case happened.Mended(seat):
            yield Line("mended", msg("{name} mends a line.", name=name[seat]))
        case happened.Paused():
            yield Line("safety", msg("Someone has paused the game."))
        case happened.Resumed():
            yield Line("safety", msg("Play goes on."))
        case happened.BoundarySet() | happened.RuledOut():
            yield safety.narrate(membership, event)
        case happened.PackChanged():
            yield Line("table", msg("The host has changed the pack."))
        case happened.OptionsSet():
            if name:
                yield Line("table", msg("The host has changed the table options."))
        case _:
            if news := seat_news(membership, event):
                yield Line("table", news)
