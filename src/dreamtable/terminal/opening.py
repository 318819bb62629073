"""From the command line's words to a table, and what to say on leaving it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from rich.console import Group

from dreamtable.catalogue import GAMES, game_named
from dreamtable.core.fields import Choice, text
from dreamtable.core.message import joined, listed, msg, msg_as
from dreamtable.core.refusal import Refusal
from dreamtable.library.local import Table
from dreamtable.library.saves import holds_a_save
from dreamtable.library.seat import Seat
from dreamtable.terminal.checklist import tick
from dreamtable.terminal.forms import ask, pick
from dreamtable.terminal.keyboard import Back, Keyboard
from dreamtable.terminal.layout import heading, styled
from dreamtable.terminal.one_keyboard import Circle
from dreamtable.terminal.saved_games import Shelf
from dreamtable.terminal.wishes import Wishes, farewell

_MOST_OFFERED = 5
_SUBJECT = text("", msg("Any other subject to keep out?"), required=False)
_NAMES = text(
    "", msg("Who is playing?"), hint=msg("One name to play alone, or several with commas.")
)


def play(keyboard: Keyboard, shelf: Shelf, wishes: Wishes, rule_out: Sequence[str] = ()) -> None:
    """Find the table and play at it, until the player quits or the input ends."""
    with suppress(Back, EOFError):
        if not wishes.target or wishes.target in GAMES:
            wishes = _choose(keyboard, shelf, wishes)
        if wishes.server or "://" in wishes.target:
            if rule_out:
                cause = msg(
                    "At a hosted table, rule things out from its menu, not with --rule-out."
                )
                raise Refusal("bad_option", cause)
            from dreamtable.terminal.visiting import visit  # A local game needs no HTTP client.

            visit(keyboard, shelf, wishes)
        else:
            _play_here(keyboard, shelf, wishes, rule_out)


def _ask_names(keyboard: Keyboard, game: str) -> tuple[str, ...]:
    """Who is playing, once they know what they are in for."""
    rules = game_named(game)
    typed = ask(
        keyboard, rules.title, _NAMES, about=joined(rules.blurb, rules.content_note, between="\n")
    )
    return tuple(name.strip() for name in str(typed).split(",") if name.strip()) or ("",)


def _choose(keyboard: Keyboard, shelf: Shelf, wishes: Wishes) -> Wishes:
    """A new game, or one to carry on."""
    games = [game_named(id) for id in ([wishes.target] if wishes.target else GAMES)]
    # A person who runs a command again may well want their game back. A script wants no question.
    scripted = not keyboard.edits and (wishes.names or wishes.server or wishes.sets_up)
    choices: list[Choice] = []
    if not (wishes.new or scripted):
        choices += [] if wishes.server else _saved_games(shelf, wishes.target)
        choices += _hosted_seats(shelf, [game.title for game in games])
    choices += [
        Choice(game.id, msg("New game: {game}", game=game.title), game.blurb) for game in games
    ]
    target = (
        pick(keyboard, "Dreamtable", msg_as("choose a game", "Play"), choices)
        if len(choices) > 1
        else games[0].id
    )
    return replace(wishes, target=target) if target in GAMES else Wishes(target)


def _saved_games(shelf: Shelf, game: str) -> Iterator[Choice]:
    for folder in shelf.saves(game)[:_MOST_OFFERED]:
        # One that is damaged, or open elsewhere, says so when it is asked for by name.
        with suppress(Refusal), Table.resume(folder) as table:
            title, who = table.watcher.view["title"], listed(str(seat.name) for seat in table.seats)
            label = msg("Carry on: {game}, with {names}", game=title, names=who)
            if table.stage == "ended":
                label = msg("Reopen: {game}, with {names}", game=title, names=who)
            where = "" if table.stage == "lobby" else table.watcher.describe().partition("\n")[0]
            yield Choice(str(folder), label, where)


def _hosted_seats(shelf: Shelf, titles: list[str]) -> Iterator[Choice]:
    seats = {each.address: each for each in shelf.tickets() if each.title in titles}
    for address, ticket in islice(seats.items(), _MOST_OFFERED):
        yield Choice(address, msg("Go back to: {game}", game=ticket.title), address)


def _play_here(keyboard: Keyboard, shelf: Shelf, wishes: Wishes, rule_out: Sequence[str]) -> None:
    if wishes.target not in GAMES and holds_a_save(folder := Path(wishes.target)):
        if wishes.sets_up or wishes.names or wishes.new:
            raise Refusal(
                "bad_option", msg("A saved game keeps its own players, options and pack.")
            )
        table = Table.resume(folder)
    else:
        _check_game(wishes.target)
        names = wishes.names or _ask_names(keyboard, wishes.target)
        folder = shelf.new_folder(wishes.target)
        table = _new_table(wishes, names, folder)
    # A seed promises the same game each time.
    table.memory = shelf.memory if wishes.seed is None else None
    with table:
        try:
            if wishes.target in GAMES and (warning := str(table.untranslated)):
                keyboard.show(styled(warning))
            for subject in rule_out:
                table.host.do("set_boundary", text=subject)
            if wishes.target in GAMES and len(table.seats) == 1:
                _begin_alone(keyboard, table, wishes.target)
            Circle(keyboard, table).play()
        finally:
            farewell(keyboard, msg("Saved."), str(folder))


def _check_game(target: str) -> None:
    try:
        game_named(target)
    except Refusal as refusal:
        also = msg("A link or a saved game's folder works too, and a spoken code with --server.")
        raise Refusal(refusal.code, joined(refusal.text, also)) from None


def _new_table(wishes: Wishes, names: tuple[str, ...], folder: Path) -> Table:
    alone = game_named(wishes.target).alone.options if len(names) == 1 else {}
    options, pack = {**alone, **wishes.options}, wishes.pack
    return Table(wishes.target, *names, options=options, pack=pack, seed=wishes.seed, save=folder)


def _begin_alone(keyboard: Keyboard, table: Table, game: str) -> None:
    if moves := game_named(game).alone.moves:
        # The lobby is passed over, so what it would have said is said here.
        keyboard.show(Group(heading(table.host.view["title"]), styled(table.host.describe()), ""))
        if keyboard.edits and not table.host.view["boundaries"]:
            _ask_what_to_leave_out(keyboard, table.host)
    for kind in moves:
        table.host.do(kind)


def _ask_what_to_leave_out(keyboard: Keyboard, seat: Seat) -> None:
    with suppress(Back):
        if seat.can("rule_out") and (ticked := tick(keyboard, seat.offer("rule_out"))):
            seat.do("rule_out", **ticked)
        about = seat.view["safety"]["note"]
        if subject := ask(keyboard, msg("Lines and veils"), _SUBJECT, about=about):
            seat.do("set_boundary", text=subject)
