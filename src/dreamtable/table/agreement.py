"""Requests that others must agree to: undoing a roll, and seats or hosting changing hands."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from dreamtable.core.events import Event, SeatId
from dreamtable.core.game import AnyGame
from dreamtable.core.message import listed, msg
from dreamtable.core.refusal import Refusal
from dreamtable.table import events as happened
from dreamtable.table import saving, seating
from dreamtable.table.events import Asked
from dreamtable.table.history import must_agree
from dreamtable.table.membership import HOST, Proposal
from dreamtable.table.position import Position

Present = Collection[SeatId]


def undo(game: AnyGame, position: Position, seat: SeatId) -> Iterator[Event]:
    """Take back the latest move, or ask to."""
    sitting = position.membership.sitting
    gm = game.gm(position.play, sitting)
    step = position.history.latest_for(seat)
    assert step
    asked = must_agree(step, seat, gm, sitting)
    return _ask(game, position, Asked(seat, "undo", asked))


def reissue(
    game: AnyGame, position: Position, seat: SeatId, lost: SeatId, present: Present
) -> Iterator[Event]:
    """The host will hold a link to the seat, so it keeps its secrets only if someone agrees."""
    membership = position.membership
    witnesses = tuple(other for other in membership.witnesses(lost) if other != seat)
    if not witnesses and not (seat == HOST and _gm_knows_all(game, position, lost)):
        raise Refusal(
            "needs_agreement",
            msg(
                "Nobody else can agree to this, so the seat cannot come back with its secrets. "
                "{name} can still open it with their return words. Or reissue it without its "
                "secrets, which are then lost for good.",
                name=membership.sitting.names[lost],
            ),
        )
    return _ask(game, position, _of(witnesses, present, Asked(seat, "reissue", (), lost)))


def come_back(game: AnyGame, position: Position, lost: SeatId, ticket: str) -> Iterator[Event]:
    """Someone with only the invite says that a seat is theirs.

    Anyone at the table could be asking from a second browser, so secrets take two to agree.
    """
    membership = position.membership
    if membership.proposal:
        message = msg("The table is deciding something else. Ask again in a moment.")
        raise Refusal("table_busy", message)
    witnesses, host = membership.witnesses(lost), membership.sitting.host
    if len(witnesses) > 1:
        yield Asked(lost, "return", witnesses, lost, enough=2, ticket=ticket)
    elif _gm_knows_all(game, position, lost):
        yield Asked(lost, "return", (host,), lost, ticket=ticket)
    elif lost in (host, membership.owner):
        raise Refusal(
            "needs_agreement",
            msg(
                "It takes two players to vouch for the host, and this table does not have them. "
                "Use your return words or your host key. Failing those, a player can take over as "
                "host, and hand your place to you as to someone new."
            ),
        )
    else:
        asked = host if host in membership.moderators else membership.owner
        yield Asked(lost, "return_afresh", (asked,), lost, ticket=ticket)


def hand_over(
    game: AnyGame, position: Position, seat: SeatId, absent: SeatId, to: str, present: Present
) -> Iterator[Event]:
    """Give an absent player's place to a stand-in or a newcomer."""
    sitting = position.membership.sitting
    _check_absent(position, absent, present)
    if absent in sitting.stand_ins and to == "stand_in":
        raise Refusal("bad_value", msg("{name} is a stand-in already.", name=sitting.names[absent]))
    asking = Asked(seat, "stand_in" if to == "stand_in" else "vacate", (), absent)
    if seat != game.gm(position.play, sitting):
        asking = _of(_players(position, seat, absent), present, asking)
    return _ask(game, position, asking)


def take_over(
    game: AnyGame, position: Position, seat: SeatId, without_gm: bool, present: Present
) -> Iterator[Event]:
    """Host in place of someone who is absent, as the GM or with none."""
    membership = position.membership
    host = membership.sitting.host
    if host != seat and host in membership.sitting.seats:
        _check_absent(position, host, present)
    asking = Asked(seat, "no_gm" if without_gm else "host", (), host)
    # The host who is being stood in for is the one whose acquaintances count.
    others = _players(position, seat, membership.owner)
    return _ask(game, position, _of(others, present, asking))


def agree(game: AnyGame, position: Position, seat: SeatId) -> Iterator[Event]:
    """One more agrees. The last who is needed settles it."""
    proposal = position.membership.proposal
    assert proposal
    yield happened.Agreed(seat)
    if proposal.needed == 1 and proposal.request == "save":
        yield saving.allowed(game, position, proposal.seat, (*proposal.agreed, seat))
    elif proposal.needed == 1:
        yield from _grant(game, position, proposal, agreed=True)


def go_ahead(game: AnyGame, position: Position, present: Present) -> Iterator[Event]:
    """Stop waiting for players who are not here, over something that they can reverse."""
    proposal, names = position.membership.proposal, position.membership.sitting.names
    assert proposal and proposal.about
    if here := [names[seat] for seat in proposal.asked if seat in present]:
        message = msg("The answer is for those who are here to give: {names}.", names=listed(here))
        raise Refusal("not_absent", message)
    if proposal.request == "save":
        yield saving.allowed(game, position, proposal.seat, proposal.agreed)
        return
    if proposal.about != proposal.seat:
        _check_absent(position, proposal.about, present)
    yield happened.WentAhead(proposal.seat)
    yield from _grant(game, position, proposal, agreed=False)


def _check_absent(position: Position, seat: SeatId, present: Present) -> None:
    if seat in present:
        name = position.membership.sitting.names[seat]
        raise Refusal("not_absent", msg("{name} is here, so the seat stays theirs.", name=name))


def _gm_knows_all(game: AnyGame, position: Position, seat: SeatId) -> bool:
    """Whether this player has only ever sat with the GM, and so has no secret from them."""
    membership = position.membership
    sitting = membership.sitting
    others = set(sitting.names) - sitting.stand_ins - set(membership.lineage(seat))
    return others == {game.gm(position.play, sitting)} == {HOST}


def _players(position: Position, seat: SeatId, about: SeatId) -> tuple[SeatId, ...]:
    membership = position.membership
    people = membership.sitting.people
    known = membership.witnesses(about)
    return tuple(other for other in known if other in people and other != seat)


def _of(others: tuple[SeatId, ...], present: Present, asking: Asked) -> Asked:
    """Ask all of them who are here; when none is, the first to come."""
    if here := tuple(seat for seat in others if seat in present):
        return replace(asking, asked=here)
    return replace(asking, asked=others, enough=1)


def _ask(game: AnyGame, position: Position, asking: Asked) -> Iterator[Event]:
    if asking.asked:
        yield asking
    else:
        yield from _grant(game, position, asking, agreed=True)


def _grant(
    game: AnyGame, position: Position, wish: Asked | Proposal, agreed: bool
) -> Iterator[Event]:
    seat, about = wish.seat, wish.about
    if about is None:
        yield happened.Undone(seat, position.history.passed_over(seat))
    elif wish.request in ("reissue", "return"):
        yield happened.Reissued(about, ticket=wish.ticket)
    elif wish.request == "return_afresh":
        yield from seating.afresh(game, position, about, wish.ticket)
    elif wish.request in ("host", "no_gm"):
        options = game.no_gm_options if wish.request == "no_gm" else {}
        change = happened.HostChanged(seat, dict(options), trusted=agreed)
        yield from seating.change_host(game, position, change)
    else:
        if wish.request == "vacate":
            yield happened.Vacated(about)
        else:
            yield from seating.stand_in_for(game, position, about)
        if about == position.membership.sitting.host:
            yield happened.HostChanged(seat, trusted=agreed)
