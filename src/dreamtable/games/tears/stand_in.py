"""How a stand-in plays Tears in Rain, from only what its seat is shown."""

from collections.abc import Sequence
from random import Random

from dreamtable.core.offers import Move, Offer
from dreamtable.games.tears import voice
from dreamtable.games.tears.candles import BEADS
from dreamtable.games.tears.pack import TearsPack
from dreamtable.games.tears.view import TearsPrivate, TearsView


def stand_in(
    pack: TearsPack, view: TearsView, private: TearsPrivate, offers: Sequence[Offer], dice: Random
) -> Move | None:
    """The move that play is waiting for, if it is this seat's."""
    due = next((offer for offer in offers if offer.group == "turn"), None)
    if due is None:
        return None
    match due.kind:
        case "frame_scene" if private.card:
            return _frame(pack, view, private.card, due, dice)
        case "answer":
            return Move(due.id, {"answer": _reply(pack, view, dice)})
        case "judge":
            effort = dice.choice(list(BEADS))
            return Move(due.id, {"effort": effort, "answer": _reply(pack, view, dice)})
    return Move(due.id)


def _frame(pack: TearsPack, view: TearsView, card: str, due: Offer, dice: Random) -> Move:
    trigger, phrase = (dice.choice(field.choices) for field in due.fields[:2])
    earlier = [scene.opening for scene in view.scenes if scene.opening]
    opening = voice.framing(
        pack, card, str(trigger.label), str(phrase.label), view.round - 1, earlier, dice
    )
    return Move(due.id, {"trigger": trigger.value, "key_phrase": phrase.value, "opening": opening})


def _reply(pack: TearsPack, view: TearsView, dice: Random) -> str:
    scene = view.scenes[-1]
    assert scene.trigger and scene.key_phrase
    return voice.reply(pack, scene.trigger, scene.key_phrase, view.round - 1, dice)
