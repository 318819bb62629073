"""What everyone sees of the table itself."""

from collections.abc import Mapping

from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.game import AnyGame, Stage
from dreamtable.core.message import Text
from dreamtable.table.membership import Membership
from dreamtable.table.safety import Drawn, Safety, drawn, safety_view
from dreamtable.table.seat_narration import asking


class Seat(Struct, frozen=True, gc=False):
    """A place in play. A `vacant` one goes to the next person who uses the invite."""

    id: SeatId
    name: str
    stand_in: bool
    vacant: bool


class Question(Struct, frozen=True, gc=False):
    """A request, and who has yet to answer it. It takes `needed` more of them to agree."""

    text: Text
    asked: tuple[SeatId, ...]
    needed: int


class TableView(Struct, frozen=True, gc=False):
    """`names` holds everyone who has ever sat here; `settings` is `options` in words.

    The table is its `owner`'s, who is also the `host` unless someone hosts in their absence.
    A `reissued` seat is waiting for a link from the host. The `saver` has had leave to save it.
    """

    game: str
    title: str
    table_name: str
    stage: Stage
    host: SeatId
    owner: SeatId
    gm: SeatId | None
    seats: tuple[Seat, ...]
    names: Mapping[SeatId, str]
    options: Mapping[str, str]
    settings: Mapping[Text, Text]
    locked: bool
    paused: bool
    boundaries: tuple[Drawn, ...]
    safety: Safety
    question: Question | None
    reissued: tuple[SeatId, ...]
    saver: SeatId | None = None


def table_view(game: AnyGame, membership: Membership, stage: Stage, gm: SeatId | None) -> TableView:
    """The table's part of every view."""
    sitting, proposal = membership.sitting, membership.proposal
    question = None
    if proposal:
        text = asking(membership, proposal)
        question = Question(text, proposal.asked, proposal.needed)
    return TableView(
        game=game.id,
        title=game.title,
        table_name=membership.name,
        stage=stage,
        host=sitting.host,
        owner=membership.owner,
        gm=gm,
        seats=tuple(
            Seat(seat, sitting.names[seat], seat in sitting.stand_ins, seat in membership.vacant)
            for seat in sitting.seats
        ),
        names=sitting.names,
        options=sitting.options,
        settings={
            field.label: choice.label
            for field in game.option_fields(sitting.pack)
            for choice in field.choices
            if choice.value == sitting.options[field.name]
        },
        locked=membership.locked,
        paused=membership.paused,
        boundaries=drawn(membership),
        safety=safety_view(membership),
        question=question,
        saver=membership.saver,
        reissued=tuple(seat for seat in membership.reissued if not membership.tickets.get(seat)),
    )
