"""The ideas that a team has for getting past a foe. Which is right never leaves the rules."""

from typing import NamedTuple
from zlib import crc32

from dreamtable.core.memo import remembered
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.schema.foes import Blunder

AN_ITEM = "item"
"""What the team may choose in place of an idea, if someone carries one."""

_BORROWED = 2


class Idea(NamedTuple):
    """`id` is its place in the list. `result` is read aloud if it is wrong."""

    id: str
    text: str
    attribute: str
    right: bool
    result: str = ""


def ideas_for(state: State, sitting: DreamSitting, foe: str) -> list[Idea]:
    """The ideas that have not been ruled out, in an order that says nothing of the answer."""
    kind = state.threats[foe].kind
    ideas = _ideas(sitting, kind, len(state.played))
    return [idea for idea in ideas if idea.right or ruled_out(kind, idea) not in state.marks]


def ruled_out(kind: str, idea: Idea) -> str:
    """The mark of an idea that the team knows will not work on this sort of foe."""
    return f"wrong:{kind}:{crc32(idea.text.encode())}"


@remembered
def _ideas(sitting: DreamSitting, kind: str, mission: int) -> list[Idea]:
    def shuffled(text: str) -> int:
        return crc32(f"{text}{kind}{mission}".encode()[::-1])

    foe = sitting.pack.foes[kind]
    way = foe.way_past
    blunders = list(foe.blunders)
    if way.text and not blunders:
        others = {
            other.way_past.text: Blunder(other.way_past.text, other.way_past.attribute)
            for other in sitting.pack.foes.values()
            if other.way_past.text not in ("", way.text)
            and sitting.ruled_out.isdisjoint(other.topics)
        }
        blunders = [others[text] for text in sorted(others, key=lambda t: shuffled(t * 2))]
        del blunders[_BORROWED:]
    ideas = [Idea("", way.text, way.attribute, True)]
    ideas += [
        Idea("", each.text, each.attribute, False, each.result) for each in blunders if way.text
    ]
    ideas.sort(key=lambda idea: shuffled(idea.text))
    return [idea._replace(id=str(n)) for n, idea in enumerate(ideas, 1)]
