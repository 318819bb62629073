"""What the workshop asks of Tears in Rain."""

from collections.abc import Iterator
from functools import reduce
from random import Random
from typing import Any

from dreamtable import packs
from dreamtable.core.message import msg, plural
from dreamtable.core.sitting import Sitting
from dreamtable.core.topics import clear_of
from dreamtable.games.tears.pack import KeyPhrases, TearsPack
from dreamtable.games.tears.printing.handouts import kit
from dreamtable.printing.kit import Kit, Order
from dreamtable.workshop.guide import About, Guide, Note, Path, cannot_roll

_ONE_A_LINE = msg("One on each line.")
_FEW = 6
_LISTS = [
    ("apparitions",),
    ("triggers",),
    *(("key_phrases", level) for level in KeyPhrases.__struct_fields__),
]


class _Guide(Guide):
    about = {  # noqa: RUF012
        "TearsPack.title": About(msg("The setting's title"), msg("It heads the handouts.")),
        "premise": About(msg("The premise"), msg("Who is dreaming, and why they cannot wake.")),
        "dreamer": About(msg("What the dreamer is called"), msg("One word, such as “driver”.")),
        "TearsPack.candles": About(msg("Beads that put out each candle")),
        "apparitions": About(msg("Apparitions"), _ONE_A_LINE, rolls=True),
        "triggers": About(msg("Triggers"), _ONE_A_LINE, rolls=True),
        "key_phrases": About(msg("Key phrases"), msg("From the everyday to the delirious.")),
        "alpha": About(msg("Alpha"), _ONE_A_LINE, rolls=True),
        "beta": About(msg("Beta"), _ONE_A_LINE, rolls=True),
        "gamma": About(msg("Gamma"), _ONE_A_LINE, rolls=True),
        "delta": About(msg("Delta"), _ONE_A_LINE, rolls=True),
        "narrations": About(msg("Read aloud")),
        "Narrations.candles": About(msg("As each candle goes out")),
        "Narrations.death": About(msg("If the last candle goes out")),
        "Narrations.slumber": About(msg("If a candle is still lit at the end")),
        "stand_ins": About(msg("What stand-ins say"), msg("For games with fewer than three.")),
        "TearsPack.topics": About(msg("Topics"), msg("What the setting cannot be played without.")),
        "entry_topics": About(msg("Topics of single entries")),
    }

    def advice(self, pack: TearsPack) -> Iterator[Note]:
        lists = (
            ("apparitions", pack.apparitions, pack.stand_ins.people),
            ("triggers", pack.triggers, pack.stand_ins.places),
        )
        for key, entries, scripted in lists:
            if len(entries) < _FEW:
                yield Note((key,), msg("With so few, the same ones will come up in every game."))
            if bare := sum(entry not in scripted for entry in entries):
                text = plural(
                    "Stand-ins have no words of their own for one of these, and will improvise.",
                    "Stand-ins have no words of their own for {n} of these, and will improvise.",
                    bare,
                )
                yield Note((key,), text)

    def roll(self, sitting: Sitting[Any], draft: dict[str, Any], path: Path, dice: Random) -> Any:
        """A list as long as the table's own, drawn from those of the built-in settings."""
        if path not in _LISTS:
            raise cannot_roll()
        keys, settings = [*map(str, path)], map(packs.builtin, packs.builtin_names("tears-in-rain"))
        entries = {
            entry.casefold(): entry
            for pack in settings
            for entry in reduce(getattr, keys, pack)
            if clear_of(pack.entry_topics.get(entry), sitting.ruled_out)
        }
        wanted = len(reduce(getattr, keys, sitting.pack))
        return dice.sample([*entries.values()], min(wanted, len(entries)))

    def kit(self, order: Order, path: Path) -> Kit:
        pages = kit(order)
        return pages.only("house_rules") if path[0] == "house_rules" else pages


GUIDE = _Guide()
