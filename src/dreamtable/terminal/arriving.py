"""Getting a seat at a hosted table: a new one, or the one that this user had before."""

from dreamtable.core.fields import text
from dreamtable.core.message import joined, listed, msg
from dreamtable.core.refusal import Refusal
from dreamtable.library.hosted import HostedSeat
from dreamtable.library.links import Link
from dreamtable.library.servers import Server
from dreamtable.table.seat_offers import NAME
from dreamtable.terminal.forms import ask
from dreamtable.terminal.keyboard import Keyboard
from dreamtable.terminal.saved_games import Shelf, Ticket

_GONE = ("bad_token", "unknown_table")
_PERHAPS_THEIRS = ("name_taken", "table_full", "table_locked", "bad_invite")
_WORDS = text("words", msg("Your return words"), required=False)


def arrive(keyboard: Keyboard, shelf: Shelf, link: Link, name: str, new: bool) -> HostedSeat:
    """The seat that a link leads to."""
    server = Server(link.base)
    if link.kind == "watch":
        return server.join(str(link))
    no_seat = Refusal("bad_link", msg("You have no seat there. Give the whole invite, with its #."))
    for ticket in [] if new else shelf.tickets():
        if _fits(ticket, link, name):
            try:
                return _use(shelf, server, link, ticket)
            except Refusal as refusal:
                if refusal.code not in _GONE:
                    raise
                no_seat = refusal
    if not link.key:
        raise no_seat
    try:
        if link.kind == "invite" and not name:
            name = _ask_name(keyboard, server, link)
        return _use(shelf, server, link, Ticket.new(link, name))
    except Refusal as refusal:
        if refusal.code not in _PERHAPS_THEIRS or not (words := _ask_words(keyboard, refusal)):
            raise
    seat, ticket = server.come_back(str(link), words), Ticket.new(link, name)
    ticket.token = seat.token
    remember(shelf, ticket, seat)
    return seat


def remember(shelf: Shelf, ticket: Ticket, seat: HostedSeat) -> None:
    """Keep the way back to a seat."""
    view = seat.view
    ticket.name, ticket.title = view["names"].get(seat.id, ""), view["title"]
    shelf.keep(ticket)


def _fits(ticket: Ticket, link: Link, name: str) -> bool:
    # The address too: a token is only ever sent to the server that gave it.
    if (ticket.base, ticket.table) != (link.base, link.table):
        return False
    if link.kind == "seat" or not ticket.token:
        return ticket.key == link.key and (link.kind == "seat" or name in ("", ticket.name))
    return name.casefold() in ("", ticket.name.casefold())


def _use(shelf: Shelf, server: Server, link: Link, ticket: Ticket) -> HostedSeat:
    try:
        if ticket.token:
            seat = server.seat(ticket.table, ticket.token)
        else:
            shelf.keep(ticket)
            seat = server.join(str(link), ticket.name, id=ticket.id)
    except Refusal as refusal:
        # The host key outlives the token, so its file stays for its owner to read.
        dead = refusal.code in _GONE if ticket.token else refusal.code != "unreachable"
        if dead and not (ticket.host_key and refusal.code == "bad_token"):
            shelf.discard(ticket)
        raise
    ticket.token = seat.token
    remember(shelf, ticket, seat)
    return seat


def _ask_name(keyboard: Keyboard, server: Server, link: Link) -> str:
    table = server.preview(str(link))
    if table.closed:
        raise Refusal("table_full", table.closed)
    about = joined(
        msg("At the table: {names}.", names=listed(table.players)), table.content_note, between="\n"
    )
    return str(ask(keyboard, msg("Join {game}", game=table.title), NAME, about=about))


def _ask_words(keyboard: Keyboard, why: Refusal) -> str:
    try:
        return str(ask(keyboard, msg("Is one of the seats yours?"), _WORDS, about=why.text) or "")
    except EOFError:
        return ""
