"""Write docs/rules.md from the games' own wording: `python -m scripts.rules_page`."""

from collections.abc import Iterator
from pathlib import Path

from dreamtable.catalogue import GAMES, game_named
from dreamtable.packs import builtin
from dreamtable.table.rules import read_options

PAGE = Path(__file__).parent.parent / "docs" / "rules.md"
MARKS = {"author": "", "ruling": "**Our ruling.** ", "variant": "**Our variant.** "}


def page() -> str:
    """The whole page."""
    opening = [
        "<!-- Written by `make docs` from each game's rulebook.py. Edit it there. -->",
        "# Rules and rulings",
        "Unmarked rules are the author's, in our words. A ruling fills a gap that the author "
        "left. A variant is our own addition. A table's menu shows these same rules with that "
        "table's options and pack.",
    ]
    return "\n\n".join([*opening, *(block for id in GAMES for block in _game(id))]) + "\n"


def _game(id: str) -> Iterator[str]:
    game, pack = game_named(id), builtin(id)
    yield f"## {game.title}, by {game.author}"
    for section in game.rules(pack, read_options(game, pack, {})):
        yield f"### {section.title}"
        yield "\n".join(f"- {MARKS[rule.source]}{rule.text}" for rule in section.rules)
    yield "### Table options"
    rows = ["| Option | Value | Meaning |", "| --- | --- | --- |"]
    for field in game.option_fields(pack):
        for choice in field.choices:
            default = " (default)" if choice.value == field.default else ""
            meaning = f"{field.label}: {choice.label}. {choice.hint}".strip()
            rows.append(f"| `{field.name}` | `{choice.value}`{default} | {meaning} |")
    yield "\n".join(rows)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
