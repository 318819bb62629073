"""What a seat can do, in order: the next thing first, and the rest behind a key."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rich.console import RenderableType

from dreamtable.core.message import Text, joined, listed, msg
from dreamtable.core.offers import Offer
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.library.snapshot import Look
from dreamtable.terminal.layout import QUIET, Listed, Packed, Row, styled
from dreamtable.terminal.odds import odds_words

_ANSWERS = ("resume", "agree", "decline")
_ARRANGING = ("add_stand_in", "set_options", "rule_out", "set_boundary")
_HEADINGS = {
    "game": msg("In the game"),
    "talk": msg("Talk"),
    "safety": msg("Safety"),
    "table": msg("The table"),
}
_MOST_BESIDE = 12


class Key(NamedTuple):
    """Something that the terminal itself does. A `pressing` one is what Enter does."""

    letter: str
    label: Text
    act: Callable[[], None]
    pressing: bool = False


class Menu:
    """Offers are numbered. Each also answers to its kind, which is steadier for a script."""

    def __init__(self, look: Look, offers: Sequence[Offer], keys: Sequence[Key]) -> None:
        self._keys, self._game = keys, look.view["game"]
        # A vote comes before the game, but Enter must never cast one.
        answers = [offer for offer in offers if offer.kind in _ANSWERS]
        due = [offer for offer in offers if offer.group == "turn"]
        self._first = answers + sorted(due, key=lambda offer: offer.kind != "over")
        rest = [offer for offer in offers if offer not in self._first]
        rest.sort(key=lambda offer: list(_HEADINGS).index(offer.group))
        self._beside = [offer for offer in rest if _is_to_hand(offer, look)][:_MOST_BESIDE]
        self._behind = [offer for offer in rest if offer not in self._beside]
        self._offers = self._first + self._beside + self._behind
        self._pressing = [key for key in keys if key.pressing]
        by_enter = self._pressing or ([] if answers else self._first)
        self._default: Key | Offer | None = by_enter[0] if by_enter else None

    def short(self) -> Iterator[RenderableType]:
        """The next things to do, and the game's other offers by name."""
        rows = [Row(key.letter, key.label) for key in self._pressing]
        if rows := rows + [self._row(offer) for offer in self._first]:
            yield Listed(rows)
        if self._beside:
            yield Packed([self._row(offer) for offer in self._beside])
        always: dict[str, Text] = {
            "say": msg("say TEXT"),
            "over": msg("over TEXT"),
            "mend": "mend",
            "pause": "pause",
        }
        words: list[Text] = [msg("Enter: {choice}", choice=rows[0].key)] if self._default else []
        words += [always[offer.kind] for offer in self._behind if offer.kind in always]
        yield styled(joined(*words, msg("m more"), msg("q quit"), between=" · "), QUIET)

    def whole(self) -> Iterator[RenderableType]:
        """Everything, under headings."""
        for group, title in {"turn": msg("Now"), **_HEADINGS}.items():
            if rows := [self._row(offer) for offer in self._offers if offer.group == group]:
                yield styled(title, QUIET)
                yield Packed(rows)
        yield styled(msg("This terminal"), QUIET)
        yield Packed([Row(key.letter, key.label) for key in self._keys])

    def read(self, typed: str) -> tuple[Key | Offer | None, str]:
        """What a line chooses, and the rest of the line. Enter alone may choose nothing."""
        if not typed:
            return self._default, ""
        word, *after = typed.split(maxsplit=1)
        word, rest = word.casefold(), "".join(after)
        for key in self._keys:
            if typed.casefold() == key.letter:
                return key, ""
        numbered = list(enumerate(self._offers, 1))
        found = [(n, offer) for n, offer in numbered if word in (str(n), offer.key, offer.kind)]
        if len(found) == 1:
            return found[0][1], rest
        if found:
            which = listed(
                (msg("{number} ({offer})", number=n, offer=offer.label) for n, offer in found), "or"
            )
            raise Refusal("which_offer", msg("Say which: {offers}.", offers=which))
        raise Refusal(
            "no_offer",
            msg(
                "{typed} is not on offer now. Type a number, or m for more. "
                "To talk, begin with say.",
                typed=quoted(word),
            ),
        )

    def _row(self, offer: Offer) -> Row:
        number = str(self._offers.index(offer) + 1)
        return Row(number, offer.label, odds_words(self._game, offer, {}), offer.hint)


def _is_to_hand(offer: Offer, look: Look) -> bool:
    return offer.group == "game" or (look.stage == "lobby" and offer.kind in _ARRANGING)
