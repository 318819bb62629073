"""What a screen does with each kind of journal line, besides showing it in the journal."""

from msgspec import Struct


class LineKinds(Struct, frozen=True, gc=False):
    """On the scene's page, `lasting` lines stay, and `passing` ones go at the reader's next roll.

    After one of the `fresh_starts`, an agent's last roll is old news.
    """

    lasting: tuple[str, ...]
    passing: tuple[str, ...]
    fresh_starts: tuple[str, ...]


LINE_KINDS = LineKinds(
    lasting=(
        "control",
        "clue",
        "truth",
        "target",
        "exit",
        "hazard",
        "aside",
        "idea",
        "story",
        "oracle",
        "fate",
        "foe",
    ),
    passing=(
        "call",
        "fight",
        "foe_attack",
        "harm",
        "condition",
        "ability",
        "request",
        "out",
        "clock",
        "delay",
        "correction",
        "gm_roll",
    ),
    fresh_starts=("scene", "mission", "call", "clock"),
)
