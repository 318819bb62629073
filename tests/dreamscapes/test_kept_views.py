"""Views that are carried over, foreseen or remembered are the ones that would be built afresh."""

from random import Random

import pytest
from msgspec import json

from dreamtable import locale
from dreamtable.core.memo import forget_all
from dreamtable.games.dreamscapes.game import GAME
from dreamtable.protocol.messages import encoder_for
from dreamtable.table.seat_views import SeatViews
from tests.support.dreamscapes import GM, PACK, Session, mission_with, monkey_moves


class Hurried(Session):
    """As a busy server does, it often works out some seats' views before a move is adopted."""

    def adopt(self, advance):
        if self.dice.random() < 0.5 and (views := self.table.foresee(advance)):
            for seat in advance.membership.sitting.seats[::2]:
                views.of(seat)
        super().adopt(advance)


def shown(views):
    """In Spanish, so that a pack's prose must also have kept its translation."""
    seats = views.position.membership.members
    everything = {seat: [views.view(seat), views.of(seat).offers] for seat in seats}
    return json.decode(encoder_for(locale.load("es"))(everything))


def afresh(position):
    forget_all()
    return shown(SeatViews(GAME, position, None))


def upset(game, dice):
    if dice.random() < 0.1 and game.table.views.of(GM).undo and game.table.views.table.gm:
        game.do(GM, "undo")
    elif dice.random() < 0.03:
        game.do(GM, "pause")
        yield game.table.views
        game.do(GM, "resume")
    yield game.table.views


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_played(seed):
    game, dice, seen = Hurried(seed, gm="none" if seed == 0 else "host"), Random(seed), []
    for playbook in PACK.classes:
        game.do(game.sit(playbook), "roll_up_agent", **{"class": playbook})
    game.do(GM, "start")
    for _ in monkey_moves(game, seed, 250):
        seen += [(views.position, shown(views)) for views in upset(game, dice)]
    for position, kept in seen:
        assert kept == afresh(position)


def test_a_roll_leaves_others_untouched_unless_it_gives_them_someone_to_calm():
    game, ana, bo, medic = mission_with("security", "security", "support")
    untouched = []
    for _ in range(2):
        shown(before := game.table.views)
        game.dice.faces = [2]
        game.do(ana, "roll_attribute", attribute="willpower")
        sitting = game.table.membership.sitting
        untouched.append(GAME.untouched(before.position.play, game.state, sitting))
        assert shown(game.table.views) == afresh(game.table.position)
    assert untouched == [{bo}, {bo, medic}]
