"""Working out the patches in an update, from one position's views to the next's."""

from dreamtable.core.offers import Offer
from dreamtable.protocol.messages import Update
from dreamtable.protocol.patch import REMOVED, Patch, diff
from dreamtable.table.seat_views import SeatView, SeatViews

MOST_WITHDRAWN = 100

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
    if len(old) == len(new) and (in_place := _changes_in_place(old, new)) is not None:
        return in_place, []
    if len(withdrawn) > MOST_WITHDRAWN:
        withdrawn.clear()
    before, after = {each.key: each for each in old}, {each.key: each for each in new}
    patches: dict[str, Patch] = {}
    for key in before.keys() - after.keys():
        withdrawn[key], patches[key] = before.pop(key), REMOVED
    for key, offer in after.items():
        if (was := before.get(key)) is None:
            patches[key] = diff(withdrawn.pop(key, None), offer)
        elif was is not offer and was != offer:
            patches[key] = diff(was, offer)
    if list(before) == list(after):
        return patches, []
    untouched = ([key for key in keys if key not in patches] for keys in (before, after))
    patches |= {key: {} for stood, key in zip(*untouched, strict=True) if stood != key}
    places = {key: place for place, key in enumerate(after) if key in patches}
    return patches, [places[key] for key in sorted(places)]


def _changes_in_place(old: tuple[Offer, ...], new: tuple[Offer, ...]) -> dict[str, Patch] | None:
    """The usual case, which needs few keys worked out: no offer came, went or moved."""
    patches = {}
    for was, offer in zip(old, new):  # noqa: B905 (`strict` is slow)
        if was is not offer and was != offer:
            if was.key != (key := offer.key):
                return None
            patches[key] = diff(was, offer)
    return patches
