"""Whether a mission that was planned earlier can still be played."""

from dreamtable.core.message import Text, msg
from dreamtable.games.dreamscapes.dreams.topics import unwanted
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.plan import Planned


def obstacle(sitting: DreamSitting, entry: Planned) -> Text:
    """Why it cannot begin, since the pack or the table's topics have changed; or ""."""
    pack, mission = sitting.pack, entry.mission_in(sitting.pack)
    if mission is None:
        return msg("This mission is no longer in the table's pack.")
    for place in mission.places.values():
        condition = place.hazard and place.hazard.condition
        if place.foes.keys() - pack.foes.keys() or (condition and condition not in pack.conditions):
            return msg("It needs a foe or a condition that is no longer in the table's pack.")
    if unwanted(pack, mission, sitting.ruled_out):
        return msg("It holds a topic that the table has since ruled out.")
    return ""
