"""Working out the patches in an update, from one position's views to the next's."""

from itertools import compress, count
from operator import attrgetter, is_not

from dreamtable.core.offers import Offer, key_of
from dreamtable.protocol.messages import Update
from dreamtable.protocol.patch import REMOVED, Patch, diff
from dreamtable.table.seat_views import SeatView, SeatViews, Sections

MOST_WITHDRAWN = 100

_ID = attrgetter("id")

Offers = tuple[Offer, ...]
Withdrawn = dict[str, Offer]
"""The offers that a client keeps after their removal, since most come back with little changed."""


def shared_changes(old: SeatViews, new: SeatViews) -> dict[str, Patch]:
    """What has changed in the part of the view that everyone has."""
    patch: dict[str, Patch] = diff(old.public, new.public)
    if old.table is not new.table:
        patch |= diff(old.table, new.table)
    if old.waiting_on != new.waiting_on:
        patch["waiting_on"] = diff(None, new.waiting_on)
    return patch


def add_own_changes(update: Update, old: SeatView, new: SeatView, withdrawn: Withdrawn) -> None:
    """Add what has changed for one seat alone."""
    if old.private is not new.private and old.private != new.private:
        update.private = diff(old.private, new.private)
    if old.sections != new.sections:
        update.offers, update.order = offer_changes(old.sections, new.sections, withdrawn)


def offer_changes(
    old: Sections, new: Sections, withdrawn: Withdrawn
) -> tuple[dict[str, Patch], list[int]]:
    """A patch for each key that changed and, if any came or moved, the order."""
    patches: dict[str, Patch] = {}
    places: dict[str, int] = {}
    first, moved = 0, False
    for before, after in zip(old, new):  # noqa: B905 (`strict` is slow)
        if before is not after and not _changed_in_place(before, after, first, patches, places):
            moved |= _rearranged(before, after, first, patches, places, withdrawn)
        first += len(after)
    return patches, list(map(places.__getitem__, sorted(places))) if moved else []


def _changed_in_place(
    before: Offers, after: Offers, first: int, patches: dict[str, Patch], places: dict[str, int]
) -> bool:
    """The usual case, which passes quickly over all that is as it was. False if it is not so."""
    if len(before) != len(after):
        return False
    for at in compress(count(), map(is_not, before, after)):
        if (was := before[at]) != (offer := after[at]):
            if (key := key_of(offer.id)) != key_of(was.id):
                return False
            patches[key], places[key] = diff(was, offer), first + at
    return True


def _rearranged(
    before: Offers,
    after: Offers,
    first: int,
    patches: dict[str, Patch],
    places: dict[str, int],
    withdrawn: Withdrawn,
) -> bool:
    """Any case. True if an offer has come or moved, and so the order must be sent."""
    if len(withdrawn) > MOST_WITHDRAWN:
        withdrawn.clear()
    stood = dict(zip(map(key_of, map(_ID, before)), count()))
    latest, moved = -1, False
    for place, offer in enumerate(after, first):
        at = stood.pop(key := key_of(offer.id), -1)
        if at > latest:
            latest = at
            if (was := before[at]) is not offer and was != offer:
                patches[key], places[key] = diff(was, offer), place
        else:
            held = withdrawn.pop(key, None) if at < 0 else before[at]
            patches[key], places[key], moved = diff(held, offer), place, True
    for key, at in stood.items():
        withdrawn[key], patches[key] = before[at], REMOVED
    return moved
