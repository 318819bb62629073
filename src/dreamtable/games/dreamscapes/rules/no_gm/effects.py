"""What a law, an oddity or a resident's favour can do."""

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.dream_moves import (
    CALMED_BY,
    MENDED_BY,
    of_use,
)
from dreamtable.games.dreamscapes.model.foe_rules import rule_of
from dreamtable.games.dreamscapes.rules import body, boons, missions
from dreamtable.games.dreamscapes.rules.no_gm import scouting
from dreamtable.games.dreamscapes.rules.no_gm.clues import pass_on_a_clue
from dreamtable.games.dreamscapes.rules.play import Play
from dreamtable.games.dreamscapes.schema.moves import Effect


def bring_about(play: Play, effect: Effect) -> None:
    """Do it, if there is anything for it to do."""
    state = play.state
    match effect:
        case "pass" if state.hostiles:
            play.add(e.FoesLeft(tuple(foe.id for foe in state.hostiles), "passed"))
        case "calm":
            for agent in state.team:
                body.calm(play, agent, CALMED_BY)
        case "mend":
            for agent in state.team:
                if 0 < agent.hp < agent.stats.max_hp:
                    body.change_hp(play, agent, MENDED_BY)
        case "time" if play.progress.clock:
            play.add(e.Remarked("time_back"))
            missions.set_clock(play, play.progress.clock - 1)
        case "clue":
            pass_on_a_clue(play)
        case "scout" if of_use(state, effect):
            scouting.look_ahead(play)
        case "ward" | "insight":
            boons.count(play, effect)
            play.add(e.Remarked(effect))


def grant_favour(play: Play, resident: str) -> None:
    """A resident who has been won over does what their rule says, if it is of any use."""
    rule = rule_of(play.state, play.pack, resident)
    if rule and rule.kind == "gives" and rule.effect and of_use(play.state, rule.effect):
        name = play.state.foe(resident).name
        play.add(e.Marked(f"favour:{resident}"))
        play.add(e.Remarked("foe_rule", {"foe": name, "rule": rule.name}))
        bring_about(play, rule.effect)
