"""What everyone sees, and what each seat sees besides.

A view has structs of its own, so a field added to the state is secret until it is named here.
"""

from dreamtable.games.dreamscapes.view.description import describe
from dreamtable.games.dreamscapes.view.public import AgentView, DreamscapesView, MissionView, view
from dreamtable.games.dreamscapes.view.seat import DreamscapesPrivate, Handout, private
from dreamtable.games.dreamscapes.view.untouched import untouched

__all__ = [
    "AgentView",
    "DreamscapesPrivate",
    "DreamscapesView",
    "Handout",
    "MissionView",
    "describe",
    "private",
    "untouched",
    "view",
]
