"""Working out the patches in an update, from one position's views to the next's."""

from itertools import compress, count, takewhile
from operator import is_, is_not

from msgspec import UNSET

from dreamtable.core.offers import Offer, key_of
from dreamtable.protocol.messages import Update
from dreamtable.protocol.patch import REMOVED, Patch, diff
from dreamtable.table.seat_views import SeatView, SeatViews

MOST_WITHDRAWN = 100

_EMPTY = b"{}"

Offers = tuple[Offer, ...]
Withdrawn = dict[str, Offer]
"""The offers that a client keeps after their removal, since most come back with little changed."""
Placed = list[tuple[str, int, Patch]]
"""The key, the index and the patch of each offer that has changed."""


def shared_changes(old: SeatViews, new: SeatViews) -> dict[str, Patch]:
    """What has changed in the part of the view that everyone has."""
    patch: dict[str, Patch] = diff(old.public, new.public)
    if old.table is not new.table:
        patch |= diff(old.table, new.table)
    if old.waiting_on != new.waiting_on:
        patch["waiting_on"] = diff(None, new.waiting_on)
    return patch


def own_changes(old: SeatView, new: SeatView, withdrawn: Withdrawn) -> Update | None:
    """What has changed for one seat alone, if anything. `order` is sent if offers came or moved."""
    if old is new:
        return None
    patches: dict[str, Patch] = {}
    places: dict[str, int] = {}
    first, moved = 0, False
    for before, after in zip(old.sections, new.sections):  # noqa: B905 (`strict` is slow)
        if before is not after:
            changed = _in_place(before, after) if len(before) == len(after) else None
            if changed is None:
                changed, reordered = _rearranged(before, after, patches, withdrawn)
                moved |= reordered
            for key, at, patch in changed:
                patches[key], places[key] = patch, first + at
        first += len(after)
    same = old.private is new.private or old.private == new.private
    if same and not patches:
        return None
    order = list(map(places.__getitem__, sorted(places))) if moved else []
    private = UNSET if same else diff(old.private, new.private)
    return Update(private=private, offers=patches, order=order)


def merged(one: bytes, other: bytes) -> bytes:
    """Two encoded updates that have no key in common, as one."""
    return other if one == _EMPTY else b",".join((one[:-1], other[1:]))


def _in_place(before: Offers, after: Offers) -> Placed | None:
    """The usual case, which passes quickly over all that is as it was. None if keys differ."""
    changed = []
    for at in compress(count(), map(is_not, before, after)):
        if (was := before[at]) != (offer := after[at]):
            if (key := key_of(offer.id)) != key_of(was.id):
                return None
            changed.append((key, at, diff(was, offer)))
    return changed


def _rearranged(
    before: Offers, after: Offers, patches: dict[str, Patch], withdrawn: Withdrawn
) -> tuple[Placed, bool]:
    """Any case, and whether an offer has come or moved. Removals go straight into `patches`."""
    if len(withdrawn) > MOST_WITHDRAWN:
        withdrawn.clear()
    # Most lists end in offers that are always there. Those need not be looked at.
    kept = len(list(takewhile(bool, map(is_, reversed(before), reversed(after)))))
    stood = {key_of(before[at].id): at for at in range(len(before) - kept)}
    changed, latest, moved = [], -1, False
    for place, offer in enumerate(after[: len(after) - kept]):
        at = stood.pop(key := key_of(offer.id), -1)
        if at > latest:
            latest = at
            if (was := before[at]) is not offer and was != offer:
                changed.append((key, place, diff(was, offer)))
        else:
            held = withdrawn.pop(key, None) if at < 0 else before[at]
            changed.append((key, place, diff(held, offer)))
            moved = True
    for key, at in stood.items():
        withdrawn[key], patches[key] = before[at], REMOVED
    return changed, moved
