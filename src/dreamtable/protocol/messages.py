"""What goes over the wire."""

from collections.abc import Callable, Sequence
from functools import cache
from operator import methodcaller
from typing import Annotated, Any, Literal, TypeVar, cast

from msgspec import UNSET, DecodeError, Meta, Struct, ValidationError, json

from dreamtable.core.events import SeatId
from dreamtable.core.game import Stage
from dreamtable.core.language import Language
from dreamtable.core.message import Text, msg, spoken
from dreamtable.core.offers import Offer
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import printable
from dreamtable.protocol.patch import Patch
from dreamtable.table.journal import Entry

Body = TypeVar("Body")

Short = Annotated[str, Meta(max_length=200)]
SecretId = Annotated[
    str,
    Meta(
        min_length=16,
        max_length=200,
        description="Secret and random. Send the same again if the reply is lost.",
    ),
]
Remember = Annotated[bool, Meta(description="For browsers: also open the seat to a cookie.")]

encode = json.Encoder(enc_hook=spoken).encode


@cache
def encoder_for(language: Language) -> Callable[["Update"], bytes]:
    """Like `encode`, but for one language, whoever is reading now."""
    return json.Encoder(enc_hook=methodcaller("render", language)).encode


_decoder: Callable[[Any], json.Decoder[Any]] = cache(json.Decoder)


def decode(data: bytes | str, kind: type[Body]) -> Body:
    """A request, or a refusal that says what is wrong with it."""
    try:
        return cast(Body, _decoder(kind).decode(data))
    except ValidationError as error:
        raise Refusal(
            "bad_request", msg("Bad request: {error}.", error=printable(str(error))[:300])
        ) from None
    except (DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(
            "bad_json", msg("That is not JSON that can be read: {error}.", error=str(error))
        ) from None


class NewTable(Struct, forbid_unknown_fields=True):
    """`pack` names a built-in pack; `pack_text` is a pack's own TOML."""

    game: Short
    name: str
    options: dict[str, Any] | None = None
    pack: Short | None = None
    pack_text: str | None = None
    create_key: Short = ""
    id: SecretId | None = None
    remember: Remember = False


class Opened(Struct):
    """A new table, and the host's secrets."""

    table: str
    invite: str
    code: str
    seat: SeatId
    token: str
    host_key: str


class NewSeat(Struct, forbid_unknown_fields=True):
    """Sitting down."""

    invite: Short
    name: str
    id: SecretId | None = None
    remember: Remember = False


class Claim(Struct, forbid_unknown_fields=True):
    """`key` is from a seat link or the watchers' link, or is the host key."""

    key: Short
    id: SecretId | None = None
    remember: Remember = False


class Seated(Struct):
    """A seat and its token. A watcher has no seat."""

    seat: SeatId | None
    token: str


class KeepWords(Struct, forbid_unknown_fields=True):
    """Return words are made for a seat that has none, or to `replace` those that it has.

    Words that were made with the same `id`, or are given as `known`, come back if still good.
    """

    id: SecretId | None = None
    known: Short = ""
    replace: bool = False


class ReturnWords(Struct):
    """`words` is null if the seat has words already, which are stored only as a hash."""

    words: str | None


class ComeBack(Struct, forbid_unknown_fields=True):
    """A seat's return words, in any case and spacing."""

    words: Short
    id: SecretId | None = None
    remember: Remember = False


class AskBack(Struct, forbid_unknown_fields=True):
    """Asking the table for one's own seat. Send the same again to hear the answer.

    Send it with `withdraw` to stop asking, if the table has yet to agree.
    """

    invite: Short
    seat: Short
    id: SecretId
    remember: Remember = False
    withdraw: bool = False


class Asking(Struct):
    """Until it is `seated`, this takes `needed` more of `waiting_for`, who are shown `number`.

    A seat that comes back `afresh` has none of its secrets.
    """

    number: str = ""
    waiting_for: list[str] = []
    needed: int = 0
    afresh: bool = False
    seated: Seated | None = None


class Order(Struct, forbid_unknown_fields=True, gc=False):
    """A command. `id` is the client's own, unique within its seat."""

    id: Annotated[str, Meta(min_length=1, max_length=200)]
    offer: Short
    values: dict[str, Any] | None = None


Reached = Literal[
    "computer", "network", "awaiting_tunnel", "temporary_tunnel", "lasting_tunnel", "public"
]


class Invites(Struct, frozen=True):
    """The ways in, which only people at the table get.

    `base` is the address to share, and `reach` says from where it can be opened.
    """

    invite: str
    code: str
    watch: str
    base: str | None
    reach: Reached = "computer"


class Snapshot(Struct):
    """All that one seat may see now.

    `journal` is the latest lines or, if `continues`, those after the cursor that was sent.
    `held` lists the seats that this token or cookie opens. `epoch` changes when the table is
    restored from a file: send it back with a cursor. `untranslated` warns of a pack that this
    reader cannot have in their own language.
    """

    table: str
    seat: SeatId | None
    view: dict[str, Any]
    offers: Sequence[Offer]
    journal: list[Entry]
    continues: bool
    present: tuple[SeatId, ...]
    held: tuple[SeatId, ...]
    links: Invites | None
    epoch: int = 0
    untranslated: Text = ""


class Problem(Struct):
    """Why something was refused."""

    code: str
    message: Text


class Update(Struct, omit_defaults=True, gc=False):
    """A frame on the socket. `ack` is a command that is on disk, or with `error`, refused.

    `view`, `private` and `offers` are patches. `journal` leaves its lines for the reader to number.
    `order` has the place of each offer that `offers` names and keeps, taking their keys as sorted.
    `writing` is a seat that has just been typing a line for everyone, at a table played by post.
    `notices` says that the table has notices, and that `GET …/notices` may have news.
    """

    view: dict[str, Patch] = {}
    private: Patch = UNSET
    offers: dict[str, Patch] = {}
    order: list[int] = []
    present: tuple[SeatId, ...] | None = None
    journal: list[Entry] = []
    ack: str | None = None
    error: Problem | None = None
    snapshot: Snapshot | None = None
    writing: SeatId | None = None
    notices: bool = False


class Refused(Struct):
    """The body of every 4xx and 5xx."""

    error: Problem


class Done(Struct):
    """It is on disk."""

    ok: bool = True


class Summary(Struct):
    """A table in a list, or as an invite shows it.

    `name` is the one that its host gave it, if any. `status` is its stage in words, and
    `last_played` is in Unix seconds. `members` names every person's seat, in play or not.
    """

    table: str
    game: str
    title: str
    stage: Stage
    players: list[str]
    content_note: Text
    closed: Text | None = None
    you: list[str] = []
    your_turn: bool = False
    name: str = ""
    pack: str = ""
    status: Text = ""
    last_played: int = 0
    waiting_on: list[str] = []
    members: dict[SeatId, str] = {}
