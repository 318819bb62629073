"""Opening a way that needs a class, and going deeper. Both are the same with a GM or without."""

from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.dreams.deck import Deck
from dreamtable.games.dreamscapes.dreams.depths import roll_level
from dreamtable.games.dreamscapes.model import depths, heart
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Check
from dreamtable.games.dreamscapes.model.ways import opener, shut_ways
from dreamtable.games.dreamscapes.rules import body, fights, missions, rolls
from dreamtable.games.dreamscapes.rules.play import Handler, Play
from dreamtable.games.dreamscapes.schema.depths import Gift


def _open_way(play: Play, command: Command) -> None:
    there, way = shut_ways(play.pack, play.mission, play.progress.place)[int(command.subject)]
    agent = opener(play.state, way)
    assert agent
    play.add(e.WayOpened(there, agent.id, way.text))


def _go_deeper(play: Play, command: Command) -> None:
    """Within a mission, each descent takes up where the last left off."""
    state, tables = play.state, play.pack.tables
    depth, mouth = state.dive.depth + 1, state.dive.mouth or play.progress.place
    deck = Deck(play.pack, play.dice, play.sitting.ruled_out, state.met)
    strangeness = depths.strangeness(depth, (agent.heart_rate for agent in state.team))
    names = {"dreamer": tables.phrases.somebody, "target": play.progress.target}
    place, find = roll_level(deck, depth, strangeness, names, depths.idle_gifts(state))
    id = f"deep-{depth}"
    while id in play.mission.places:
        id += "x"
    if play.has_gm:
        fights.leave_behind(play)
    play.add(e.Descended(depth, mouth, id, place, find, tuple(deck.drawn)))
    missions.enter(play, id)


def _take_find(play: Play, command: Command) -> None:
    find = play.state.dive.find
    assert find
    play.add(e.FindTaken(find, command.text("agent") if find.gives == "item" else ""))
    _give(play, find.gives)
    if play.state.dive.depth <= depths.SHALLOWS:
        for agent in play.state.team:
            body.calm(play, agent, depths.RELIEF)


def _give(play: Play, gift: Gift) -> None:
    for agent in play.state.team:
        rested = heart.after_half_rest(agent.stats.bands, agent.heart_rate)
        if gift == "calm" and rested < agent.heart_rate:
            body.relieve(play, agent, "calm", rested)
        elif gift == "mend" and agent.hp < agent.stats.max_hp:
            body.change_hp(play, agent, agent.stats.max_hp)
        elif gift == "uses" and agent.uses < agent.stats.uses:
            play.add(e.UsesRestored(agent.id, agent.stats.uses))
    unknown = [id for id in play.mission.secrets if f"truth:{id}" not in play.state.marks]
    if gift == "truth" and unknown:
        missions.reveal_truth(play, unknown[0])
    elif gift == "time" and play.progress.clock:
        missions.set_clock(play, max(0, play.progress.clock - depths.TICKS_FOUND))


def _come_back(play: Play, command: Command) -> None:
    dive, climbing = play.state.dive, command.text("by") == "climb"
    play.add(e.Surfaced("climb" if climbing else "haul"))
    missions.enter(play, dive.mouth)
    if climbing:
        for _ in range(depths.ticks_to_climb(dive.depth)):
            if play.state.playing:
                missions.tick(play)
    else:
        for agent in play.state.team:
            rolls.roll(play, agent.id, Check("free", dice=depths.haul_dice(dive.depth)))


HANDLERS: dict[str, Handler] = {
    "open_way": _open_way,
    "go_deeper": _go_deeper,
    "take_find": _take_find,
    "come_back": _come_back,
}
