"""All that a table asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct

from dreamtable.core.events import Event, Line, SeatId
from dreamtable.core.fields import Field
from dreamtable.core.message import Text, msg
from dreamtable.core.offers import Command, Move, Offer
from dreamtable.core.post import Talk
from dreamtable.core.refusal import Refusal
from dreamtable.core.sitting import Pack, Sitting
from dreamtable.core.topics import PackTopics

State = TypeVar("State")
View = TypeVar("View", bound=Struct)
Private = TypeVar("Private", bound=Struct)

Stage = Literal["lobby", "playing", "ended"]


class Rule(Struct, frozen=True):
    """One rule, marked as the author's, as our ruling or variant, or as the table's own."""

    source: Literal["author", "ruling", "variant", "house"]
    text: Text


class RuleSection(Struct, frozen=True):
    """Rules under one heading, for the rules page, the docs and the handouts."""

    title: Text
    rules: tuple[Rule, ...]


class Alone(Struct, frozen=True):
    """How one person gets from a new table to playing: its options, then offers to answer.

    `remembers` names the last move's `remembered` fields, which are keys of the view as well.
    """

    options: dict[str, str] = {}
    moves: tuple[str, ...] = ()
    remembers: tuple[str, ...] = ()


class Game(ABC, Generic[Pack, State, View, Private]):
    """A game's rules, as pure functions over an immutable state.

    Nothing here may change its arguments: the table keeps earlier states for undo, and skips
    work when it is handed the same object again. Only `view`, `private`, `offers` and `narrate`
    reach a client, so each is built up from what its reader may see.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    author: ClassVar[str]
    blurb: ClassVar[Text]
    content_note: ClassVar[Text]
    events: ClassVar[tuple[type[Event], ...]]
    alone: ClassVar[Alone] = Alone()
    spoilers: ClassVar[Text] = ""
    """What the GM's handouts would give away, in a game that has any."""
    interlude: ClassVar[Text | None] = None
    """What the "ended" stage is called, in a game that can go on from there."""
    no_gm_options: ClassVar[Mapping[str, str]] = {}
    """In a game whose host may be its GM, the options with which it goes on without one."""
    pack_type: type[Pack]

    @abstractmethod
    def option_fields(self, pack: Pack, /) -> tuple[Field, ...]:
        """The table options: choice fields, each with a default. Play never sees them change."""

    @abstractmethod
    def rules(self, pack: Pack, options: Mapping[str, str]) -> tuple[RuleSection, ...]:
        """The rules in words, with the numbers of this pack and these options."""

    @abstractmethod
    def begin(self, pack: Pack) -> State:
        """The state in the lobby."""

    @abstractmethod
    def stage(self, state: State) -> Stage:
        """Whether play has begun or ended. The host's `start` offer leaves the lobby."""

    @abstractmethod
    def free_seats(self, state: State, sitting: Sitting[Pack]) -> int:
        """How many more may sit down now."""

    @abstractmethod
    def offers(self, state: State, sitting: Sitting[Pack], seat: SeatId) -> Sequence[Offer]:
        """What a seat in play may do now. Choices hold only legal values."""

    @abstractmethod
    def decide(
        self, state: State, sitting: Sitting[Pack], seat: SeatId, command: Command, dice: Random
    ) -> Sequence[Event]:
        """What follows from an answer to one of `offers`. It may still raise a `Refusal`."""

    @abstractmethod
    def evolve(self, state: State, event: Event) -> State:
        """The state after an event. It only assigns, so a rules fix rewrites no stored game."""

    @abstractmethod
    def narrate(self, state: State, sitting: Sitting[Pack], event: Event) -> Iterable[Line]:
        """The journal lines for an event, given the state just after it."""

    @abstractmethod
    def view(self, state: State, sitting: Sitting[Pack]) -> View:
        """What everyone sees, watchers included."""

    @abstractmethod
    def private(self, state: State, sitting: Sitting[Pack], seat: SeatId) -> Private:
        """What only this seat sees."""

    @abstractmethod
    def waiting_on(self, state: State, sitting: Sitting[Pack]) -> tuple[SeatId, ...]:
        """Whose move it is. Everyone is told."""

    @abstractmethod
    def describe(self, view: View, private: Private | None) -> Iterable[Text]:
        """A few plain lines on how things stand, for a terminal."""

    def gm(self, state: State, sitting: Sitting[Pack]) -> SeatId | None:
        """The seat that rules on undo and on absent players, if there is one."""
        return None

    def untouched(self, before: State, after: State, sitting: Sitting[Pack]) -> Iterable[SeatId]:
        """Seats whose `private` and `offers` are sure to be the same in both states.

        The table then keeps what it has for them. Naming none is always right.
        """
        return ()

    def talk(self, state: State, sitting: Sitting[Pack]) -> Talk | None:
        """By post, who is writing to whom. With None, the table waits only on `waiting_on`."""
        return None

    def character(self, state: State, sitting: Sitting[Pack], seat: SeatId) -> Text | None:
        """By post, whom this seat speaks as when it writes in character. Everyone is told."""
        return None

    def stand_ins_wanted(self, sitting: Sitting[Pack]) -> int:
        """How many more stand-ins the table should seat as the game starts."""
        return 0

    def substitute(
        self, state: State, sitting: Sitting[Pack], leaving: SeatId, arriving: SeatId | None
    ) -> Sequence[Event]:
        """Pass on a seat's place in the game. `sitting` is as it was before.

        `arriving` is None only in the lobby, when someone just leaves. A seat that was handed
        over may come back later as `arriving`, and should then find its own secrets again.
        """
        return ()

    def replace_gm(
        self, state: State, sitting: Sitting[Pack], arriving: SeatId | None
    ) -> Sequence[Event]:
        """Another seat is now the GM or, with None, nobody is. `sitting` is as it was before."""
        return ()

    def keeps_secret(self, state: State, sitting: Sitting[Pack], seat: SeatId) -> bool:
        """Whether the moves hold a secret of this seat's besides its words, such as a card.

        The table then cannot be saved as a file without that seat's agreement.
        """
        return False

    def topics(self, pack: Pack, /) -> PackTopics:
        """Which topics this pack's content is tagged with. The table offers them as a checklist."""
        return PackTopics(untagged=True)

    def avoid_topics(self, state: State, sitting: Sitting[Pack], dice: Random) -> Sequence[Event]:
        """More has just been added to `sitting.ruled_out`: put away what is already in play.

        Nobody is recorded as having caused these events, and they come even during a pause.
        """
        return ()

    def check_pack_change(self, state: State, sitting: Sitting[Pack], pack: Pack) -> None:
        """Raise a `Refusal`, with the reason, if play could not go on from here with this pack.

        A state that is still as `begin` left it is not asked about, and begins again from the new
        pack.
        """
        raise Refusal("pack_in_use", msg("This game's pack can change only before the first move."))

    def with_pack(self, state: State, old: Pack, new: Pack) -> State:
        """The state once the pack has changed, if it holds a copy of any of the pack's words."""
        return state

    def stand_in(
        self, pack: Pack, view: View, private: Private, offers: Sequence[Offer], dice: Random
    ) -> Move | None:
        """A stand-in's next move, from only what its seat is shown. None is to wait."""
        return None


AnyGame = Game[Any, Any, Any, Any]
