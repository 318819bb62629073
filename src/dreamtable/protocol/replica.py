"""A client's copy of what its seat sees. `web/table/patch.js` does the same for browsers."""

from time import monotonic
from typing import Any

from msgspec import convert

from dreamtable.protocol.patch import apply
from dreamtable.table.journal import PAGE, Entry

Json = dict[str, Any]

WRITING_SECONDS = 6
"""How long a sign that someone is writing holds good."""


class Replica:
    """`view`, `offers` and `lines` are replaced and never altered, so a reader may keep them.

    `offers` are under their keys, in the server's order. `lines` are the latest page.
    """

    def __init__(self) -> None:
        self.view: Json = {}
        self.offers: dict[str, Json] = {}
        self.lines: list[Entry] = []
        self.epoch = 0
        self._writing: dict[str, float] = {}
        self._withdrawn: dict[str, Json] = {}

    @property
    def writing(self) -> tuple[str, ...]:
        """The seats that are writing now."""
        return tuple(seat for seat, until in self._writing.items() if until > monotonic())

    def take(self, update: Json) -> None:
        """Catch up with one frame."""
        if snapshot := update.get("snapshot"):
            self._start(snapshot)
        self.view = apply(self.view, update.get("view", {}))
        if "private" in update:
            self.view = apply(self.view, {"private": update["private"]})
        if patches := update.get("offers"):
            self._patch_offers(patches, update.get("order"))
        if lines := update.get("journal"):
            first = self.lines[-1].n + 1 if self.lines else 1
            self._add([{**line, "n": n} for n, line in enumerate(lines, first)])
            for line in lines:
                self._writing.pop(line.get("seat"), None)
        if seat := update.get("writing"):
            self._writing[seat] = monotonic() + WRITING_SECONDS

    def _start(self, snapshot: Json) -> None:
        self.view, self._withdrawn = snapshot["view"], {}
        self.epoch = snapshot.get("epoch", 0)
        self.offers = {offer["id"].partition(".")[0]: offer for offer in snapshot["offers"]}
        if not snapshot["continues"]:
            self.lines = []
        self._add(snapshot["journal"])

    def _add(self, lines: list[Json]) -> None:
        self.lines = [*self.lines, *convert(lines, list[Entry])][-PAGE:]

    def _patch_offers(self, patches: Json, order: list[int] | None) -> None:
        offers = dict(self.offers)
        for key, patch in patches.items():
            if patch == []:
                self._withdrawn[key] = offers.pop(key)
            else:
                offers[key] = apply(offers.get(key) or self._withdrawn.pop(key, None), patch)
        keys = list(offers)
        if order:
            placed = dict(zip(order, sorted(patches.keys() & offers.keys()), strict=True))
            rest = (key for key in offers if key not in patches)
            keys = [placed.get(place) or next(rest) for place in range(len(offers))]
        self.offers = {key: offers[key] for key in keys}
