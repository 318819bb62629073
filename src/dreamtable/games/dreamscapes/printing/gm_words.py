"""The fixed words of the GM's sheets, by the keys that the templates use."""

from dreamtable.core.message import Text, msg
from dreamtable.games.dreamscapes.game import GAME

PROCEDURE = {
    "steps": (
        msg(
            "*Gather* one to six players, pencils and polyhedral dice. Read both sides of a "
            "playbook, and one mission. Keep the briefings face down."
        ),
        msg(
            "*Warn them.* {note} Agree what to leave out. Anyone may call a pause, and need not "
            "say why.",
            note=GAME.content_note,
        ),
        msg("*Hand out playbooks,* and have everyone make an agent. Two may share a class."),
        msg("*Brief them.* Read out the grey box on the mission’s first sheet."),
        msg(
            "*In each place,* read its description and say where they can go. Everyone saves "
            "once against its hazard. Bring on whoever is there."
        ),
        msg(
            "*Give clues.* Those that name an attribute take a roll. Keep the secrets "
            "themselves until the team has worked them out, or calls Control."
        ),
        msg("*Tick the clock* at each rest, and read the tick. The last one ends the dream."),
        msg("*At the target,* they delete it or spare it. Then they must reach the exit."),
        msg(
            "*Debrief.* Read that ending, or the late one if the clock or the team ran out. "
            "Survivors take an advance. Whoever’s heart stopped makes a new agent."
        ),
    ),
    "running": msg("Running a mission"),
    "advice": msg("Advice"),
    "briefings": msg("Briefings"),
    "order": msg("hand them over in this order"),
}
SAVES = {
    "asking": (
        msg("Say what failing will cost."),
        msg("Ask: plain, Careful or Reckless? Insist on one if the story does."),
        msg("Ask: are you in your optimum? Hold the consequence until they keep a roll."),
        msg("Ask: are you past your maximum?"),
    ),
    "class": msg("Class"),
    "roll": msg("Roll"),
    "cost": msg("Cost"),
    "need": msg("What they need"),
    "d20": msg("on a d20, before advances"),
    "fail": msg("When they fail"),
    "unsaid": msg("if the mission does not say what it costs"),
    "which": msg("Which roll?"),
    "acting": msg(
        "When an agent acts, it is an attribute. When the dream acts on them, it is a save. "
        "Nobody rolls to run, climb or lift: there are no bodies here."
    ),
    "sparing": msg(
        "Every roll costs beats, so let anything that is safe, or dull to fail, simply happen."
    ),
    "before": msg("Before the die falls"),
    "conditions": msg("Conditions"),
}
CONTROL = {
    "occasions": {
        "items": msg("Sending an item"),
        "strikes": msg("A strike"),
        "answers": msg("Before an answer"),
        "exits": msg("An exit"),
        "rests": msg("A rest"),
        "refusals": msg("Saying no"),
    },
    "voice": msg(
        "You are the voice on the telephone. When you are lost for words, use these. A "
        "request that you turn down costs the agent nothing."
    ),
    "ask": msg("Ask the dream"),
    "unsettled": msg("for a yes-or-no question that the mission does not settle"),
    "names": msg("Names"),
    "each": msg("one of each"),
}
FOES = {
    "meeting": (
        msg("Read out the foe’s look and tell. Keep its numbers to yourself."),
        msg(
            "If they think of the way past, or of something as good, call for that attribute. "
            "If it fails, the foe turns on them."
        ),
        msg(
            "For a foe of your own, take a rank. Give it a look, a want, and a tell that "
            "betrays the want."
        ),
    ),
    "fighting": (
        msg(
            "Agents act once each, in any order: an attack, an ability, ejecting, or whatever "
            "else they dream up."
        ),
        msg(
            "Tell each attacker “miss”, “hit” or “negated”, and let them reroll if they can. A "
            "foe drops at 0 HP."
        ),
        msg(
            "Each foe flees or attacks, as its file says. It hits if your d20 reaches its to- "
            "hit number and is below the agent’s Defence. Roll its damage."
        ),
    ),
    "rank_columns": (
        msg("Rank"),
        msg("HP"),
        msg("To hit"),
        msg("Defence"),
        msg("Damage"),
        msg("Attacks"),
        msg("On file"),
    ),
    "team_columns": (
        msg("Agent"),
        msg("Class"),
        msg("Defence"),
        msg("Optimum"),
        msg("Maximum"),
        msg("Conditions"),
    ),
    "foe_columns": (msg("Foe"), msg("Rank"), msg("Place"), msg("HP lost")),
    "ranks": msg("Ranks"),
    "filed": msg("each name has a foe file; those in italics fight only if attacked"),
    "before": msg("Before a fight"),
    "round": msg("Each round"),
    "team": msg("The team"),
    "tonight": msg("Tonight’s foes"),
}


def failures(harm: str) -> dict[str, Text]:
    """What failing each roll may cost."""
    return {
        "hazards": msg(
            "They lose {harm} HP, or they are swept off, and the team must go after them.",
            harm=harm,
        ),
        "trauma": msg(
            "They take a condition. Ask what it reminded them of, and put that in the next place."
        ),
        "glitches": msg(
            "They take a condition, or something they carry turns into what it resembles."
        ),
        "hacking": msg(
            "They take a condition, or a foe learns where they are and what they came for."
        ),
        "malfunction": msg(
            "They lose {harm} HP or take a condition. Somewhere a nurse taps a dial.", harm=harm
        ),
        "intelligence": msg(
            "It stays nonsense. They may look elsewhere: no secret hangs on one clue."
        ),
        "willpower": msg(
            "The dream changes in its own way, or not at all, and its residents notice."
        ),
        "charisma": msg("The resident wants something first, takes offence or calls a foe."),
    }
