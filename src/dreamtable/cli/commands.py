"""Every command. Its module is imported only when it runs, so no command slows another."""

import tomllib
from collections.abc import Iterator

from dreamtable.catalogue import GAMES, folder_of

PLAY, DESIGN, HOSTING = "Play", "Prepare and design", "Look after a server"

# Name, heading in the help, "module:function" or "module:App" in this package, and summary.
_SHARED: tuple[tuple[str, str, str, str], ...] = (
    ("serve", PLAY, "serve:app", "Host tables that friends join from their phones."),
    ("play", PLAY, "play:play", "Play in this terminal: alone, around one keyboard, or online."),
    ("roll", PLAY, "roll:roll", "Roll dice."),
    ("handouts", DESIGN, "handouts:handouts", "Write a game's printable kit as a PDF."),
    ("odds", DESIGN, "odds:app", "Work out exact odds."),
    ("pack", DESIGN, "pack:app", "Write and check content packs."),
    ("tables", HOSTING, "tables:app", "List, delete and move tables, and recover a host key."),
    ("backup", HOSTING, "backup:backup", "Copy every table into one file, while serving."),
    ("restore", HOSTING, "backup:restore", "Put a backup in place."),
)


def _commands() -> Iterator[tuple[str, str, str, str]]:
    for name, group, target, summary in _SHARED:
        yield name, group, f"{__package__}.{target}", summary
    # A game lists its own as data, so that listing them loads no game.
    for id, module in GAMES.items():
        if (listed := folder_of(id) / "commands" / "commands.toml").is_file():
            for name, summary in tomllib.loads(listed.read_text("utf-8")).items():
                yield name, DESIGN, f"{module.rpartition('.')[0]}.commands.{name}:{name}", summary


COMMANDS = tuple(_commands())
