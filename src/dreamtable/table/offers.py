"""What a seat may do at any table, whatever the game."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from dreamtable.core import fields
from dreamtable.core.events import SeatId
from dreamtable.core.fields import NAME_LENGTH, PROSE_LENGTH, Choice, Field
from dreamtable.core.game import AnyGame, Stage
from dreamtable.core.message import msg
from dreamtable.core.offers import Offer, offer
from dreamtable.table import safety
from dreamtable.table.history import Step
from dreamtable.table.journal import WATCHER
from dreamtable.table.membership import Membership

NAME = fields.text("name", "Name", NAME_LENGTH)
_TEXT = fields.text("text", msg("Text"), PROSE_LENGTH)
_VOICES = (
    Choice("chat", msg("Out of character")),
    Choice("character", msg("In character")),
    Choice("story", msg("Narration")),
)
_SUCCESSORS = (
    Choice("stand_in", "A stand-in"),
    Choice("person", "Someone new", "The next person to use the invite."),
)

_SAY = offer(
    "say",
    msg("Say"),
    _TEXT,
    fields.choice("voice", msg("As"), _VOICES, default="chat"),
    group="talk",
)
_PAUSE = offer("pause", msg("Pause"), group="safety", anonymous=True)
_RENAME = offer("rename", "Change your name", NAME, group="table")
ERASE = offer(
    "erase_words",
    "Erase everything you wrote",
    group="table",
    hint="Your words are deleted from the journal and from the server, for good. Moves stay, and "
    "so do lines and veils, since nothing records whose they are.",
)
_LEAVE = offer("leave", "Leave the table", group="table")
_TAKE_BACK = offer("take_back_seat", "Take your seat back", group="turn")
_CHANGE_LINKS = offer(
    "change_links",
    "Change the invite and the watchers' link",
    group="table",
    hint="The old links and code stop working, and watchers are cut off. Players stay.",
)


def table_offers(
    game: AnyGame, membership: Membership, seat: SeatId, stage: Stage, gm: SeatId | None, room: bool
) -> Iterator[Offer]:
    """The table's own offers, but for undo. `room` is whether another may sit down."""
    if not membership.paused:
        yield _PAUSE
    if seat == WATCHER:
        return
    if membership.paused:
        yield offer(
            "resume", msg("Resume"), moment=membership.pauses, group="safety", anonymous=True
        )
    yield from safety.offers(membership)
    yield _SAY
    if others := [other for other in membership.members if other != seat]:
        yield offer(
            "whisper", msg("Whisper"), _seat_field(membership, others, "to"), _TEXT, group="talk"
        )
    yield from _answers(membership, seat)
    yield from _own_seat(membership, seat, stage)
    if stage == "playing" and membership.proposal is None:
        yield from _hand_over(membership, seat, gm)
    if seat == membership.sitting.host:
        if stage == "lobby":
            yield from _arranging(game, membership)
        yield from _hosting(membership, stage, room)


def undo_offer(step: Step, needs_agreement: bool) -> Offer:
    """The offer to take back this step, which it names."""
    move = step.summary or msg("your secret move")
    if needs_agreement:
        label = msg("Ask to undo: {move}", move=move)
    else:
        label = msg("Undo: {move}", move=move)
    return offer("undo", label, moment=step.number, group="table")


def _seat_field(membership: Membership, seats: Iterable[SeatId], name: str = "seat") -> Field:
    choices = (Choice(seat, membership.sitting.names[seat]) for seat in seats)
    return fields.choice(name, name.capitalize(), choices)


def _answers(membership: Membership, seat: SeatId) -> Iterator[Offer]:
    proposal = membership.proposal
    if proposal is None:
        return
    if seat in proposal.asked:
        yield offer("agree", "Agree", moment=proposal.number, group="table")
    if seat in (*proposal.asked, proposal.seat, proposal.about, membership.sitting.host):
        label = "Never mind" if seat == proposal.seat else "Say no"
        yield offer("decline", label, moment=proposal.number, group="table")


def _own_seat(membership: Membership, seat: SeatId, stage: Stage) -> Iterator[Offer]:
    yield _RENAME
    yield ERASE
    if seat in membership.vacant or (
        seat in membership.away and membership.successor(seat) in membership.sitting.seats
    ):
        yield _TAKE_BACK
    if seat != membership.sitting.host and (
        stage == "lobby" or seat not in membership.sitting.seats
    ):
        yield _LEAVE


def _hand_over(membership: Membership, seat: SeatId, gm: SeatId | None) -> Iterator[Offer]:
    seats = membership.sitting.seats
    others = [other for other in seats if other not in (seat, gm)]
    if others and seat in seats and gm in (None, seat):
        yield offer(
            "hand_over_seat",
            "Hand over an absent player's seat",
            _seat_field(membership, others),
            fields.choice("to", "To", _SUCCESSORS, default="stand_in"),
            moment=len(membership.sitting.names),
            group="table",
            hint="Their secrets stay theirs, and they can take the seat back.",
        )


def _arranging(game: AnyGame, membership: Membership) -> Iterator[Offer]:
    sitting = membership.sitting
    options = [
        replace(field, default=sitting.options[field.name])
        for field in game.option_fields(sitting.pack)
    ]
    if options:
        yield offer("set_options", "Change the table options", *options, group="table")
    if len(sitting.seats) > 1:
        place = fields.integer("place", "Place", 1, len(sitting.seats))
        seat = _seat_field(membership, sitting.seats)
        yield offer("move_seat", "Change the seat order", seat, place, group="table")


def _hosting(membership: Membership, stage: Stage, room: bool) -> Iterator[Offer]:
    sitting = membership.sitting
    if room:
        yield offer("add_stand_in", "Add a stand-in", group="table")
    guests = [seat for seat in membership.members if seat != sitting.host]
    playing = [seat for seat in guests if seat in sitting.seats]
    if playing and membership.proposal is None:
        yield offer(
            "reissue_seat",
            "Reissue a lost seat",
            _seat_field(membership, playing),
            group="table",
            hint="Once the others agree, its old devices are cut off and you get a link to it.",
        )
    stand_ins = [seat for seat in sitting.seats if seat in sitting.stand_ins]
    if removable := guests + (stand_ins if stage == "lobby" else []):
        yield offer(
            "remove_seat",
            "Remove someone",
            _seat_field(membership, removable),
            group="table",
            hint="They are cut off for good. Once play has begun, a stand-in takes their place.",
        )
    if membership.locked:
        yield offer("unlock", "Unlock the table", group="table")
    else:
        yield offer("lock", "Lock the table", group="table", hint="Nobody new can sit down.")
    yield _CHANGE_LINKS
