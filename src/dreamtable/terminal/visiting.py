"""From the command line's words to a seat on a server."""

from dreamtable.catalogue import GAMES, game_named
from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.library.hosted import HostedSeat
from dreamtable.library.links import read_link
from dreamtable.library.servers import Server
from dreamtable.table.seat_offers import NAME
from dreamtable.terminal.arriving import arrive, remember
from dreamtable.terminal.forms import ask
from dreamtable.terminal.keyboard import Keyboard
from dreamtable.terminal.online import Online
from dreamtable.terminal.saved_games import Shelf, Ticket
from dreamtable.terminal.wishes import Wishes, farewell


def visit(keyboard: Keyboard, shelf: Shelf, wishes: Wishes) -> None:
    """Make a table or join one, and play there."""
    if len(wishes.names) > 1 or wishes.seed is not None:
        raise Refusal("bad_option", msg("A hosted table takes one --name, and no --seed."))
    name, hosting = "".join(wishes.names), wishes.target in GAMES
    if hosting:
        seat = _host(keyboard, shelf, wishes, name)
    elif wishes.sets_up:
        raise Refusal("bad_option", msg("A table that is already made keeps its options and pack."))
    else:
        link = wishes.target
        if "://" not in link:
            link = Server(str(wishes.server)).find(link)
        seat = arrive(keyboard, shelf, read_link(link), name, wishes.new)
    seat.memory = shelf.memory
    player = Online(keyboard, seat)
    if hosting:
        player.show_invite()
    if seat.id:
        player.show_return_words()
    try:
        player.play()
    except (EOFError, KeyboardInterrupt):
        if seat.id:
            farewell(keyboard, msg("Your seat is kept."), seat.url)
        raise


def _host(keyboard: Keyboard, shelf: Shelf, wishes: Wishes, name: str) -> HostedSeat:
    game, server = game_named(wishes.target), Server(str(wishes.server))
    name = name or str(ask(keyboard, game.title, NAME, about=game.content_note))
    seat = server.new_table(
        game.id, name, options=wishes.options, pack=wishes.pack, create_key=wishes.create_key
    )
    ticket = Ticket.new(read_link(seat.url), name)
    ticket.token, ticket.host_key = seat.token, seat.host_key
    remember(shelf, ticket, seat)
    return seat
