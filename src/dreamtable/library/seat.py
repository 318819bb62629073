"""A place at a table, the same whether the table is in this process or on a server."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from pathlib import Path
from typing import Any, Literal, get_args

from dreamtable.catalogue import game_named
from dreamtable.core.events import SeatId
from dreamtable.core.fields import Choice
from dreamtable.core.game import RuleSection, Stage
from dreamtable.core.message import listed, msg
from dreamtable.core.offers import Move
from dreamtable.core.offers import Offer as AnyOffer
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.library import memory
from dreamtable.library.shapes import Entry, Offer
from dreamtable.library.snapshot import Look

Format = Literal["md", "html", "pdf", "json"]
Paper = Literal["a4", "letter"]


class Seat(ABC):
    """One player: it sees what that player may see, and does what they are offered.

    Each property looks at the table afresh. To read several from one moment, use `look`.

    Attributes:
        id: Such as `s1`, as it appears in views. A watcher has None.
        memory: A file in which to keep whom this player has met, so that later games bring others.
    """

    id: SeatId | None
    memory: Path | None = None

    @abstractmethod
    def look(self, after: int | None = None) -> Look:
        """The table now, with every journal line `after` that number, or else the latest 100."""

    @abstractmethod
    def follow(
        self, after: int | None = None, *, timeout: float | None = None
    ) -> Generator[Look, None, None]:
        """A look now, and another whenever the table changes. Each has only its new lines.

        At a hosted table it waits, and reconnects by itself, until `timeout` seconds pass with no
        change. At a local one it ends once the table is still, as nobody else can move.
        """

    @abstractmethod
    def rules(self) -> tuple[RuleSection, ...]:
        """The rules as this table plays them."""

    @abstractmethod
    def change_pack(self, pack: str | Path) -> None:
        """As the host, go on with a built-in pack or the one in a file. Old lines stay as told."""

    def do(self, offer: str | AnyOffer, /, **values: Any) -> None:
        """Make a move, such as `do("judge", effort="positive")`. Stand-ins then make theirs.

        Name the offer by its kind, or pass the `Offer` itself, which is refused if its moment has
        passed. Fields that are left out take their default, or are rolled. Write `class_` for a
        field called `class`.
        """
        if isinstance(offer, str):
            offer = self.offer(offer)
        given = {
            name.removesuffix("_"): value.value if isinstance(value, Choice) else value
            for name, value in values.items()
        }
        recalled = memory.recalled(self.memory, offer) if self.memory else {}
        self._send(Move(offer.id, recalled | given))
        if self.memory and offer.group == "turn":
            view = self.view
            memory.keep(self.memory, game_named(view["game"]).alone.remembers, view)

    def say(self, text: str) -> None:
        """Say something to the table."""
        self.do("say", text=text)

    def show(
        self, image: str | Path | bytes, alt: str, *, to: "Seat | SeatId | None" = None
    ) -> None:
        """Show a picture to everyone, or `to` one seat. `alt` says what it shows.

        `image` is a file's path or its contents. Its metadata never leaves this computer.
        """
        from dreamtable.packs.images import prepare_file  # Pillow is slow to load.

        # A watcher has no id, and must not stand for everyone.
        self._show(prepare_file(image), alt, (to.id or "") if isinstance(to, Seat) else to)

    @abstractmethod
    def picture(self, id: str) -> bytes:
        """The JPEG of a picture in this seat's journal or view, such as `line.picture.id`."""

    def export(self, format: Format = "md", paper: Paper = "a4", *, public: bool = False) -> bytes:
        """The story so far, as this seat knows it. A `public` copy has only what everyone saw."""
        for given, allowed in ((format, get_args(Format)), (paper, get_args(Paper))):
            if given not in allowed:
                raise Refusal(
                    "bad_value",
                    msg(
                        "Choose {allowed}, not {given}.",
                        allowed=listed(allowed, "or"),
                        given=quoted(given),
                    ),
                )
        return self._export(format, paper, public)

    def offer(self, kind: str) -> Offer:
        """The offer of this kind. Where there are several, give its key, such as `attack:a2`."""
        return self._glance().offer(kind)

    def can(self, kind: str) -> bool:
        """Whether this is on offer now."""
        return self._glance().can(kind)

    def describe(self) -> str:
        """How things stand, in a few lines of the game's own words."""
        return self._glance().describe()

    @property
    def name(self) -> str | None:
        """What the table calls this player. A watcher has None."""
        name: str | None = self.view["names"].get(self.id)
        return name

    @property
    def offers(self) -> tuple[Offer, ...]:
        """Everything that this seat may do now."""
        return self._glance().offers

    @property
    def due(self) -> tuple[Offer, ...]:
        """The offers that move play on, the likeliest first."""
        return self._glance().due

    @property
    def stage(self) -> Stage:
        """`lobby`, `playing` or `ended`."""
        return self._glance().stage

    @property
    def view(self) -> dict[str, Any]:
        """All that this seat may know, as plain JSON values. Its secrets are under `private`."""
        return self._glance().view

    @property
    def journal(self) -> list[Entry]:
        """Every line that this seat has been told, oldest first."""
        return self.look(after=0).lines

    @abstractmethod
    def _show(self, image: bytes, alt: str, to: SeatId | None) -> None: ...

    @abstractmethod
    def _send(self, move: Move) -> None: ...

    @abstractmethod
    def _export(self, format: Format, paper: Paper, public: bool) -> bytes: ...

    @abstractmethod
    def _glance(self) -> Look:
        """A look for which no lines are wanted."""
