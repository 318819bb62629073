"""The game's own terms, as several parts of it say them."""

from dreamtable.core.message import Text, msg
from dreamtable.games.tears.script import Stance

MILESTONES = (msg("The Need"), msg("The Solution"), msg("The Fallout"))
AIMS = (
    msg("Work out who the apparition is, and what it needs."),
    msg("Decide how to meet the apparition's need."),
    msg("Live with what came of it."),
)
EFFORTS = {"positive": msg("Positive"), "neutral": msg("Neutral"), "negative": msg("Negative")}
STANCES: dict[Stance, Text] = {
    "own": msg("Owning it"),
    "deny": msg("Denying it"),
    "ask": msg("Asking"),
    "promise": msg("Promising"),
    "turn_away": msg("Turning away"),
}
