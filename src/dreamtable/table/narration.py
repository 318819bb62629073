"""The journal's words for what happens at any table."""

from collections.abc import Iterator

from dreamtable.core.events import Line, SeatId
from dreamtable.core.message import msg
from dreamtable.core.text import listing
from dreamtable.table import events as happened
from dreamtable.table import safety
from dreamtable.table.events import Request, TableEvent
from dreamtable.table.membership import Membership


def narrate(membership: Membership, event: TableEvent) -> Iterator[Line]:
    """The lines for an event, given the membership just after it."""
    name = membership.sitting.names
    match event:
        case happened.Said(seat, text, voice):
            yield Line(voice, text, seat)
        case happened.Whispered(seat, to, text):
            yield Line("whisper", text, seat, (seat, to), {"to": name[to]})
        case happened.Paused():
            yield Line("safety", msg("Someone has paused the game."))
        case happened.Resumed():
            yield Line("safety", msg("Play goes on."))
        case happened.BoundarySet() | happened.RuledOut():
            yield safety.narrate(membership, event)
        case happened.PackChanged():
            yield Line("table", msg("The host has changed the pack."))
        case happened.Erased(seat):
            yield Line("table", f"{name[seat]} has erased what they wrote.")
        case _:
            if news := _news(membership, event):
                yield Line("table", news)


def asking(membership: Membership, seat: SeatId, request: Request, about: SeatId | None) -> str:
    """A request, in words."""
    name = membership.sitting.names
    whose = f"{name[about]}'s seat" if about else ""
    wish = {
        "undo": "take back the last move",
        "reissue": f"reissue {whose}. Whoever gets the new link sees its secrets",
        "vacate": f"hand {whose} to someone new",
        "stand_in": f"hand {whose} to a stand-in",
    }[request]
    return f"{name[seat]} asks to {wish}."


def _news(membership: Membership, event: TableEvent) -> str | None:
    name = membership.sitting.names
    match event:
        case happened.SatDown(_, who, _, replacing) if replacing and who == name[replacing]:
            return None
        case happened.Left(seat, False) if name[seat] in map(name.get, membership.sitting.seats):
            # Both are only the workings of a seat that is reissued afresh.
            return None
        case happened.SatDown(_, who, stand_in, replacing):
            who += ", a stand-in," if stand_in else ""
            return f"{who} takes {name[replacing]}'s place." if replacing else f"{who} sits down."
        case happened.Left(seat, removed):
            return f"The host has removed {name[seat]}." if removed else f"{name[seat]} leaves."
        case happened.Renamed(_, now, was):
            return f"{was} is now called {now}."
        case happened.Reordered(seats):
            return f"The order is now {listing(name[seat] for seat in seats)}."
        case happened.OptionsSet() if name:
            return "The host has changed the table options."
        case happened.Asked(seat, request, _, about):
            return asking(membership, seat, request, about)
        case happened.Agreed(seat):
            return f"{name[seat]} agrees."
        case happened.Declined(seat):
            return f"{name[seat]} says no, so nothing changes."
        case happened.Reissued(seat, afresh):
            news = f"{name[seat]}'s seat has been reissued, and its old devices are cut off."
            return f"{news} Nobody could agree to it, so its secrets are gone." if afresh else news
        case happened.Reclaimed(seat):
            return f"{name[seat]}'s seat has been opened on another device."
        case happened.Vacated(seat):
            return f"{name[seat]}'s place will go to the next person who uses the invite."
        case happened.CameBack(seat):
            return f"{name[seat]} is back."
        case happened.Locked(locked):
            return f"The host has {'locked' if locked else 'unlocked'} the table."
        case happened.LinksChanged():
            return "The host has changed the invite, the code and the watchers' link."
    return None
