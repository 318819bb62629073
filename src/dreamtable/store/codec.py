"""Events to bytes and back, with people's words kept apart so that they can be erased."""

import operator
from collections.abc import Sequence
from functools import cache, reduce

from msgspec import json

from dreamtable.core.events import Event
from dreamtable.core.game import AnyGame
from dreamtable.core.passages import Passage
from dreamtable.core.text import ERASED, Words
from dreamtable.table.events import EVENTS, Mended


class Codec:
    """In the events, each piece of `Words` is its index in a list of words. For one thread."""

    def __init__(self, game: AnyGame) -> None:
        self._words: list[str] = []
        self._encoder = json.Encoder(enc_hook=self._set_aside)
        any_event = reduce(operator.or_, EVENTS + game.events)
        self._decoder = json.Decoder(list.__class_getitem__(any_event), dec_hook=self._look_up)

    def encode(self, events: Sequence[Event]) -> tuple[bytes, bytes | None]:
        """The events, and their words if they have any."""
        self._words = []
        encoded = self._encoder.encode(events)
        return encoded, json.encode(self._words) if self._words else None

    def decode(self, events: bytes, words: bytes | None) -> list[Event]:
        """The events again. Words that have been zeroed read as erased."""
        self._words = json.decode(words, type=list[str]) if words and words[0] else []
        decoded: list[Event] = self._decoder.decode(events)
        return decoded

    def words_of(self, mended: Mended) -> bytes:
        """The words that the mended record is to be decoded with."""
        return json.encode(list(map(str, mended.words)))

    def _set_aside(self, words: object) -> int | str:
        if isinstance(words, Passage):
            return str(words)
        if not isinstance(words, Words):
            raise NotImplementedError
        if not words:
            return -1
        self._words.append(str(words))
        return len(self._words) - 1

    def _look_up(self, _: type, index: int) -> Words:
        if index < 0:
            return Words("")
        return Words(self._words[index]) if self._words else ERASED


@cache
def codec_for(game: AnyGame) -> Codec:
    """The one codec of a game."""
    return Codec(game)
