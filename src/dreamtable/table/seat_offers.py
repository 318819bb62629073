"""Offers about who sits where, and who looks after the table."""

from collections.abc import Iterable, Iterator

from dreamtable.core import fields
from dreamtable.core.events import SeatId
from dreamtable.core.fields import NAME_LENGTH, Choice, Field
from dreamtable.core.game import AnyGame, Stage
from dreamtable.core.message import Text, msg
from dreamtable.core.offers import Offer, offer
from dreamtable.table.membership import Membership, Proposal

EVERYONE = "everyone"
ERASING = frozenset({"erase_words", "erase_guest_words", "remove_seat", "withdraw_picture"})
"""The ids of the offers that can erase words or pictures."""
_DEPARTED_LISTED = 20

NAME = fields.text("name", msg("Name"), NAME_LENGTH)
_SEAT = msg("Seat")
_SUCCESSORS = (
    Choice("stand_in", msg("A stand-in")),
    Choice("person", msg("Someone new"), msg("The next person to use the invite.")),
)
_GM_PLACE = (
    Choice("none", msg("Go on with no GM"), msg("The game runs itself, and you play on.")),
    Choice("me", msg("I will be the GM"), msg("You will see all that the GM sees.")),
)
_AFRESH = fields.boolean(
    "afresh",
    msg("Without its secrets"),
    hint=msg("Nobody has to agree, but the seat's own secrets and whispers are lost for good."),
)

_RENAME = offer("rename", msg("Change your name"), NAME, group="table")
_ERASE = offer(
    "erase_words",
    msg("Erase everything you wrote"),
    group="table",
    hint=msg(
        "Your words and pictures are deleted from the journal and from the server, for good. Moves "
        "stay, and so do lines and veils, since nothing records whose they are."
    ),
    final=True,
)
_LEAVE = offer(
    "leave",
    msg("Leave the table"),
    group="table",
    hint=msg("You give up your seat for good. What you wrote stays, unless you erase it first."),
    final=True,
)
_TAKE_BACK = offer("take_back_seat", msg("Take your seat back"), group="turn", place="bar")
_CHANGE_LINKS = offer(
    "change_links",
    msg("Change the invite and the watchers' link"),
    group="table",
    hint=msg("The old links and code stop working, and watchers are cut off. Players stay."),
)
_NAME_TABLE = offer(
    "name_table",
    msg("Name the table"),
    fields.text("name", msg("The table's name"), NAME_LENGTH, required=False),
    group="table",
    hint=msg("It shows on the invite, and on everyone's front page."),
)


def seat_offers(
    game: AnyGame, membership: Membership, seat: SeatId, stage: Stage, gm: SeatId | None, room: bool
) -> Iterator[Offer]:
    """What a member may do about seats. `room` is whether another may sit down."""
    proposal = membership.proposal
    if proposal and not _is_lost(proposal, seat):
        yield from _answers(membership, proposal, seat, gm)
    yield from _own_seat(membership, seat, stage)
    going_on = stage != "ended" or game.interlude is not None
    if going_on and seat in membership.sitting.seats:
        if proposal is None and stage != "lobby":
            yield from _hand_over(membership, seat, gm)
        # A question left open by people who have gone must not stop the one who is here.
        if proposal is None or not (
            _may_decline(membership, proposal, seat) or _is_lost(proposal, seat)
        ):
            yield from _changing_host(membership, seat, gm)
    if seat == membership.sitting.host and room:
        yield offer("add_stand_in", msg("Add a stand-in"), group="table")
    if seat in membership.moderators:
        yield from _guests(membership, stage)
        yield from _ways_in(membership)


def seat_field(
    membership: Membership, seats: Iterable[SeatId], name: str = "seat", label: Text = _SEAT
) -> Field:
    """A choice among these seats, by name."""
    choices = (Choice(seat, membership.sitting.names[seat]) for seat in seats)
    return fields.choice(name, label, choices)


def _is_lost(proposal: Proposal, seat: SeatId) -> bool:
    """Whoever has found a lost phone must not be able to keep its seat."""
    return proposal.request in ("reissue", "return", "return_afresh") and seat == proposal.about


def _may_decline(membership: Membership, proposal: Proposal, seat: SeatId) -> bool:
    return seat in (*proposal.asked, proposal.seat, proposal.about, *membership.moderators)


