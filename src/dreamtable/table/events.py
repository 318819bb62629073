"""What can happen at any table. Tags, field names and defaults are a stored format."""

from typing import Literal

from msgspec import field

from dreamtable.core.events import Event, SeatId
from dreamtable.core.text import Words
from dreamtable.core.topics import Topics

Request = Literal[
    "undo", "reissue", "vacate", "stand_in", "return", "return_afresh", "host", "no_gm", "save"
]


class TableEvent(Event, frozen=True):
    """An event of the table itself, which games never see and undo never takes back."""


class OptionsSet(TableEvent, frozen=True, tag="table.options_set"):
    options: dict[str, str]


class SatDown(TableEvent, frozen=True, tag="table.sat_down"):
    """Someone new, in a new place or in the place of `replacing`."""

    seat: SeatId
    name: str
    stand_in: bool = False
    replacing: SeatId | None = None


class Left(TableEvent, frozen=True, tag="table.left"):
    """Gone for good, with every key to the seat."""

    seat: SeatId
    removed: bool = False


class Renamed(TableEvent, frozen=True, tag="table.renamed"):
    seat: SeatId
    name: str
    was: str


class Reordered(TableEvent, frozen=True, tag="table.reordered"):
    seats: tuple[SeatId, ...]


class Said(TableEvent, frozen=True, tag="table.said"):
    seat: SeatId
    text: Words
    voice: str = "chat"


class HandedOver(TableEvent, frozen=True, tag="table.handed_over"):
    """By post, `seat` says "Over to you" `to` some others.

    While the game's talk stays at this `moment`, the table waits on those `asked`. `answered` are
    those who have had their say since it was last asked afresh.
    """

    seat: SeatId
    to: tuple[SeatId, ...]
    moment: str
    asked: tuple[SeatId, ...]
    answered: tuple[SeatId, ...]


class Mended(TableEvent, frozen=True, tag="table.mended"):
    """Whoever keeps the records must delete the words of record `move`, and replay it with these.

    The words of the record that mended it `before` go too. This is its own record's only event.
    """

    seat: SeatId
    move: int
    words: tuple[Words, ...]
    before: int | None = None


class Whispered(TableEvent, frozen=True, tag="table.whispered"):
    seat: SeatId
    to: SeatId
    text: Words


class PictureShown(TableEvent, frozen=True, tag="table.picture_shown"):
    """Whoever keeps the records keeps the image, under an `id` that is erased along with it."""

    seat: SeatId
    id: Words
    alt: Words
    to: SeatId | None = None


class PictureWithdrawn(TableEvent, frozen=True, tag="table.picture_withdrawn"):
    """`seat` takes back a showing. They are numbered from 0, in the order that they were made."""

    seat: SeatId
    number: int


class Paused(TableEvent, frozen=True, tag="table.paused"):
    pass


class Resumed(TableEvent, frozen=True, tag="table.resumed"):
    pass


class BoundarySet(TableEvent, frozen=True, tag="table.boundary_set"):
    """`topics` are those that the text was matched to; None if it is older than topics."""

    kind: str
    text: Words
    topics: Topics | None = None


class RuledOut(TableEvent, frozen=True, tag="table.ruled_out"):
    topics: Topics


class PackChanged(TableEvent, frozen=True, tag="table.pack_changed"):
    """Play goes on with the pack of this digest. Whoever keeps the records keeps the pack."""

    pack: str


class Asked(TableEvent, frozen=True, tag="table.asked"):
    """`seat` wants something that each of `asked` must agree to, or else `enough` of them.

    `ticket` is the hash of a secret, held by a device that asks for its seat back.
    """

    seat: SeatId
    request: Request
    asked: tuple[SeatId, ...]
    about: SeatId | None = None
    enough: int | None = None
    ticket: str = ""


class Agreed(TableEvent, frozen=True, tag="table.agreed"):
    seat: SeatId


class Declined(TableEvent, frozen=True, tag="table.declined"):
    """`seat` said no or, if it is `withdrawn`, whoever asked for that seat has stopped asking."""

    seat: SeatId
    withdrawn: bool = False


class WentAhead(TableEvent, frozen=True, tag="table.went_ahead"):
    """`seat` gave up waiting for an answer from people who were not there."""

    seat: SeatId


class SaveAllowed(TableEvent, frozen=True, tag="table.save_allowed"):
    """`seat` may save the table as it now stands, with the private words of those who `agreed`."""

    seat: SeatId
    agreed: tuple[SeatId, ...]


class Moved(TableEvent, frozen=True, tag="table.moved"):
    """The table was opened from a file. `origin` is the id that it first had."""

    origin: str


class Undone(TableEvent, frozen=True, tag="table.undone"):
    """The latest move is taken back, but for the `past` secret ones that came after it."""

    seat: SeatId
    past: int = 0


class Reissued(TableEvent, frozen=True, tag="table.reissued"):
    """Every key to the seat is void. The host may make links to it, and `ticket` opens it once.

    A seat that is reissued `afresh` is a new one, for the person who `was` in another.
    """

    seat: SeatId
    afresh: bool = False
    was: SeatId | None = None
    ticket: str = ""


class Reclaimed(TableEvent, frozen=True, tag="table.reclaimed"):
    """The seat was opened on another device."""

    seat: SeatId


class Vacated(TableEvent, frozen=True, tag="table.vacated"):
    """The next person to use the invite takes this seat's place."""

    seat: SeatId


class CameBack(TableEvent, frozen=True, tag="table.came_back"):
    seat: SeatId
    replacing: SeatId | None = None


class HostChanged(TableEvent, frozen=True, tag="table.host_changed"):
    """`seat` hosts, with these `options` changed. Only `for_good` makes the table theirs.

    One who is not `trusted` took over with nobody's agreement, and has no power over the others.
    """

    seat: SeatId
    options: dict[str, str] = field(default_factory=dict)
    trusted: bool = True
    for_good: bool = False


class TableNamed(TableEvent, frozen=True, tag="table.named"):
    name: str


class Locked(TableEvent, frozen=True, tag="table.locked"):
    locked: bool


class LinksChanged(TableEvent, frozen=True, tag="table.links_changed"):
    pass


class Erased(TableEvent, frozen=True, tag="table.erased"):
    """Whoever keeps the records must now delete this seat's words, and replay them."""

    seat: SeatId
    by_host: bool = False
    quietly: bool = False


EVENTS = tuple(TableEvent.__subclasses__())
