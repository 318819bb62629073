"""A GM's private plan of the missions to come."""

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.memo import ByIdentity
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

MOST_PLANNED = 20
PREVIEW = "*plan"
"""The choice of a dream that is rolled into the plan, and not yet begun."""


class Planned(Struct, frozen=True, gc=False):
    """A mission of the pack by its `id`, or else a rolled `dream`. `changes` counts its rerolls."""

    number: int
    id: str
    dream: Mission | None
    note: str = ""
    changes: int = 0
    drawn: tuple[str, ...] = ()

    @property
    def choice(self) -> str:
        """Its value among the missions to begin."""
        return self.id or f"{PREVIEW}:{self.number}"

    def id_in(self, pack: DreamscapesPack) -> str:
        """Its id in the pack. A dream that has been edited into the pack is known by its title."""
        title = self.dream and self.dream.title
        return self.id or next((id for id, m in pack.missions.items() if m.title == title), "")

    def mission_in(self, pack: DreamscapesPack) -> Mission | None:
        """None if it has been taken out of the pack."""
        return pack.missions.get(self.id_in(pack), self.dream)


class Plan(ByIdentity, frozen=True, gc=False):
    """Missions in the order of play. Their numbers count from 1, and are never used again."""

    entries: tuple[Planned, ...] = ()
    made: int = 0

    def numbered(self, number: int) -> Planned | None:
        """The entry with this number, if it is still in the plan."""
        return next((entry for entry in self.entries if entry.number == number), None)

    def chosen(self, choice: str) -> Planned | None:
        """The first entry that this choice of mission stands for."""
        return next((entry for entry in self.entries if entry.choice == choice), None)

    def changed(self, number: int, **changes: object) -> "Plan":
        """With these fields of one entry changed."""
        entries = (replace(e, **changes) if e.number == number else e for e in self.entries)
        return replace(self, entries=tuple(entries))

    def without(self, number: int) -> "Plan":
        """With one entry taken out."""
        return replace(self, entries=tuple(e for e in self.entries if e.number != number))


NO_PLAN = Plan()
