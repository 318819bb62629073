"""Pictures that someone shows on the spot, and taking them back."""

from collections.abc import Iterator

from dreamtable.core import fields
from dreamtable.core.events import Event, Line, SeatId
from dreamtable.core.fields import Choice, read_values
from dreamtable.core.message import joined, msg
from dreamtable.core.offers import Offer, offer
from dreamtable.core.pictures import ALT_LENGTH, Picture
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import ERASED, Words, shortened
from dreamtable.table.events import PictureShown, PictureWithdrawn
from dreamtable.table.membership import Membership
from dreamtable.table.seat_offers import seat_field

MOST_SHOWN = 500
"""By one seat at one table."""

_LISTED = 30
_ALT = fields.text("alt", msg("What it shows"), ALT_LENGTH)


def showing(
    membership: Membership, seat: SeatId, id: str, alt: str, to: SeatId | None
) -> PictureShown:
    """Whoever may talk may show a picture, to everyone or to anyone that they could whisper to."""
    if seat not in membership.members:
        raise Refusal("forbidden", msg("Only someone with a seat can show a picture."))
    if sum(shown.seat == seat for shown in membership.pictures) >= MOST_SHOWN:
        text = msg("Your seat has shown its limit of {n} pictures.", n=MOST_SHOWN)
        raise Refusal("too_large", text)
    if to is not None:
        others = [other for other in membership.members if other != seat]
        to = str(read_values((seat_field(membership, others, "to", msg("To")),), {"to": to})["to"])
    words = Words(str(read_values((_ALT,), {"alt": alt})["alt"]))
    return PictureShown(seat, Words(id), words, to)


def offers(membership: Membership, seat: SeatId) -> Iterator[Offer]:
    """The latest pictures that this seat may take back, if there are any."""
    latest = {_value(shown): shown for _, shown in reversed([*_withdrawable(membership, seat)])}
    choices = [
        Choice(value, shortened(shown.alt, 80), membership.sitting.names[shown.seat])
        for value, shown in list(latest.items())[:_LISTED]
    ]
    if choices:
        yield offer(
            "withdraw_picture",
            msg("Take back a picture"),
            fields.choice("picture", msg("Which"), choices),
            group="table",
            hint=msg("It is deleted from the journal and from the server, for good."),
            final=True,
        )


def withdraw(membership: Membership, seat: SeatId, value: str) -> Iterator[Event]:
    """Every showing of that picture that this seat may take back."""
    for number, shown in _withdrawable(membership, seat):
        if _value(shown) == value:
            yield PictureWithdrawn(seat, number)


def standing(membership: Membership) -> Iterator[tuple[int, PictureShown]]:
    """The showings that are neither taken back nor erased, each after its number."""
    for number, shown in enumerate(membership.pictures):
        if number not in membership.withdrawn and shown.id != ERASED:
            yield number, shown


def narrate(membership: Membership, event: PictureShown | PictureWithdrawn) -> Line:
    """The news goes to whoever saw the picture."""
    names = membership.sitting.names
    number = event.number if isinstance(event, PictureWithdrawn) else len(membership.pictures) - 1
    shown, key = membership.pictures[number], f"picture {number}"
    to = (shown.seat, shown.to) if shown.to else None
    if isinstance(event, PictureWithdrawn):
        text = msg("{name} takes back a picture.", name=names[event.seat])
        return Line("table", text, to=to, retracts=key)
    if shown.to:
        text = msg("{name} shows {to} a picture.", name=names[shown.seat], to=names[shown.to])
    else:
        text = msg("{name} shows a picture.", name=names[shown.seat])
    if shown.id == ERASED:
        return Line("picture", joined(text, str(ERASED)), to=to)
    picture = Picture(str(shown.alt), id=str(shown.id))
    return Line("picture", text, to=to, redacted=text, key=key, picture=picture)


def _withdrawable(membership: Membership, seat: SeatId) -> Iterator[tuple[int, PictureShown]]:
    """One's own; and for a host, any that they were shown."""
    for number, shown in standing(membership):
        if shown.seat == seat or (seat in membership.moderators and shown.to in (None, seat)):
            yield number, shown


def _value(shown: PictureShown) -> str:
    # Not its number, which would tell of pictures that were shown in private.
    return f"{shown.seat}-{shown.id}"
