"""What one seat sees at one moment."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any, get_type_hints

from msgspec import ValidationError, convert, json

from dreamtable.catalogue import game_named
from dreamtable.core.game import AnyGame, Stage
from dreamtable.core.message import joined, listed, msg
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.library.shapes import Entry, Offer
from dreamtable.protocol.messages import encode


class Cursor(int):
    """A line's number, which knows the `epoch` that it counts in. A restore begins a new one."""

    epoch = 0


class Look:
    """The table as one seat saw it. It does not change: look again for that.

    Attributes:
        cursor: The number of the seat's latest journal line. Pass it as `after` next time.
        connected: False in the look that `follow` gives when it loses the server.
        continues: False if the table was restored from a backup since `after`. Then drop the lines
            that you hold: `lines` is the whole journal as it now is.
        writing: By post, in a look from `follow`, the seats that are writing a line just now.
    """

    def __init__(
        self,
        view: Mapping[str, Any],
        offers: Sequence[object],
        lines: Sequence[object],
        cursor: int,
        connected: bool = True,
        continues: bool = True,
        writing: tuple[str, ...] = (),
    ) -> None:
        self._view, self._offers, self._lines = view, tuple(offers), lines
        self.cursor, self.connected, self.continues = cursor, connected, continues
        self.writing = writing

    def __repr__(self) -> str:
        return f"<Look {self._view['game']}, {self.stage}, due {[each.key for each in self.due]}>"

    def __eq__(self, other: object) -> bool:
        """Whether nothing has changed between two looks from one seat."""
        return isinstance(other, Look) and all(
            getattr(self, name) == getattr(other, name)
            for name in ("cursor", "connected", "writing", "offers", "_view")
        )

    @cached_property
    def view(self) -> dict[str, Any]:
        """All that the seat may know, as plain JSON values. Its secrets are under `private`."""
        return json.decode(encode(self._view), type=dict[str, Any])

    @cached_property
    def offers(self) -> tuple[Offer, ...]:
        """Everything that the seat may do."""
        return json.decode(encode(self._offers), type=tuple[Offer, ...])

    @cached_property
    def lines(self) -> list[Entry]:
        """The journal lines that were asked for, oldest first."""
        return json.decode(encode(self._lines), type=list[Entry])

    @property
    def stage(self) -> Stage:
        """`lobby`, `playing` or `ended`."""
        stage: Stage = self._view["stage"]
        return stage

    @property
    def due(self) -> tuple[Offer, ...]:
        """The offers that move play on, the likeliest first."""
        return tuple(offer for offer in self.offers if offer.group == "turn")

    def can(self, kind: str) -> bool:
        """Whether there is an offer of this kind, or with this key."""
        return bool(self._matching(kind))

    def offer(self, kind: str) -> Offer:
        """The offer of this kind. Where there are several, give its key, such as `attack:a2`."""
        found = self._matching(kind)
        if len(found) == 1:
            return found[0]
        if found:
            keys = listed((f"{each.key} ({each.label})" for each in found), "or")
            raise Refusal(
                "which_offer", msg("Say which {kind}: {keys}.", kind=quoted(kind), keys=keys)
            )
        kinds, paused = dict.fromkeys(offer.kind for offer in self.offers), self._view["paused"]
        why = joined(
            msg("The game is paused.") if paused else None,
            msg("{kind} is not on offer to this seat now.", kind=quoted(kind)),
            msg("Try {kinds}.", kinds=listed(kinds, "or")) if kinds else None,
        )
        raise Refusal("paused" if paused else "no_offer", why)

    def describe(self) -> str:
        """How things stand, in a few lines of the game's own words."""
        game = game_named(self._view["game"])
        public, private = _shapes(game)
        try:
            view = convert(self.view, public, dec_hook=_as_kind)
            secrets = convert(self.view["private"], private, dec_hook=_as_kind)
        except ValidationError as error:
            message = msg(
                "The server runs another version of Dreamtable than this one ({error}).",
                error=str(error),
            )
            raise Refusal("other_version", message) from None
        return "\n".join(map(str, game.describe(view, secrets)))

    def _matching(self, kind: str) -> list[Offer]:
        by_kind = [offer for offer in self.offers if offer.kind == kind]
        if len(by_kind) == 1:
            return by_kind
        return [offer for offer in self.offers if offer.key == kind] or by_kind


@cache
def _shapes(game: AnyGame) -> tuple[Any, Any]:
    hints = get_type_hints(game.describe)
    public, private, *_ = hints.values()
    return public, private


def _as_kind(kind: type, value: object) -> object:
    return kind(value)
