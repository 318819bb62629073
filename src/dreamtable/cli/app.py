"""The manners that every command shares: help, errors, exit status and pipes."""

import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from typing import Literal

from cyclopts import App, CycloptsError, Group, Parameter

from dreamtable.cli.commands import COMMANDS, DESIGN, HOSTING, PLAY
from dreamtable.cli.output import warn
from dreamtable.core.refusal import Refusal

BAD_INPUT = 2
CLOSED_PIPE = 141  # What a shell reports for a program that SIGPIPE ended.


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command. A command returns None, or its own exit status."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A Windows pipe cannot take every character.
    try:
        status = build()(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except (Refusal, CycloptsError) as refusal:
        warn(f"dreamtable: {refusal}")
        return BAD_INPUT
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE
    return status if isinstance(status, int) else 0


def build() -> App:
    """The whole command line, with no command's module loaded yet."""
    app = App(
        name="dreamtable",
        help="A table for Tears in Rain and Dreamscapes & Deletions."
        " To start a game: `dreamtable serve --lan`",
        version=_version,
        default_parameter=Parameter(negative=()),
        result_action="return_value",
        print_error=False,
        exit_on_error=False,
    )
    groups = {name: Group.create_ordered(name) for name in (PLAY, DESIGN, HOSTING)}
    for place, (name, group, path, summary) in enumerate(COMMANDS):
        app.command(path, name=name, help=summary, group=groups[group], sort_key=place)
    about = Group.create_ordered("About")
    app.command(completion, group=about)
    app["--help"].group = app["--version"].group = about
    return app


def completion(shell: Literal["bash", "zsh", "fish", "powershell"], /) -> None:
    """Print a script that completes commands in your shell.

    For example: `dreamtable completion bash >> ~/.bash_completion`
    """
    sys.stdout.write(build().generate_completion(shell=shell))


def _version() -> str:
    from importlib.metadata import version

    return f"dreamtable {version('dreamtable')}"
