"""Wards and insights, which the team keeps until the hazard or the foe comes along."""

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.dream_moves import in_hand, tally
from dreamtable.games.dreamscapes.model.ideas import ideas_for, ruled_out
from dreamtable.games.dreamscapes.rules.play import Play


def count(play: Play, name: str) -> None:
    """Mark that a thing has happened once more."""
    play.add(e.Marked(f"{name}:{tally(play.state.marks, name) + 1}"))


def warded(play: Play) -> bool:
    """Spend a ward on this hazard, if the team has one."""
    if not in_hand(play.state.marks, "ward"):
        return False
    count(play, "ward_spent")
    play.add(e.Remarked("warded"))
    return True


def see_through_foes(play: Play) -> None:
    """Spend an insight on the foes who have just come in, if the team has one."""
    state = play.state
    if not in_hand(state.marks, "insight"):
        return
    for foe in {foe.group: foe for foe in state.hostiles}.values():
        kind = state.threats[foe.id].kind
        ideas = ideas_for(state, play.sitting, foe.id) if kind in play.pack.foes else []
        if wrong := [idea for idea in ideas if not idea.right]:
            idea = play.dice.choice(wrong)
            play.add(e.IdeaFailed(ruled_out(kind, idea), foe.group, idea.text, tried=False))
    if play.state is not state:
        count(play, "insight_spent")
