"""Dreamtable: a table for Tears in Rain and Dreamscapes & Deletions.

    >>> import dreamtable
    >>> ana = dreamtable.Table("tears-in-rain", "Ana", seed=1).host
    >>> ana.do("add_stand_in")
    >>> [offer.kind for offer in ana.due]
    ['start']

`Table` plays in this process, `Server` and `join` play at a hosted table, and both give you a
`Seat`. `roll`, `odds`, `simulate` and `handouts` need no table. Whatever is turned down raises
`Refusal`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dreamtable import odds
    from dreamtable.core.dice.expression import Roll
    from dreamtable.core.refusal import Refusal
    from dreamtable.library.handouts import handouts
    from dreamtable.library.hosted import HostedSeat
    from dreamtable.library.local import Table
    from dreamtable.library.packs import load_pack
    from dreamtable.library.rolling import roll
    from dreamtable.library.seat import Seat
    from dreamtable.library.servers import Server, join
    from dreamtable.library.shapes import Choice, Entry, Field, Offer
    from dreamtable.library.simulating import simulate
    from dreamtable.library.snapshot import Look

__all__ = [
    "Choice",
    "Entry",
    "Field",
    "HostedSeat",
    "Look",
    "Offer",
    "Refusal",
    "Roll",
    "Seat",
    "Server",
    "Table",
    "handouts",
    "join",
    "load_pack",
    "odds",
    "roll",
    "simulate",
]

# Every command imports this file, so each name is loaded only when it is first used.
_HOMES = {
    "Choice": "core.fields",
    "Entry": "table.journal",
    "Field": "core.fields",
    "HostedSeat": "library.hosted",
    "Look": "library.snapshot",
    "Offer": "core.offers",
    "Refusal": "core.refusal",
    "Roll": "core.dice.expression",
    "Seat": "library.seat",
    "Server": "library.servers",
    "Table": "library.local",
    "handouts": "library.handouts",
    "join": "library.servers",
    "load_pack": "library.packs",
    "roll": "library.rolling",
    "simulate": "library.simulating",
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name not in _HOMES:
            return import_module(f"{__name__}.{name}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
