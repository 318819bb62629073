"""What the game's own terms are called on a screen or a page."""

ATTRIBUTES = {"intelligence": "Intelligence", "willpower": "Willpower", "charisma": "Charisma"}
ATTRIBUTE_USES = {
    "intelligence": "Make sense of the dream",
    "willpower": "Alter the dream",
    "charisma": "Deal with its residents",
}
SAVES = {
    "hazards": "Normal Hazards",
    "trauma": "Psychological Trauma",
    "glitches": "Glitches",
    "hacking": "Hacking",
    "malfunction": "Malfunction",
}
SAVE_USES = {
    "hazards": "Falls, fire and deep water",
    "trauma": "What you cannot stop seeing",
    "glitches": "The dream breaking",
    "hacking": "A hostile intrusion",
    "malfunction": "Your own rig failing",
}
ROLLS = ATTRIBUTES | {save: f"{name} save" for save, name in SAVES.items()}
MANNER_USES = {
    "plain": "One d20",
    "careful": "Two d20s: the lower counts",
    "reckless": "Two d20s: the higher counts",
}
NUMBERS = {
    "heart_rate": "Heart Rate",
    "hp": "HP",
    "uses": "Uses left",
    "crises": "Crises so far",
    "max_hp": "Full HP",
    "to_hit": "To hit",
    "defence": "Defence",
} | ROLLS
ENDINGS = {
    "deleted": "The target was deleted",
    "spared": "The target was spared",
    "late": "The dream ended first",
    "lost": "The whole team is out",
    "abandoned": "The mission was abandoned",
}
EVERYONE = "all"
