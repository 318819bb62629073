"""The printable kit of a game, or of one seat at a table."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from dreamtable.printing.typesetting import Paper, Sheet, proof_sheets, typeset_sheets

Part = Literal["all", "players", "blank", "gm", "sheets", "missions", "briefings"]


class Kit(Struct, frozen=True):
    """Sheets to print, and the template that lays them out."""

    template: str
    title: str
    sheets: Sequence[Sheet]

    def pdf(self, paper: Paper) -> bytes:
        """Typeset the sheets, or refuse and name the first that will not fit."""
        return typeset_sheets(self.template, paper, self.title, self.sheets)

    def proofs(self, paper: Paper) -> list[bytes]:
        """The first few pages as pictures, to look at while writing."""
        return proof_sheets(self.template, paper, self.title, self.sheets)

    def only(self, kind: str) -> "Kit":
        """The sheets of one kind, or all of them if there is none."""
        sheets = [sheet for sheet in self.sheets if sheet["kind"] == kind]
        return Kit(self.template, self.title, sheets or self.sheets)


class Order(Struct, frozen=True):
    """What to print. With no `part`, it is what the one who asks would most likely want.

    `own` is what a table adds to its pack, as keywords for the game's `kit`.
    """

    pack: Any
    options: Mapping[str, str]
    part: Part | None = None
    own: Mapping[str, Any] = {}
