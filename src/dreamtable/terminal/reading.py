"""Things to read at any time: the rules, everything that a seat knows, and its keepsake."""

from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any, cast, get_args

from rich.console import Group, RenderableType

from dreamtable.core.fields import Choice, choice
from dreamtable.core.game import RuleSection
from dreamtable.core.message import Text, msg, msg_as
from dreamtable.core.refusal import Refusal
from dreamtable.library.seat import Format, Seat
from dreamtable.terminal.forms import ask, pick
from dreamtable.terminal.keyboard import Back, Keyboard
from dreamtable.terminal.layout import QUIET, hanging, heading, styled

_MOST_AT_ONCE = 2500
"""Characters. Anything longer is opened a part at a time."""
_OURS: dict[str, Text] = {
    "author": "",
    "ruling": msg("(our ruling)"),
    "variant": msg("(our variant)"),
}


def rulebook(sections: Sequence[RuleSection]) -> Group:
    """The rules, with ours marked apart from the author's."""
    parts: list[RenderableType] = []
    for section in sections:
        texts = (
            styled(rule.text).append(" ").append_text(styled(_OURS[rule.source], QUIET))
            for rule in section.rules
        )
        parts += ["", heading(section.title), *(hanging(styled("·"), text) for text in texts)]
    return Group(*parts)


def browse(keyboard: Keyboard, title: Text, value: Any) -> None:
    """Open a view part by part, down to something short enough to read."""
    parts = dict(_parts(value))
    if len(str(value)) <= _MOST_AT_ONCE or not parts:
        keyboard.show(Group("", heading(title), _outline(value)))
        return None
    field = choice("", msg("Open"), (Choice(name, name) for name in parts))
    while True:
        name = str(ask(keyboard, title, field))
        try:
            return browse(keyboard, name, parts[name])
        except Back:
            continue


def keep(keyboard: Keyboard, seat: Seat) -> None:
    """Write the story to a new file in the working folder."""
    title = msg("Keep the story")
    formats = [Choice(format, f".{format}") for format in get_args(Format)]
    format = cast(Format, pick(keyboard, title, msg_as("a file format", "As"), formats))
    copies = [
        Choice("public", msg("A copy for sharing"), msg("Only what everyone saw.")),
        Choice("private", msg("A private copy"), msg("With your own secrets and whispers.")),
    ]
    # A script is asked nothing more, and gets its seat's own copy.
    public = keyboard.edits and pick(keyboard, title, msg("Which copy"), copies) == "public"
    body, game = seat.export(format, public=public), seat.view["game"]
    path = next(path for n in count(1) if not (path := Path(f"{game}-{n}.{format}")).exists())
    try:
        path.write_bytes(body)
    except OSError as error:
        raise Refusal(
            "bad_file",
            msg("Cannot write {path}: {error}.", path=path.resolve(), error=error.strerror),
        ) from error
    keyboard.show_whole(msg("Written to {path}", path=path.resolve()))


def _parts(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        named = list(value.items())
    else:
        named = [(str(n), part) for n, part in enumerate(value, 1)] if type(value) is list else []
    return ((name, part) for name, part in named if part not in (None, "", [], {}))


def _outline(value: Any) -> RenderableType:
    if isinstance(value, list) and all(len(str(part)) < 30 for part in value):
        return styled(", ".join(map(str, value)))
    if parts := list(_parts(value)):
        return Group(*(_outlined(name, part) for name, part in parts))
    return styled(
        {True: msg("yes"), False: msg("no")}[value] if isinstance(value, bool) else str(value)
    )


def _outlined(name: str, part: Any) -> RenderableType:
    if isinstance(part, dict):
        return Group(styled(name, "bold"), hanging(styled(" "), _outline(part)))
    return hanging(styled(f"{name}:", QUIET), _outline(part))
