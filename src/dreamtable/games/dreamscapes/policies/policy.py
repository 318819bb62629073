"""The ways of playing."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.memo import remembered
from dreamtable.games.dreamscapes.model.checks import MANNERS
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.dreamscapes.view import AgentView


class Policy(Struct, frozen=True):
    """A way of playing.

    `nerve` is the greatest chance of a crisis that it will risk on a roll that it need not make.
    `beat_price` is the chance of success that it would give up to save one beat.
    It wants a rest, or a patch, once anyone is within `rest_within` beats of their maximum.
    A `bold` one starts fights, and rerolls damage and searches too.
    `reads` is how often it takes a foe's want and tell aright; otherwise it guesses.
    One that does not `think` presses the bright button. A `manner` is the only approach it takes.
    It goes deeper once, as far as the level that `dives` names.
    """

    name: str
    nerve: float
    beat_price: float
    rest_within: int
    bold: bool
    reads: float = 0.75
    think: bool = True
    manner: str = ""
    dives: int = 0


CAUTIOUS = Policy("cautious", nerve=0.15, beat_price=0.02, rest_within=20, bold=False)
DARING = Policy("daring", nerve=0.5, beat_price=0.0, rest_within=10, bold=True)
BRIGHT = replace(CAUTIOUS, name="bright", reads=0.0, think=False)
_HABITS = (replace(CAUTIOUS, name=f"always-{manner}", manner=manner) for manner in MANNERS)
_DIVERS = (replace(CAUTIOUS, name=f"diving-{depth}", dives=depth) for depth in (3, 12))
POLICIES = {policy.name: policy for policy in (CAUTIOUS, DARING, BRIGHT, *_HABITS, *_DIVERS)}

Lore = Mapping[str, str]


@remembered
def lore_of(pack: DreamscapesPack) -> Lore:
    """What each tell points to: the part of a player's wits that a program has to be given."""
    return {foe.tell: foe.way_past.text for foe in pack.foes.values()}


def headroom(agent: AgentView) -> int:
    """The beats that an agent can still take with no crisis."""
    return agent.stats.bands.maximum - agent.heart_rate
