"""Kits that have been typeset, kept in memory for whoever orders the same again."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from hashlib import sha256
from itertools import count
from operator import itemgetter
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

from msgspec import json
from msgspec.structs import replace

from dreamtable import packs
from dreamtable.core.language import READER
from dreamtable.printing.kit import Order
from dreamtable.printing.typesetting import Paper
from dreamtable.store.stored_table import StoredTable

MOST_BYTES = 16_000_000

_encode = json.Encoder(enc_hook=str).encode


class _Kept(NamedTuple):
    used: int
    pdf: bytes


class Kits:
    """A kit that holds only a built-in pack is shared. Any other is kept with its `StoredTable`.

    Erasing replaces that object, so a kit never outlasts the words that it was made from.
    """

    def __init__(self) -> None:
        self._kept: WeakKeyDictionary[object, dict[bytes, _Kept]] = WeakKeyDictionary()
        self._making: WeakValueDictionary[bytes, asyncio.Future[bytes]] = WeakValueDictionary()
        self._uses = count()

    def __iter__(self) -> Iterator[bytes]:
        return (kept.pdf for own in list(self._kept.values()) for kept in own.values())

    async def get(
        self,
        game: str,
        order: Order,
        paper: Paper,
        table: StoredTable | None,
        make: Callable[[], Coroutine[Any, Any, bytes]],
    ) -> bytes:
        """The kit in the reader's language. Those who ask together get the first one made."""
        names = (name for name in packs.builtin_names(game) if packs.builtin(name) == order.pack)
        name = next(names, None)
        named = replace(order, pack=name or order.pack)
        key = sha256(_encode((game, named, paper, READER.get().code))).digest()
        owner = self if name and not order.own else table
        kept = self._kept.get(owner, {}).get(key)
        pdf = kept.pdf if kept else await self._first_made(key, make)
        self._kept.setdefault(owner, {})[key] = _Kept(next(self._uses), pdf)
        if not kept:
            self._trim()
        return pdf

    async def _first_made(
        self, key: bytes, make: Callable[[], Coroutine[Any, Any, bytes]]
    ) -> bytes:
        """Each asker keeps their own turn in the queue, so that none can hold up another."""
        made, own = self._making.setdefault(key, asyncio.Future()), asyncio.create_task(make())
        try:
            await asyncio.wait([made, own], return_when=asyncio.FIRST_COMPLETED)
            if not made.done():
                made.set_result(own.result())
            return made.result()
        finally:
            own.cancel()

    def _trim(self) -> None:
        entries = [(*kept, key, own) for own in self._kept.values() for key, kept in own.items()]
        size = 0
        for _, pdf, key, own in sorted(entries, key=itemgetter(0), reverse=True):
            size += len(pdf)
            if size > MOST_BYTES:
                del own[key]
