"""Choosing how to ask."""

import os
import sys
from io import TextIOWrapper

from dreamtable.terminal.keyboard import Keyboard


def open_keyboard() -> Keyboard:
    """A line editor at a real terminal, or else plain lines."""
    if sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        from dreamtable.terminal.editor import Editor

        return Editor()
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    return Keyboard()
