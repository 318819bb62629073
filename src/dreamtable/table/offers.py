"""What a seat may do at any table, whatever the game."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from dreamtable.core import fields
from dreamtable.core.events import SeatId
from dreamtable.core.fields import PROSE_LENGTH, Choice, Field
from dreamtable.core.game import AnyGame, Stage
from dreamtable.core.message import msg, msg_as
from dreamtable.core.offers import Offer, offer
from dreamtable.table import pictures, safety
from dreamtable.table.journal import WATCHER
from dreamtable.table.membership import Membership
from dreamtable.table.seat_offers import seat_field, seat_offers

_TEXT = fields.text("text", msg("Text"), PROSE_LENGTH)
_VOICES = (
    Choice("chat", msg("Out of character")),
    Choice("character", msg("In character")),
    Choice("story", msg("Narration")),
)

_VOICE = {
    each.value: fields.choice("voice", msg("As"), _VOICES, default=each.value) for each in _VOICES
}
_SAY = {
    field.default: offer("say", msg("Say"), _TEXT, field, group="talk") for field in _VOICE.values()
}
_PAUSE = offer("pause", msg("Pause"), group="safety", anonymous=True)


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
    yield from safety.offers(membership, stage == "playing")
    yield _SAY[voices(membership, seat, stage, gm).default]
    if others := [other for other in membership.members if other != seat]:
        to = seat_field(membership, others, "to", msg("To"))
        yield offer("whisper", msg("Whisper"), to, _TEXT, group="talk")
    yield from pictures.offers(membership, seat)
    yield from seat_offers(game, membership, seat, stage, gm, room)
    if seat == membership.sitting.host and stage == "lobby":
        yield from _options(game, membership, fixed=())
        yield from _seat_order(membership)
    elif seat == membership.sitting.host and stage == "ended" and game.interlude:
        # Whether there is a GM is for the players to agree, once play has begun.
        yield from _options(game, membership, fixed=game.no_gm_options)


def voices(membership: Membership, seat: SeatId, stage: Stage, gm: SeatId | None) -> Field:
    """The ways to say something. Play by post is in character, or narration for a GM."""
    if stage != "playing" or not membership.sitting.by_post:
        return _VOICE["chat"]
    return _VOICE["story" if seat == gm else "character"]


def _options(game: AnyGame, membership: Membership, fixed: Collection[str]) -> Iterator[Offer]:
    sitting = membership.sitting
    options = [
        replace(field, default=sitting.options[field.name])
        for field in game.option_fields(sitting.pack)
        if field.name not in fixed
    ]
    if options:
        yield offer("set_options", msg("Change the table options"), *options, group="table")


def _seat_order(membership: Membership) -> Iterator[Offer]:
    sitting = membership.sitting
    if len(sitting.seats) > 1:
        place = fields.integer("place", msg_as("in the seat order", "Place"), 1, len(sitting.seats))
        seat = seat_field(membership, sitting.seats)
        yield offer("move_seat", msg("Change the seat order"), seat, place, group="table")
