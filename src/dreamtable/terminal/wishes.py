"""The command line that asks for a game, and the one that comes back to it."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dreamtable.core.message import Text, joined, msg
from dreamtable.terminal.keyboard import Keyboard


@dataclass(frozen=True)
class Wishes:
    """What was asked for on the command line."""

    target: str
    names: tuple[str, ...] = ()
    options: Mapping[str, str] = field(default_factory=dict)
    pack: Path | None = None
    seed: int | None = None
    new: bool = False
    server: str | None = None
    create_key: str = ""

    @property
    def sets_up(self) -> bool:
        """Whether it says something that only a new table could honour."""
        return bool(self.options or self.pack or self.seed is not None or len(self.names) > 1)


def farewell(keyboard: Keyboard, news: Text, target: str) -> None:
    """Say how to come back."""
    command = f"dreamtable play {shlex.quote(target)}"
    keyboard.show_whole(joined(news, msg("To come back: {command}", command=command)))
