"""Views name what they show, and a GM's secrets stay with whoever had them."""

import msgspec

from dreamtable.games.dreamscapes.game import GAME
from dreamtable.games.dreamscapes.model import state
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.view import DreamscapesPrivate, DreamscapesView
from tests.support.dreamscapes import GM, PACK, mission_with


def structs_in(kind):
    if isinstance(kind, msgspec.inspect.StructType):
        yield kind.cls
        parts = [field.type for field in kind.fields]
    else:
        parts = [getattr(kind, name, None) for name in ("type", "item_type", "value_type")]
        parts += getattr(kind, "types", ())
    for part in filter(None, parts):
        yield from structs_in(part)


def test_no_struct_of_the_state_is_published_whole():
    roots = msgspec.inspect.multi_type_info([DreamscapesView, DreamscapesPrivate])
    shown = {struct for root in roots for struct in structs_in(root)}
    assert "AgentView" in {struct.__name__ for struct in shown}
    assert [s for s in shown if s is Agent or s.__module__ == state.__name__] == []


def test_notes_stay_with_their_writer():
    game, ana = mission_with("security")
    game.do(GM, "note", text="Ana is the mole")
    sitting = msgspec.structs.replace(game.table.membership.sitting, host=ana)
    assert GAME.private(game.state, sitting, ana).screen.notes == ()


def test_only_briefings_to_the_whole_table_pass_with_a_seats_agent():
    game, ana, _ = mission_with("security", "support")
    private, public, *_ = PACK.briefings
    game.do(GM, "release_briefing", briefing=private, to=ana)
    game.do(GM, "release_briefing", briefing=public)
    (handed_over,) = GAME.substitute(game.state, game.table.membership.sitting, ana, "s9")
    briefed = GAME.evolve(game.state, handed_over).briefed
    assert (briefed["s9"], briefed[ana]) == ((public,), (private, public))
