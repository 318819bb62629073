"""A GM who only ever presses the bright button runs a good mission."""

from random import Random

import pytest

from dreamtable.games.dreamscapes.model.options import GENERATED
from dreamtable.games.dreamscapes.policies.policy import CAUTIOUS
from dreamtable.games.dreamscapes.policies.seat import seat_move
from tests.support.dreamscapes import GM, PACK, Session, mission_with


def follow_the_prompts(mission, seed, size, policy=CAUTIOUS):
    """The game once it has ended, and each prompt that was followed, after its place."""
    game, dice, followed = Session(seed), Random(seed), []
    seats = [game.sit(f"Player {n}") for n in range(size)]
    for seat in seats:
        game.do(seat, "roll_up_agent")
    game.do(GM, "start", mission=mission)
    while not game.view.ending:
        assert len(followed) < 300
        if any(play_agent(game, seat, policy, dice) for seat in seats):
            continue
        prompt = game.private(GM).screen.prompt
        assert prompt.offer, f"Nobody can move: {prompt.text}"
        followed.append((game.view.mission.place, prompt.offer))
        answers = {"fate": "spared", "ending": "spared", "granted": False}
        asked = {prompt.ask: answers[prompt.ask]} if prompt.ask else {}
        game.do(GM, prompt.offer, **prompt.values, **asked)
    return game, followed


def play_agent(game, seat, policy, dice):
    move = seat_move(policy, game.view, game.private(seat), game.offers(seat), dice)
    if move:
        game.send(seat, move.offer, **move.values)
    return move


@pytest.mark.parametrize("mission", [*PACK.missions, GENERATED])
def test_the_bright_button_reads_everything_out_rests_and_brings_the_team_home(mission):
    agents, rests = [], 0
    for seed, size in enumerate([1, 2, 3, 4, 4, 6]):
        game, followed = follow_the_prompts(mission, seed, size)
        assert game.view.ending == "spared"
        assert followed[0][1] == "read_out:orders"
        visited = [spot.id for spot in game.view.mission.places if spot.visited]
        read = [place for place, offer in followed if offer == "read_out:place"]
        assert sorted(read) == sorted(visited)
        rests += sum(offer == "call_rest" for _, offer in followed)
        agents += game.view.agents
    assert rests
    assert sum(agent.status == "arrest" for agent in agents) <= len(agents) / 10


@pytest.mark.parametrize(
    ("room", "foe_hp", "advice"), [(25, 20, "foes_act"), (5, 2, "foes_act"), (5, 20, "end_fight")]
)
def test_foes_are_let_off_only_when_the_team_is_spent_and_not_about_to_win(room, foe_hp, advice):
    game, seat = mission_with("security")
    game.do(GM, "invent_foe", name="Usher", hp=foe_hp, hostile=True)
    game.do(GM, "start_fight")
    game.set(seat, heart_rate=game.agent(seat).stats.bands.maximum - room)
    game.do(seat, "hold_back")
    assert game.private(GM).screen.prompt.offer == advice
