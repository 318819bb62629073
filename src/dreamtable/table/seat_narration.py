"""The journal's words for people coming and going."""

from dreamtable.core.events import SeatId
from dreamtable.core.message import Text, listed, msg
from dreamtable.table import events as happened
from dreamtable.table.events import Asked, TableEvent
from dreamtable.table.membership import Membership, Proposal


def check_number(ticket: str) -> str:
    """Shown to whoever asks for a seat back and to the table, so that the two can be matched."""
    return str(100 + int(ticket, 16) % 900)


def asking(membership: Membership, wish: Asked | Proposal) -> Text:
    """A request, in words."""
    names = membership.sitting.names
    name, other = names[wish.seat], names[wish.about or wish.seat]
    match wish.request:
        case "undo":
            return msg("{name} asks to take back the last move.", name=name)
        case "reissue":
            return msg(
                "{name} asks to reissue {other}'s seat. Whoever gets the new link sees its "
                "secrets.",
                name=name,
                other=other,
            )
        case "vacate":
            return msg("{name} asks to hand {other}'s seat to someone new.", name=name, other=other)
        case "stand_in":
            return msg("{name} asks to hand {other}'s seat to a stand-in.", name=name, other=other)
        case "host":
            return msg("{name} asks to run the table in {other}'s place.", name=name, other=other)
        case "no_gm":
            return msg("{name} asks to go on with no GM.", name=name)
        case "save":
            return msg(
                "{name} asks to save the whole table as a file. Whoever holds it can read your "
                "secrets, whispers and notes so far.",
                name=name,
            )
        case "return":
            return msg(
                "Someone asks for {name}'s seat, with its secrets. Agree only if {name} tells you "
                "that their screen shows {number}.",
                name=name,
                number=check_number(wish.ticket),
            )
        case "return_afresh":
            return msg(
                "Someone asks for {name}'s seat. With only one of you to agree, its secrets would "
                "be lost for good. Agree only if {name} tells you that their screen shows "
                "{number}.",
                name=name,
                number=check_number(wish.ticket),
            )


def seat_news(membership: Membership, event: TableEvent) -> Text | None:
    """The line for an event about seats, given the membership just after it."""
    match event:
        case happened.SatDown() | happened.Left() | happened.CameBack() | happened.Vacated():
            return _coming_and_going(membership, event)
        case happened.Reissued() | happened.Reclaimed() | happened.Erased():
            return _own_seat(membership.sitting.names[event.seat], event)
        case Asked():
            return asking(membership, event)
        case happened.Agreed() | happened.Declined() | happened.WentAhead():
            return _answer(membership.sitting.names[event.seat], event)
    return _hosting(membership, event)


def _coming_and_going(membership: Membership, event: TableEvent) -> Text | None:
    name = membership.sitting.names
    match event:
        case happened.SatDown(_, who, stand_in, replacing) if replacing:
            if who == name[replacing]:
                return None
            if stand_in:
                return msg(
                    "{name}, a stand-in, takes {other}'s place.", name=who, other=name[replacing]
                )
            return msg("{name} takes {other}'s place.", name=who, other=name[replacing])
        case happened.SatDown(_, who, True):
            return msg("{name}, a stand-in, sits down.", name=who)
        case happened.SatDown(_, who):
            return msg("{name} sits down.", name=who)
        case happened.Left(seat, True):
            return msg("The host has removed {name}.", name=name[seat])
        case happened.Left(seat) if not _namesake_sits(membership, seat):
            return msg("{name} leaves.", name=name[seat])
        case happened.CameBack(seat):
            return msg("{name} is back.", name=name[seat])
        case happened.Vacated(seat):
            return msg(
                "{name}'s place will go to the next person who uses the invite.", name=name[seat]
            )
    return None


def _namesake_sits(membership: Membership, seat: SeatId) -> bool:
    """So it is when a seat is reissued afresh, which has a line of its own."""
    name = membership.sitting.names
    return name[seat] in map(name.get, membership.sitting.seats)


def _own_seat(name: str, event: TableEvent) -> Text | None:
    match event:
        case happened.Reissued(afresh=True):
            return msg(
                "{name}'s seat has been reissued, and its old devices are cut off. Nobody else "
                "agreed to it, so its secrets are gone.",
                name=name,
            )
        case happened.Reissued():
            return msg(
                "{name}'s seat has been reissued, and its old devices are cut off.", name=name
            )
        case happened.Reclaimed():
            return msg("{name}'s seat has been opened on another device.", name=name)
        case happened.Erased(quietly=True):
            return None
        case happened.Erased(by_host=True):
            return msg("The host has erased what {name} wrote.", name=name)
    return msg("{name} has erased what they wrote.", name=name)


def _answer(name: str, event: TableEvent) -> Text:
    if isinstance(event, happened.Agreed):
        return msg("{name} agrees.", name=name)
    if isinstance(event, happened.Declined) and event.withdrawn:
        return msg("The request for {name}'s seat is withdrawn.", name=name)
    if isinstance(event, happened.Declined):
        return msg("{name} says no, so nothing changes.", name=name)
    return msg("Nobody else is here to agree, and {name} goes ahead.", name=name)


def _hosting(membership: Membership, event: TableEvent) -> Text | None:
    name = membership.sitting.names
    match event:
        case happened.Renamed(_, now, was):
            return msg("{was} is now called {now}.", was=was, now=now)
        case happened.Reordered(seats):
            return msg("The order is now {names}.", names=listed(name[seat] for seat in seats))
        case happened.HostChanged(seat, options) if options and seat != membership.owner:
            return msg("{name} is now the host, and play goes on with no GM.", name=name[seat])
        case happened.HostChanged(seat):
            return msg("{name} now runs the table.", name=name[seat])
        case happened.SaveAllowed(seat, agreed):
            return msg(
                "{name} may now save the table as a file. It holds the private words of {names}, "
                "and of nobody else.",
                name=name[seat],
                names=listed(name[each] for each in agreed),
            )
        case happened.Moved():
            return msg(
                "This table was opened from a saved file. Come back to your seat with your return "
                "words."
            )
        case happened.Locked(True):
            return msg("The host has locked the table.")
        case happened.Locked():
            return msg("The host has unlocked the table.")
        case happened.LinksChanged():
            return msg("The host has changed the invite, the code and the watchers' link.")
        case happened.TableNamed(title) if title:
            return msg("This table is now called {name}.", name=title)
    return None
