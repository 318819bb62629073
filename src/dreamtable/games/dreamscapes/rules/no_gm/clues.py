"""Finding clues, and the truth once there are enough."""

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.dream_moves import hidden_clues, tally
from dreamtable.games.dreamscapes.model.variant import CLUES_TO_A_TRUTH
from dreamtable.games.dreamscapes.rules import missions
from dreamtable.games.dreamscapes.rules.play import Play


def find_clue(play: Play, secret: str, index: int) -> None:
    """Read out a clue that is new."""
    if f"clue:{secret}:{index}" not in play.state.marks:
        missions.reveal_clue(play, secret, index)
        add_up(play, secret)


def add_up(play: Play, secret: str) -> None:
    """Read out the truth if the clues, and what the target has said, now tell it."""
    marks = play.state.marks
    found = tally(marks, f"clue:{secret}") + tally(marks, f"admitted:{secret}")
    enough = min(CLUES_TO_A_TRUTH, len(play.mission.secrets[secret].clues))
    if found >= enough and f"truth:{secret}" not in marks:
        missions.reveal_truth(play, secret)


def pass_on_a_clue(play: Play) -> None:
    """Bring word of a clue from elsewhere: one that is hard to get, if any is left."""
    for secret, index in hidden_clues(play.state)[:1]:
        where = play.mission.places[play.mission.secrets[secret].clues[index].place].name
        play.add(e.Remarked("hearsay", {"place": where}))
        find_clue(play, secret, index)
