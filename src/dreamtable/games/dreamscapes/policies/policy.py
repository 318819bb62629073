"""The two temperaments."""

from msgspec import Struct

from dreamtable.games.dreamscapes.view import AgentView


class Policy(Struct, frozen=True):
    """A way of playing.

    `nerve` is the greatest chance of a crisis that it will risk on a roll that it need not make.
    `beat_price` is the chance of success that it would give up to save one beat.
    It wants a rest, or a patch, once anyone is within `rest_within` beats of their maximum.
    A `bold` one starts fights, and rerolls damage and searches too.
    """

    name: str
    nerve: float
    beat_price: float
    rest_within: int
    bold: bool


CAUTIOUS = Policy("cautious", nerve=0.15, beat_price=0.02, rest_within=20, bold=False)
DARING = Policy("daring", nerve=0.5, beat_price=0.0, rest_within=10, bold=True)
POLICIES = {policy.name: policy for policy in (CAUTIOUS, DARING)}


def headroom(agent: AgentView) -> int:
    """The beats that an agent can still take with no crisis."""
    return agent.stats.bands.maximum - agent.heart_rate
