"""The abilities that an agent chooses to use. The always-on ones live where they apply."""

from dreamtable.core.offers import Command
from dreamtable.core.text import Words
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Check
from dreamtable.games.dreamscapes.model.heart import lowered
from dreamtable.games.dreamscapes.model.state import Request
from dreamtable.games.dreamscapes.rules import body, fights, missions, no_gm, rolls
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
    elif play.has_gm or ability.effect in SPENDS_A_USE:
        request = f"r{play.state.counts.requests + 1}"
        play.add(e.Requested(request, agent.id, id, command.words("text")))
        if not play.has_gm:
            _reply(play, play.state.requests[-1], True, Words(""))
            if ability.effect == "answer":
                missions.reveal_truth(
                    play, list(play.mission.secrets)[int(command.text("question"))]
                )
    else:
        no_gm.scout(play, ability.effect)


def _reply(play: Play, request: Request, granted: bool, text: Words) -> None:
    """Control answers, in her stock words if the GM has none. A refused call is not spent."""
    agent, control = play.state.agent(request.agent), play.pack.control
    effect = agent.stats.abilities[request.ability]
    stock = {"item": control.items, "answer": control.answers, "exit": control.exits}
    if not text and effect in stock:
        text = Words(play.dice.choice(stock[effect] if granted else control.refusals))
    uses = agent.uses + (not granted and effect in SPENDS_A_USE)
    play.add(e.Answered(request.id, agent.id, granted, uses, text, granted and effect == "item"))
    if granted and effect == "exit":
        play.add(e.Marked(f"exit:{play.progress.place}"))


def _answer_request(play: Play, command: Command) -> None:
    request = next(request for request in play.state.requests if request.id == command.subject)
    _reply(play, request, command.flag("granted"), command.words("text"))


HANDLERS: dict[str, Handler] = {"ability": _use, "answer_request": _answer_request}
