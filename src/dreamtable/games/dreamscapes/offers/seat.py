"""Everything that one seat may do, and whose move it is."""

from dreamtable.core.events import SeatId
from dreamtable.core.offers import Offer
from dreamtable.games.dreamscapes.model.notebook import BLANK
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.queries import leaders, living, owes, serving
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.offers import roster, sheet
from dreamtable.games.dreamscapes.offers.agents import agent_offers
from dreamtable.games.dreamscapes.offers.exploring import with_exploring
from dreamtable.games.dreamscapes.offers.gm import gm_offers
from dreamtable.games.dreamscapes.offers.team import team_offers


def offers(state: State, sitting: DreamSitting, seat: SeatId) -> list[Offer]:
    """Most pressing first. An agent's offers have subjects that start with its id."""
    gm, agents, playing = gm_of(sitting), serving(state, seat), state.playing
    open_now: list[Offer] = []
    for agent in agents:
        if playing:
            open_now += agent_offers(state, sitting, agent)
        if agent.file.missions:
            open_now += roster.advancing(state, sitting, agent)
        if not playing:
            open_now.append(roster.retiring(agent))
    if seat == gm:
        open_now += with_exploring(state, sitting, gm_offers(state, sitting))
    if seat == gm or not (agents and playing):
        open_now += roster.recruiting(state, sitting, seat)
    if playing:
        if gm is None and seat in leaders(sitting):
            open_now += team_offers(state, sitting)
    elif seat in _beginners(state, sitting):
        open_now.append(roster.beginning(state, sitting))
    if agents:
        open_now.append(roster.STANDING_ORDERS)
    if seat not in sitting.stand_ins:
        for agent in agents:
            open_now.append(sheet.packing(agent.id, agent.name))
        if seat != gm:
            open_now += sheet.noting(state.notebooks.get(seat, BLANK).written, "sheet")
    return open_now


def _beginners(state: State, sitting: DreamSitting) -> tuple[SeatId, ...]:
    """Who may begin a mission. With no GM, a campaign does not depend on its host."""
    hosted = gm_of(sitting) or (not state.played and sitting.host in sitting.people)
    return (sitting.host,) if hosted else leaders(sitting)


def waiting_on(state: State, sitting: DreamSitting) -> tuple[SeatId, ...]:
    """Players who owe something, or else whoever moves the story on. All of it is public."""
    gm = gm_of(sitting)
    if not state.playing:
        players = (seat for seat in sitting.seats if seat != gm and seat not in state.former_gms)
        unready = [seat for seat in players if not living(state, seat)]
        unready += [agent.seat for agent in roster.choosing(state, sitting)]
        return tuple(dict.fromkeys(unready)) or _beginners(state, sitting)
    return owing(state, sitting) or ((gm,) if gm else leaders(sitting))


def owing(state: State, sitting: DreamSitting) -> tuple[SeatId, ...]:
    """Who owes the mission a roll, a choice or a ruling."""
    seats = [agent.seat for agent in state.team if owes(state, agent)]
    if state.requests and (gm := gm_of(sitting)):
        seats.append(gm)
    return tuple(dict.fromkeys(seats))
