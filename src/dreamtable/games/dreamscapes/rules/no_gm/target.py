"""Questioning the target. A GM has the same answers to give."""

from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.dream_moves import tally
from dreamtable.games.dreamscapes.model.target import FREE_QUESTIONS, questions_of, third_way
from dreamtable.games.dreamscapes.rules import boons, missions
from dreamtable.games.dreamscapes.rules.no_gm.clues import add_up
from dreamtable.games.dreamscapes.rules.play import Handler, Play


def _ask(play: Play, command: Command) -> None:
    n = int(command.text("question"))
    question, was_open = questions_of(play.mission)[n], third_way(play.state)
    if play.mission.target.questions:
        play.add(e.TargetAnswered(n, question.ask, question.answer))
        if question.about:
            boons.count(play, f"admitted:{question.about}")
            add_up(play, question.about)
    elif question.about:
        play.add(e.Marked(f"asked:{n}"))
        play.add(e.Remarked("confronted"))
        missions.reveal_truth(play, question.about)
    if not was_open and (way := third_way(play.state)):
        play.add(e.ThirdWaySeen(way.label, way.text))
    if tally(play.state.marks, "asked") > FREE_QUESTIONS and play.progress.clock_length:
        missions.tick(play)


HANDLERS: dict[str, Handler] = {"ask_target": _ask}
