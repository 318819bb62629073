"""An offer that is all yes-or-no blanks, asked as one numbered list."""

import re
from functools import partial

from rich.console import Group

from dreamtable.core.fields import Value
from dreamtable.core.message import Text, joined, msg
from dreamtable.core.offers import Offer
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.terminal.keyboard import Keyboard
from dreamtable.terminal.layout import ALARM, QUIET, Packed, Row, heading, styled


def is_checklist(offer: Offer) -> bool:
    """Whether it would be tiresome to ask for its blanks one by one."""
    return len(offer.fields) > 2 and all(field.type == "boolean" for field in offer.fields)


def tick(keyboard: Keyboard, offer: Offer, first: str = "") -> dict[str, Value]:
    """The blanks that are ticked, by `first` or else when asked. It may be none of them."""
    if first:
        return _ticked(offer, first)
    complaint: Text = ""
    while True:
        try:
            return _ticked(offer, keyboard.ask(partial(_panel, keyboard, offer, complaint)))
        except Refusal as refusal:
            complaint = refusal.text


def _ticked(offer: Offer, typed: str) -> dict[str, Value]:
    names = {field.name: field.name for field in offer.fields}
    names |= {str(n): field.name for n, field in enumerate(offer.fields, 1)}
    words = re.findall(r"[^\s,]+", typed.casefold().replace("-", "_"))
    for word in words:
        if word not in names:
            text = msg(
                "{typed} is not on the list. Type numbers from 1 to {last}.",
                typed=quoted(word),
                last=len(offer.fields),
            )
            raise Refusal("bad_value", text)
    return {names[word]: True for word in words}


def _panel(keyboard: Keyboard, offer: Offer, complaint: Text) -> Group:
    rows = [
        Row(str(n), joined(field.label, "✓" if field.default else None))
        for n, field in enumerate(offer.fields, 1)
    ]
    back = msg("{key} goes back", key=keyboard.back_key)
    keys = joined(msg("Numbers, such as 1 3"), msg("Enter skips"), back, between=" · ")
    alarm = [styled(complaint, ALARM)] if complaint else []
    return Group(
        "", heading(offer.label), styled(offer.hint), Packed(rows), styled(keys, QUIET), *alarm
    )
