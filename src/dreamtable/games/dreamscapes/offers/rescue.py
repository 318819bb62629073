"""The offer to bring back a team-mate, and the warning against leaving them."""

from collections.abc import Iterator

from dreamtable.core.message import Text, joined, listed, msg, plural
from dreamtable.core.offers import Offer, offer
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.heart import in_crisis
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.rescue import RESCUER_BEATS, fallen
from dreamtable.games.dreamscapes.model.state import State


def rescues(state: State, sitting: DreamSitting, agent: Agent) -> Iterator[Offer]:
    """For an agent with an action. It is bright unless it would bring on a crisis of their own."""
    for patient in fallen(state, sitting):
        risky = in_crisis(agent.stats.bands, agent.heart_rate + RESCUER_BEATS)
        price = msg("{n} beats and a delay", n=RESCUER_BEATS)
        hint = msg(
            "It adds {n} beats to your own Heart Rate, and costs a delay. Nobody comes back twice "
            "in one mission.",
            n=RESCUER_BEATS,
        )
        warning = msg("It will bring on a crisis of your own.") if risky else None
        caption = msg("{n} beats: a crisis of your own", n=RESCUER_BEATS) if risky else price
        yield offer(
            "revive",
            msg("Bring {name} back", name=patient.name),
            moment=agent.moment,
            subject=f"{agent.id}:{patient.id}",
            group="turn",
            hint=joined(hint, warning),
            data={"caption": caption, "crisis": float(risky), "beats": RESCUER_BEATS},
            final=risky,
            place="rescue",
            bright=not risky,
        )


def leaving_warning(state: State, sitting: DreamSitting) -> Text:
    """What going on would mean, while someone could still be brought back."""
    names = [agent.name for agent in fallen(state, sitting)]
    if not names:
        return ""
    return plural(
        "Once the team leaves this place, {names} cannot be brought back.",
        "Once the team leaves this place, {names} cannot be brought back.",
        len(names),
        names=listed(names),
    )
