"""The fixed words of the sheets that players are handed, by the keys that the templates use."""

from dreamtable.core.message import msg, msg_as

PLAYBOOK = {
    "agent": msg("Your agent"),
    "name": msg("Name"),
    "age": msg("Age"),
    "resting": msg("Resting rate"),
    "to_hit": msg("To hit"),
    "defence": msg("Defence"),
    "damage": msg("Damage"),
    "hp": msg("HP"),
    "heart": msg("Heart Rate"),
    "low": msg("Optimum from"),
    "high": msg("Optimum to"),
    "maximum": msg("Maximum"),
    "abilities": msg("Abilities"),
    "issued": msg("Issued"),
    "advances": msg("Advances"),
    "earned": msg("one for each mission survived"),
    "kicker": msg("Personnel file"),
    "stamp": msg("FIELD STAFF"),
    "notes": msg("Conditions and notes"),
    "pick": msg("tick one to start"),
    "crises": msg("Crises this mission"),
}
RULES = {
    "attack": msg("An attack"),
    "attacking": msg(
        "Call out your die, and you will be told if it hit. Using an ability takes your "
        "action instead."
    ),
    "heading": msg("Standing instructions"),
    "title": msg("The rules"),
    "order": msg("COMMIT TO MEMORY"),
    "conditions": msg("Conditions"),
    "lasting": msg("until cleared, or the mission ends"),
    "hurry": msg("In a hurry?"),
    "copy": msg("copy one of these overleaf"),
    "miss": msg("miss"),
    "hit": msg("hit"),
    "negated": msg("negated"),
}
BRIEFING = {
    "memorandum": msg("MEMORANDUM"),
    "warning": msg("Not to be taken into a dream"),
    "to": msg("To"),
    "subject": msg_as("of a memo", "Subject"),
    "signed": msg("Read and forgotten by"),
    "date": msg("Date"),
}