def _answers(
    membership: Membership, proposal: Proposal, seat: SeatId, gm: SeatId | None
) -> Iterator[Offer]:
    number = proposal.number
    if seat in proposal.asked:
        yield offer("agree", msg("Agree"), moment=number, group="table")
    if _may_decline(membership, proposal, seat):
        label = msg("Never mind") if seat == proposal.seat else msg("Say no")
        yield offer("decline", label, moment=number, group="table")
    # What shows someone a secret always takes another's word.
    harmless = proposal.request in ("vacate", "stand_in", "no_gm")
    if seat == proposal.seat and proposal.request == "save":
        yield offer(
            "go_ahead",
            msg("Go ahead without them"),
            moment=number,
            group="table",
            hint=msg("The whispers and notes of those who have not agreed are left out."),
            final=True,
        )
    elif seat == proposal.seat and (harmless or (proposal.request == "host" and gm is None)):
        yield offer(
            "go_ahead",
            msg("Go ahead without them"),
            moment=number,
            group="table",
            hint=msg("For when they are not coming. The journal says that nobody else agreed."),
            final=True,
        )


def _own_seat(membership: Membership, seat: SeatId, stage: Stage) -> Iterator[Offer]:
    sitting = membership.sitting
    yield _RENAME
    yield _ERASE
    if seat in membership.vacant or (
        seat in membership.away and membership.successor(seat) in sitting.seats
    ):
        yield _TAKE_BACK
    hosts = seat in (sitting.host, membership.owner)
    if not hosts and (stage == "lobby" or seat not in sitting.seats):
        yield _LEAVE


def _hand_over(membership: Membership, seat: SeatId, gm: SeatId | None) -> Iterator[Offer]:
    others = [other for other in membership.sitting.seats if other not in (seat, gm)]
    if others and gm in (None, seat):
        yield offer(
            "hand_over_seat",
            msg("Hand over an absent player's seat"),
            seat_field(membership, others),
            fields.choice("to", msg("To"), _SUCCESSORS, default="stand_in"),
            moment=len(membership.sitting.names),
            group="table",
            hint=msg("Their secrets stay theirs, and they can take the seat back."),
        )


def _changing_host(membership: Membership, seat: SeatId, gm: SeatId | None) -> Iterator[Offer]:
    sitting = membership.sitting
    if seat not in membership.moderators:
        yield offer(
            "take_over",
            msg("Go on without the GM") if gm else msg("Take over as host"),
            *([fields.choice("gm", msg("From now on"), _GM_PLACE, default="none")] if gm else []),
            group="table",
            hint=msg(
                "For when {name} is away. The others are asked, and {name} can take the place "
                "back.",
                name=sitting.names[membership.owner],
            ),
        )
    elif seat == membership.owner != sitting.host:
        yield offer("take_back_hosting", msg("Be the host again"), group="table")
    elif seat == membership.owner and (others := [s for s in sitting.people if s != seat]):
        yield offer(
            "pass_hosting",
            msg("Make someone else the GM") if gm else msg("Make someone else the host"),
            seat_field(membership, others),
            group="table",
            hint=msg("The table becomes theirs, and only they can give it back."),
            final=True,
        )


def _guests(membership: Membership, stage: Stage) -> Iterator[Offer]:
    sitting = membership.sitting
    guests = [seat for seat in membership.members if seat not in (sitting.host, membership.owner)]
    if guests and membership.proposal is None:
        yield offer(
            "reissue_seat",
            msg("Reissue a lost seat"),
            seat_field(membership, guests),
            _AFRESH,
            group="table",
            hint=msg(
                "For someone who has lost their return words too. Once the others agree, the "
                "seat's old devices are cut off and you get a link to it."
            ),
        )
    stand_ins = [seat for seat in sitting.seats if seat in sitting.stand_ins]
    if removable := guests + (stand_ins if stage == "lobby" else []):
        yield offer(
            "remove_seat",
            msg("Remove someone"),
            seat_field(membership, removable),
            fields.boolean("erase", msg("Also erase everything they wrote")),
            group="table",
            hint=msg(
                "They are cut off for good: the invite, the code and the watchers' link all "
                "change. Once play has begun, a stand-in takes their place."
            ),
        )
    if membership.departed:
        latest = reversed(membership.departed[-_DEPARTED_LISTED:])
        choices = [Choice(seat, sitting.names[seat]) for seat in latest]
        if len(choices) > 1:
            choices.append(Choice(EVERYONE, msg("Everyone who has gone")))
        yield offer(
            "erase_guest_words",
            msg("Erase a former guest's words"),
            fields.choice("seat", msg("Whose"), choices),
            group="table",
            hint=msg(
                "Their words and pictures are deleted from the journal and the server, for good."
            ),
            final=True,
        )


def _ways_in(membership: Membership) -> Iterator[Offer]:
    if membership.locked:
        yield offer("unlock", msg("Unlock the table"), group="table")
    else:
        hint = msg("Nobody new can sit down, unless a seat is handed over to them.")
        yield offer("lock", msg("Lock the table"), group="table", hint=hint)
    yield _CHANGE_LINKS
    yield _NAME_TABLE
