"""The abilities that an agent chooses to use. The always-on ones live where they apply."""

from dreamtable.core.message import msg
from dreamtable.core.offers import Command
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import Words
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Check
from dreamtable.games.dreamscapes.model.heart import lowered
from dreamtable.games.dreamscapes.model.state import Request
from dreamtable.games.dreamscapes.model.variant import OUT_OF_THE_DREAM
from dreamtable.games.dreamscapes.rules import body, fights, missions, rolls
from dreamtable.games.dreamscapes.rules.no_gm import scouting, travel
from dreamtable.games.dreamscapes.rules.play import Handler, Play
from dreamtable.games.dreamscapes.schema.agents import SPENDS_A_USE


def _use(play: Play, command: Command) -> None:
    agent, id = play.actor(command), command.subject.partition(":")[2]
    ability = play.pack.classes[agent.file.playbook].abilities[id]
    target, _, condition = command.text("target").partition(":")
    fights.spend_action(play, agent.id, target if ability.effect == "strike" else "")
    play.add(e.AbilityUsed(agent.id, id, agent.uses - (ability.effect in SPENDS_A_USE), target))
    if ability.effect in ("strike", "heal") and ability.dice:
        if ability.effect == "strike":
            play.add(e.Told(play.dice.choice(play.pack.control.strikes), "control"))
        check = Check("ability", id, dice=ability.dice, target=target)
        rolls.roll(play, agent.id, check, command.text("dice"))
    elif ability.effect == "calm":
        ally = play.state.agent(target)
        body.relieve(play, ally, "calm", lowered(ally.stats.bands, ally.heart_rate, ability.amount))
    elif ability.effect == "cure":
        play.add(e.ConditionSet(target, condition, False))
    elif play.has_gm:
        _request(play, agent.id, id, command)
    elif ability.effect == "walk_through_walls":
        scouting.walk_through_walls(play)
    elif ability.effect == "wiretap":
        scouting.wiretap(play)
    else:
        _reply(play, _request(play, agent.id, id, command), True, Words(""))
        _deliver(play, ability.effect, command)


def _request(play: Play, agent: str, ability: str, command: Command) -> Request:
    id = f"r{play.state.counts.requests + 1}"
    play.add(e.Requested(id, agent, ability, command.words("text")))
    return play.state.requests[-1]


def _reply(play: Play, request: Request, granted: bool, text: Words) -> None:
    """Control answers, in her stock words if the GM has none. A refused call is not spent."""
    agent, control = play.state.agent(request.agent), play.pack.control
    effect = agent.stats.abilities[request.ability]
    lines = {"item": control.items, "answer": control.answers, "exit": control.exits}
    stock = ""
    if not text and effect in lines:
        stock = play.dice.choice(lines[effect] if granted else control.refusals)
    uses, item = agent.uses + (not granted and effect in SPENDS_A_USE), granted and effect == "item"
    play.add(e.Answered(request.id, agent.id, granted, uses, text, item, stock))


def _deliver(play: Play, effect: str, command: Command) -> None:
    """With no GM, Control makes good her word herself."""
    if effect == "answer":
        missions.reveal_truth(play, list(play.mission.secrets)[int(command.text("question"))])
    elif effect == "exit" and command.text("place") == OUT_OF_THE_DREAM:
        _open_exit(play)
    elif effect == "exit":
        travel.slip_away(play, command.text("place"))


def _open_exit(play: Play) -> None:
    play.add(e.Marked(f"exit:{play.progress.place}"))


def _answer_request(play: Play, command: Command) -> None:
    request = next(request for request in play.state.requests if request.id == command.subject)
    effect = play.state.agent(request.agent).stats.abilities[request.ability]
    granted, text = command.flag("granted"), command.words("text")
    if granted and effect == "answer" and not text:
        raise Refusal("bad_value", msg("They have asked for a true answer. Write it, or refuse."))
    _reply(play, request, granted, text)
    if granted and effect == "exit":
        _open_exit(play)


HANDLERS: dict[str, Handler] = {"ability": _use, "answer_request": _answer_request}
