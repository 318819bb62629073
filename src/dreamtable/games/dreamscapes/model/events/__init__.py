"""Everything that can happen, by topic. Tags, field names and defaults are a stored format."""

# ruff: noqa: F403
from dreamtable.core.events import Event
from dreamtable.games.dreamscapes.model.events.abilities import *
from dreamtable.games.dreamscapes.model.events.agents import *
from dreamtable.games.dreamscapes.model.events.campaign import *
from dreamtable.games.dreamscapes.model.events.exploring import *
from dreamtable.games.dreamscapes.model.events.fights import *
from dreamtable.games.dreamscapes.model.events.gm import *
from dreamtable.games.dreamscapes.model.events.missions import *
from dreamtable.games.dreamscapes.model.events.no_gm import *
from dreamtable.games.dreamscapes.model.events.rolls import *

EVENTS = tuple(
    kind
    for kind in list(globals().values())
    if isinstance(kind, type) and issubclass(kind, Event) and kind is not Event
)
