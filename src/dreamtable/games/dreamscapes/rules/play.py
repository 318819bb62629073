"""One command being decided: the events so far, and the state that they lead to."""

from collections.abc import Callable
from random import Random

from dreamtable.core.dice.expression import Roll
from dreamtable.core.dice.notation import parse
from dreamtable.core.events import Event, Evolved, SeatId
from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.evolve import evolve
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.state import Progress, State
from dreamtable.games.dreamscapes.schema.missions import Mission, Place


class Play:
    """Each rule sees what the rules before it did, because `state` keeps up with `events`."""

    def __init__(self, state: State, sitting: DreamSitting, seat: SeatId, dice: Random) -> None:
        self.state, self.sitting, self.seat, self.dice = state, sitting, seat, dice
        self.pack = sitting.pack
        self.has_gm = gm_of(sitting) is not None
        self.events = Evolved()

    def add(self, event: Event) -> None:
        """Make it happen."""
        self.state = evolve(self.state, event)
        self.events.add(event, self.state)

    def throw(self, dice: str, typed: str = "") -> Roll:
        """Roll these dice, or read the faces of real ones."""
        expression = parse(dice)
        return expression.roll_typed(typed) if typed else expression.roll(self.dice)

    def actor(self, command: Command) -> Agent:
        """The agent whose offer this command answers."""
        return self.state.agent(command.subject.partition(":")[0])

    @property
    def mission(self) -> Mission:
        """The whole mission, secrets and all."""
        assert self.state.mission
        return self.state.mission

    @property
    def progress(self) -> Progress:
        """The mission as the team knows it."""
        assert self.state.progress
        return self.state.progress

    @property
    def place(self) -> Place:
        """Where the team is."""
        return self.mission.places[self.progress.place]


Handler = Callable[[Play, Command], None]
