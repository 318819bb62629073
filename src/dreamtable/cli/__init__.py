"""The `dreamtable` command."""

from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    from dreamtable.cli.app import run

    return run(arguments)
