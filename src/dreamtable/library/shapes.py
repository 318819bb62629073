"""Offers and lines as a program gets them: by then, all their text is a plain string."""

from typing import TYPE_CHECKING

from dreamtable.core import fields, offers
from dreamtable.table import journal

if TYPE_CHECKING:

    class Choice(fields.Choice, frozen=True):
        """One legal value of a choice field."""

        label: str
        hint: str = ""

    class Field(fields.Field, frozen=True):
        """One blank. `default` is what the rules use when it is left out."""

        label: str
        choices: tuple[Choice, ...] = ()
        hint: str = ""

    class Offer(offers.Offer, frozen=True):
        """Something that one seat may do now."""

        label: str
        fields: tuple[Field, ...]
        hint: str = ""

    class Entry(journal.Entry):
        """A line as a reader gets it. `n` is its place in that reader's journal, from 1."""

        text: str
        character: str | None = None

else:
    Choice, Field, Offer, Entry = fields.Choice, fields.Field, offers.Offer, journal.Entry
