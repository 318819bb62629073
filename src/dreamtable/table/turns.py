"""By post: whose turn it is to write, and handing it over."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from dreamtable.core import fields
from dreamtable.core.events import Event, SeatId
from dreamtable.core.fields import PROSE_LENGTH, Choice, Field
from dreamtable.core.game import AnyGame
from dreamtable.core.message import msg
from dreamtable.core.offers import Command, Offer, offer
from dreamtable.core.post import Talk
from dreamtable.table import events as happened
from dreamtable.table.membership import Membership

EVERYONE = "all"

_TEXT = fields.text("text", msg("Text"), PROSE_LENGTH, required=False)


class Turns(Struct, frozen=True, gc=False):
    """The `latest` handing over, and how often each seat has handed over."""

    latest: happened.HandedOver | None = None
    handed: Mapping[SeatId, int] = {}

    def after(self, event: happened.HandedOver) -> "Turns":
        """With one more."""
        return Turns(event, {**self.handed, event.seat: self.handed.get(event.seat, 0) + 1})

    def during(self, talk: Talk | None) -> "Turns":
        """Once play has moved on, a handing over is forgotten, even if its moment comes again."""
        holds = talk and self.latest and talk.moment == self.latest.moment
        return self if holds else Turns(None, self.handed)


class Floor:
    """Who is to write now. `waiting_on` is the game's own answer, unless people are talking."""

    def __init__(self, game: AnyGame, membership: Membership, play: Any, turns: Turns) -> None:
        sitting = membership.sitting
        self._membership, self._turns = membership, turns
        self.waiting_on = self._to_move = game.waiting_on(play, sitting)
        self._talk: Talk | None = game.talk(play, sitting) if sitting.by_post else None
        self._asked: tuple[SeatId, ...] = ()
        self._answered: tuple[SeatId, ...] = ()
        if self._talk and turns.latest and turns.latest.moment == self._talk.moment:
            successors = map(membership.successor, turns.latest.asked)
            self._asked = tuple(seat for seat in successors if seat in self._talk.between)
            self._answered = turns.latest.answered
            if self._asked:
                self.waiting_on = tuple(dict.fromkeys(self._talk.owing + self._asked))

    def offers(self, seat: SeatId, voice: Field) -> Iterator[Offer]:
        """Whoever has the turn may hand it over. Whoever leads need not wait for the absent."""
        talk = self._talk
        if not talk or self._membership.paused or seat not in talk.between:
            return
        others = self._others(seat)
        if not others or not (seat in self.waiting_on or seat == talk.lead):
            return
        names = self._membership.sitting.names
        choices = [Choice(other, names[other]) for other in others]
        if len(others) > 1:
            choices.insert(0, Choice(EVERYONE, msg("Everyone")))
        usual = talk.lead if talk.lead in others else choices[0].value
        due = seat in self.waiting_on and seat not in talk.owing
        yield offer(
            "over",
            msg("Over to you"),
            _TEXT,
            voice,
            fields.choice("to", msg("To"), choices, default=usual),
            moment=self._turns.handed.get(seat, 0),
            group="turn" if due else "talk",
            hint=msg("Write your part, and hand over the turn."),
            place="post",
        )

    def hand_over(self, seat: SeatId, command: Command) -> Iterator[Event]:
        """Someone who asked several people has the turn back only once they have all answered."""
        talk = self._talk
        assert talk
        if words := command.words("text"):
            yield happened.Said(seat, words, command.text("voice"))
        to = self._others(seat) if command.text("to") == EVERYONE else (command.text("to"),)
        wanted = tuple(other for other in to if other not in talk.owing)
        still = tuple(other for other in self._asked if other != seat)
        answered = (*self._answered, seat)
        if still and seat in self._asked:
            patient = set(answered) & {*self._to_move, talk.lead}
            asked = tuple(dict.fromkeys(still + tuple(o for o in wanted if o not in patient)))
        else:
            asked, answered = wanted, (seat,)
        yield happened.HandedOver(seat, to, talk.moment, asked, tuple(dict.fromkeys(answered)))

    def _others(self, seat: SeatId) -> tuple[SeatId, ...]:
        assert self._talk
        return tuple(other for other in self._talk.between if other != seat)
