"""One fight or one mission, played to its end by a policy."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.fields import read_values
from dreamtable.core.offers import Command, Move, Offer
from dreamtable.core.sitting import Sitting
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.checks import MANNERS
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.queries import occupied
from dreamtable.games.dreamscapes.model.rescue import fallen
from dreamtable.games.dreamscapes.model.state import Fate, State
from dreamtable.games.dreamscapes.offers.agents import agent_offers
from dreamtable.games.dreamscapes.offers.team import team_offers
from dreamtable.games.dreamscapes.policies.agent import agent_move
from dreamtable.games.dreamscapes.policies.policy import Policy, lore_of
from dreamtable.games.dreamscapes.policies.team import dream_move, team_move
from dreamtable.games.dreamscapes.rules.decide import played
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.dreamscapes.view import view

HOST = "host"
MOST_MOVES = 2000
"""A pack can make a fight that nobody can win or lose. It is then counted as not finished."""


class Fortune(Struct, frozen=True):
    """What one run did to one agent."""

    playbook: str
    crises: int
    status: str


class Run(Struct, frozen=True):
    """How one fight or mission went. `manners` counts its choices among all three approaches."""

    finished: bool
    ending: str
    rounds: int
    rests: int
    moves: int
    agents: tuple[Fortune, ...]
    manners: dict[str, int] = {}


def sitting_for(
    pack: DreamscapesPack, options: Mapping[str, str], team: int, gm: str
) -> DreamSitting:
    """A seat for each agent, and one for the host."""
    seats = (HOST, *(f"s{n}" for n in range(team)))
    return Sitting(pack, {**options, "gm": gm}, HOST, seats, {seat: seat for seat in seats})


class Playout:
    """A game in progress, with a tally of what has happened in it."""

    def __init__(self, state: State, sitting: DreamSitting, policy: Policy, dice: Random) -> None:
        self.state, self.sitting, self.policy, self.dice = state, sitting, policy, dice
        self._crises = {agent.id: int(agent.status == "crisis") for agent in state.team}
        self._rounds, self._rests, self._moves = int(state.round > 0), 0, 0
        self._manners: Counter[str] = Counter()

    def command(self, kind: str, **values: str | int) -> None:
        """Something that the host does."""
        self._apply(HOST, Command(kind, "", values))

    def mission(self) -> Run:
        """Play a mission that runs itself."""
        while self.state.playing and self._moves < MOST_MOVES:
            if not (self._the_law_is_invoked() or self._an_agent_moves()):
                offers = list(team_offers(self.state, self.sitting))
                shown, lore = view(self.state, self.sitting), lore_of(self.sitting.pack)
                move = team_move(self.policy, lore, shown, offers, self.dice)
                assert move, "with no agent to wait for, the team always has a choice"
                self._answer(HOST, offers, move)
        ending = self.state.progress.ending if self.state.progress else None
        return self._run(ending in get_args(Fate), ending or "unfinished")

    def fight(self) -> Run:
        """Fight the foes who are here, under a GM who plays them as written."""
        self.command("start_fight")
        while self.state.playing and self._moves < MOST_MOVES:
            if not self._an_agent_moves():
                if not self.state.round:
                    break
                self.command("foes_act")
        won = not self.state.hostiles
        return self._run(won, "won" if won else "unfinished" if self.state.playing else "lost")

    def _the_law_is_invoked(self) -> bool:
        """In a fight some agent always has an action left, so the team must be asked first."""
        state = self.state
        if not state.round or any(agent.acted or occupied(agent) for agent in state.team):
            return False
        offers = list(team_offers(state, self.sitting))
        if move := dream_move(self.policy, view(state, self.sitting), offers):
            self._answer(HOST, offers, move)
        return bool(move)

    def _an_agent_moves(self) -> bool:
        state = self.state
        shown, dying = view(state, self.sitting), fallen(state, self.sitting)
        for agent, seen in zip(state.agents, shown.agents, strict=True):
            if not agent.in_dream:
                continue
            # A patch or a rescue is the only thing that a policy does without being waited on.
            if occupied(agent) or agent.busy or agent.uses or state.round or dying:
                offers = agent_offers(state, self.sitting, agent)
                if move := agent_move(self.policy, shown, seen, offers):
                    self._answer(agent.seat, offers, move)
                    return True
        return False

    def _answer(self, seat: str, offers: Sequence[Offer], move: Move) -> None:
        offer = next(offer for offer in offers if offer.id == move.offer)
        if offer.kind == "answer_call" and len(offer.data.get("approaches", ())) == len(MANNERS):
            self._manners[move.values["manner"]] += 1
        self._apply(
            seat, Command(offer.kind, offer.subject, read_values(offer.fields, move.values))
        )

    def _apply(self, seat: str, command: Command) -> None:
        play = played(self.state, self.sitting, seat, command, self.dice)
        self.state = play.state
        self._moves += 1
        instant = self.sitting.options["arrest"] == "instant"
        for event in play.events:
            self._rounds += isinstance(event, e.RoundBegan)
            self._rests += isinstance(event, e.RestCalled)
            if isinstance(event, e.CrisisBegan) or (
                instant and isinstance(event, e.AgentOut) and event.cause == "arrest"
            ):
                self._crises[event.agent] += 1

    def _run(self, finished: bool, ending: str) -> Run:
        agents = map(self.state.agent, self._crises)
        fortunes = tuple(Fortune(a.file.playbook, self._crises[a.id], a.status) for a in agents)
        tallies = self._rounds, self._rests, self._moves
        return Run(finished, ending, *tallies, fortunes, dict(self._manners))


def reseated(state: State) -> State:
    """The game with each agent in a seat of their own, and nobody's standing orders."""
    agents = tuple(replace(agent, seat=f"s{n}") for n, agent in enumerate(state.agents))
    return replace(state, agents=agents, standing_orders={}, requests=(), attempt=None)
