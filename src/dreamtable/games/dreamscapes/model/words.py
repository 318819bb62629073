"""What the game's own terms are called on a screen or a page."""

from dreamtable.core.message import Text, msg

ATTRIBUTES: dict[str, Text] = {
    "intelligence": msg("Intelligence"),
    "willpower": msg("Willpower"),
    "charisma": msg("Charisma"),
}
ATTRIBUTE_USES: dict[str, Text] = {
    "intelligence": msg("Make sense of the dream"),
    "willpower": msg("Alter the dream"),
    "charisma": msg("Deal with its residents"),
}
SAVES: dict[str, Text] = {
    "hazards": msg("Normal Hazards"),
    "trauma": msg("Psychological Trauma"),
    "glitches": msg("Glitches"),
    "hacking": msg("Hacking"),
    "malfunction": msg("Malfunction"),
}
SAVE_USES: dict[str, Text] = {
    "hazards": msg("Falls, fire and deep water"),
    "trauma": msg("What you cannot stop seeing"),
    "glitches": msg("The dream breaking"),
    "hacking": msg("A hostile intrusion"),
    "malfunction": msg("Your own rig failing"),
}
ROLLS: dict[str, Text] = ATTRIBUTES | {
    "hazards": msg("Normal Hazards save"),
    "trauma": msg("Psychological Trauma save"),
    "glitches": msg("Glitches save"),
    "hacking": msg("Hacking save"),
    "malfunction": msg("Malfunction save"),
}
MANNER_NAMES: dict[str, Text] = {
    "plain": msg("Plain"),
    "careful": msg("Careful"),
    "reckless": msg("Reckless"),
}
MANNER_USES: dict[str, Text] = {
    "plain": msg("One d20"),
    "careful": msg("Two d20s: the lower counts"),
    "reckless": msg("Two d20s: the higher counts"),
}
_NUMBERS: dict[str, Text] = {
    "heart_rate": msg("Heart Rate"),
    "hp": msg("HP"),
    "uses": msg("Uses left"),
    "crises": msg("Crises so far"),
    "max_hp": msg("Full HP"),
    "to_hit": msg("To hit"),
    "defence": msg("Defence"),
}
NUMBERS = _NUMBERS | ROLLS
ENDINGS: dict[str, Text] = {
    "deleted": msg("The target was deleted"),
    "spared": msg("The target was spared"),
    "third": msg("The team found a third way"),
    "late": msg("The dream ended first"),
    "lost": msg("The whole team is out"),
    "abandoned": msg("The mission was abandoned"),
    "other": msg("It ended another way"),
}
EVERYONE = "all"


def scored(attribute: str, score: int) -> Text:
    """An attribute's name, with an agent's score."""
    return msg("{attribute} {score}", attribute=ATTRIBUTES[attribute], score=score)
