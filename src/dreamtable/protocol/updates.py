"""Working out the patches in an update, from one position's views to the next's."""

from itertools import filterfalse
from operator import attrgetter

from dreamtable.core.offers import Offer, key_of
from dreamtable.protocol.messages import Update
from dreamtable.protocol.patch import REMOVED, Patch, diff
from dreamtable.table.seat_views import SeatView, SeatViews

MOST_WITHDRAWN = 100

_ID = attrgetter("id")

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
    if old.private != new.private:
        update.private = diff(old.private, new.private)
    if old.table_offers is new.table_offers:
        # They come last, so the others' places are the same without them.
        before, after = old.game_offers + old.undo, new.game_offers + new.undo
    else:
        before, after = old.offers, new.offers
    if before != after:
        update.offers, update.order = offer_changes(before, after, withdrawn)


def offer_changes(
    old: tuple[Offer, ...], new: tuple[Offer, ...], withdrawn: Withdrawn
) -> tuple[dict[str, Patch], list[int]]:
    """A patch for each key that changed and, if any came or moved, the order."""
    old_keys, keys = list(map(key_of, map(_ID, old))), list(map(key_of, map(_ID, new)))
    patches: dict[str, Patch] = {}
    if old_keys == keys:
        for key, was, offer in zip(keys, old, new):  # noqa: B905 (`strict` is slow)
            if was is not offer and was != offer:
                patches[key] = diff(was, offer)
        return patches, []
    if len(withdrawn) > MOST_WITHDRAWN:
        withdrawn.clear()
    before = dict(zip(old_keys, old))  # noqa: B905
    for key in before.keys() - keys:
        withdrawn[key], patches[key] = before.pop(key), REMOVED
    for key, offer in zip(keys, new):  # noqa: B905
        if (held := before.get(key)) is None:
            patches[key] = diff(withdrawn.pop(key, None), offer)
        elif held is not offer and held != offer:
            patches[key] = diff(held, offer)
    if list(before) == keys:
        return patches, []
    stood, stand = (list(filterfalse(patches.__contains__, each)) for each in (before, keys))
    if stood != stand:
        patches |= {key: {} for was, key in zip(stood, stand, strict=True) if was != key}
    return patches, list(map(keys.index, sorted(patches.keys() & keys)))
