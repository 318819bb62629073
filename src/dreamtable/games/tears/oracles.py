"""The oracles: lists of prompts that are struck off as they are used."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import asdict, replace

from dreamtable.core.fields import Choice
from dreamtable.games.tears.pack import TearsPack

APPARITIONS = "apparitions"
TRIGGERS = "triggers"
PHRASE_LISTS = ("alpha", "beta", "gamma", "delta")
DEEPENING = {3: ("alpha", "beta"), 2: ("gamma",), 1: ("delta",)}


class Entry(Struct, frozen=True, gc=False):
    """One prompt. `value` names it in a command: the same phrase may stand in two lists."""

    value: str
    text: str
    struck: bool = False


Oracle = tuple[Entry, ...]
Oracles = Mapping[str, Oracle]


def fresh_oracles(pack: TearsPack) -> Oracles:
    """Every list by name, with nothing struck off."""
    oracles = {
        APPARITIONS: tuple(Entry(str(text), text) for text in pack.apparitions),
        TRIGGERS: tuple(Entry(str(text), text) for text in pack.triggers),
    }
    for name, phrases in asdict(pack.key_phrases).items():
        oracles[name] = tuple(Entry(f"{name}-{n}", text) for n, text in enumerate(phrases, 1))
    return oracles


def phrase_lists(option: str, lit: int) -> tuple[str, ...]:
    """The lists that a key phrase may come from."""
    return DEEPENING[lit] if option == "deepening" else PHRASE_LISTS


def refreshed(oracle: Oracle) -> Oracle:
    """The list as players see it: whole again once every entry has been struck."""
    for entry in oracle:
        if not entry.struck:
            return oracle
    return tuple(replace(entry, struck=False) for entry in oracle)


def remaining(oracle: Oracle) -> list[Entry]:
    """The entries that may be picked. Never empty."""
    return [entry for entry in refreshed(oracle) if not entry.struck]


def strike(oracle: Oracle, value: str) -> Oracle:
    """The list with one entry used."""
    whole = refreshed(oracle)
    return tuple([replace(each, struck=True) if each.value == value else each for each in whole])


def removable(oracles: Oracles) -> tuple[Choice, ...]:
    """The entries that the table may take out: all but a list's last. Each is `list:value`."""
    return tuple(
        Choice(f"{name}:{entry.value}", entry.text)
        for name, oracle in oracles.items()
        if len(oracle) > 1
        for entry in oracle
    )
