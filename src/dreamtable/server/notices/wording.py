"""What notices say. All of it is built from what a watcher may see."""

import re
from collections.abc import Sequence

from dreamtable.core.events import SeatId
from dreamtable.core.message import Text, clipped, joined, listed, msg, plural
from dreamtable.server.notices.discord import cut_to_fit, escaped
from dreamtable.server.notices.targets import Device, Hook, Targets
from dreamtable.store.notices import Kind
from dreamtable.store.stored_table import StoredTable
from dreamtable.table.journal import WATCHER, Entry
from dreamtable.table.membership import Membership

MOST_NAMED = 10
"""In one message, so that the longest names still fit."""

_NOT_STORY = frozenset({"chat", "mended", "over", "safety", "table", "undo"})
_KEYED_LINK = r"#(?:invite|seat|watch)=\S+"
_HOOK = r"/webhooks/\d+/\S+"


def is_story(entry: Entry) -> bool:
    """Whether a line belongs in the channel. Table talk, seating and safety do not."""
    return not (entry.private or entry.struck or entry.kind in _NOT_STORY)


def story_parts(stored: StoredTable, line: int) -> list[str]:
    """A line of the public journal as it reads now, cut to fit. One that was undone has none."""
    journal = stored.table.journal
    for entry in journal.before(WATCHER, line + 1, 1):
        if entry.n == line and is_story(entry) and (words := _shown(stored, entry.text)):
            name = entry.character or entry.name
            speaker = name and f"**{_shown(stored, name)}**"
            said = msg("{speaker}: {words}", speaker=speaker, words=words) if speaker else words
            return list(cut_to_fit(str(said)))
    return []


def welcome(stored: StoredTable, site: str) -> str:
    """A channel's first message."""
    return _with_link(stored, site, msg("This channel will be told whose turn it is."))


def turn(stored: StoredTable, hook: Hook, site: str, seats: Sequence[SeatId]) -> str:
    """Whose turn it is, for the channel."""
    names = []
    for seat in seats:
        name = f"**{_shown(stored, clipped(stored.table.membership.sitting.names[seat], 30))}**"
        mention = hook.listener(seat).mention
        names.append(f"{name} (<@{mention}>)" if mention else name)
    return _with_link(stored, site, msg("Over to you, {names}.", names=listed(names)))


def pushed(stored: StoredTable, device: Device, kind: Kind) -> tuple[str, str]:
    """A title and a body. They show on a locked screen, so they hold none of the story."""
    name = stored.table.membership.sitting.names[device.seat]
    bodies = {
        "turn": msg("Over to you, {names}.", names=name),
        "welcome": msg("Notices are on. You will be told here when it is your turn."),
        "trouble": msg("Some of this table’s notices are not arriving. Open it to see why."),
    }
    return _title(stored), str(bodies[kind])


def troubles(targets: Targets, membership: Membership, seat: SeatId) -> list[Text]:
    """What keeps failing: all of it for a host, and their own devices for anyone else."""
    found: list[Text] = []
    failing = dict.fromkeys(each.seat for each in targets.devices if each.failing)
    if seat in failing:
        found.append(msg("Notices are not reaching one of your devices. Turn them off and on."))
    if seat not in membership.moderators:
        return found
    if targets.hook_deleted:
        found.append(msg("The Discord webhook has been deleted, so the channel is told nothing."))
    if targets.hook and targets.hook.failing:
        found.append(msg("Notices are not getting through to the Discord channel."))
    if others := [membership.sitting.names[other] for other in failing if other != seat]:
        found.append(
            plural(
                "Notices are not reaching the device of {names}.",
                "Notices are not reaching the devices of {names}.",
                len(others),
                names=listed(others),
            )
        )
    return found


def _title(stored: StoredTable) -> str:
    return stored.table.membership.name or stored.table.game.title


def _with_link(stored: StoredTable, site: str, news: Text) -> str:
    # The link holds no key: it opens a seat only on a device that has one already.
    where = f"{_shown(stored, _title(stored))} · <{site}t/{stored.row.id}>"
    return str(joined(news, where, between="\n"))


def _shown(stored: StoredTable, text: Text) -> str:
    """As Discord should show it, less any way into the table that someone has pasted."""
    invite, code, watch = stored.row.links
    spoken_code = r"[\W_]{0,9}".join(map(re.escape, code.split("-")))
    ways_in = "|".join([_KEYED_LINK, _HOOK, re.escape(invite), re.escape(watch), spoken_code])
    return escaped(re.sub(ways_in, "…", str(text), flags=re.IGNORECASE).strip())
