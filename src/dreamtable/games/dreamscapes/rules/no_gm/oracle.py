"""The dream's yes or no."""

from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.variant import LIKELIHOODS, oracle_answer
from dreamtable.games.dreamscapes.rules.play import Handler, Play


def _ask_oracle(play: Play, command: Command) -> None:
    face = play.throw("d20").total
    lines = getattr(play.pack.oracle, oracle_answer(face, LIKELIHOODS[command.text("odds")]))
    play.add(e.OracleAsked(play.seat, command.words("question"), face, play.dice.choice(lines)))


HANDLERS: dict[str, Handler] = {"ask_oracle": _ask_oracle}
