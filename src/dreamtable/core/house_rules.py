"""A table's own rules, in prose. Any game's pack may have them."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from dreamtable.core.game import Rule, RuleSection
from dreamtable.core.message import msg
from dreamtable.core.passages import PROSE


class HouseRule(Struct, frozen=True, forbid_unknown_fields=True):
    """It is shown with the rules and printed. People keep it: the app does not."""

    title: Annotated[str, Meta(min_length=1, max_length=80, extra=PROSE)]
    text: Annotated[str, Meta(min_length=1, max_length=2000, extra=PROSE)]


_Id = Annotated[
    str,
    Meta(
        pattern=r"\A[a-z0-9][a-z0-9_-]{0,39}\Z",
        description="a short name in small letters, digits and hyphens, such as no-phones",
    ),
]
HouseRules = Annotated[dict[_Id, HouseRule], Meta(max_length=30)]


def house_sections(rules: Mapping[str, HouseRule]) -> tuple[RuleSection, ...]:
    """Each under its own title, for the end of a rulebook."""
    return tuple(RuleSection(rule.title, (Rule("house", rule.text),)) for rule in rules.values())


def house_sheets(rules: Mapping[str, HouseRule]) -> list[dict[str, object]]:
    """A sheet of their own for the handouts, if there are any."""
    sheet = {"kind": "house_rules", "name": msg("House rules"), "rules": list(rules.values())}
    return [dict(sheet)] if rules else []
