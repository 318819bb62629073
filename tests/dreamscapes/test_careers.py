"""Agents from one mission to the next: the reserve, advances, and their files."""

import json

import msgspec
import pytest

from dreamtable.core.refusal import Refusal
from tests.support.dreamscapes import GM as HOST
from tests.support.dreamscapes import Session
from tests.support.no_gm import alone, erased, race

OLD_FILE = {
    "format": "dreamtable-agent",
    "version": 1,
    "name": "Olive Lam",
    "class": "support",
    "age": 30,
    "resting": 60,
    "intelligence": 11,
    "willpower": 14,
    "charisma": 8,
    "ability": None,
    "advances": ["offcuts"],
    "missions": 1,
}


def brought(saved):
    game = Session(gm="none")
    game.do(HOST, "import_agent", file=saved)
    return game


def saved(game):
    return msgspec.json.encode(game.agent(HOST).file).decode()


def with_a_veteran_in_reserve():
    game = alone()
    game.do(HOST, "abandon")
    game.do(HOST, "take_advance", advance="scar-tissue")
    game.do(HOST, "next_mission", mission="losing-its-identity")
    game.do(HOST, "eject")
    game.recruit("Bo", seat=HOST)
    game.do(HOST, "abandon")
    assert game.offer(HOST, "send_agent").data["going"] == "a2"
    game.do(HOST, "next_mission", mission="losing-its-identity")
    assert [agent.name for agent in game.view.agents] == ["Bo"]
    return game


def test_a_veteran_who_stayed_behind_can_go_on_a_later_mission():
    game = with_a_veteran_in_reserve()
    game.do(HOST, "abandon")
    game.do(HOST, "send_agent", agent="a1")
    game.do(HOST, "next_mission")
    (ana,) = game.view.agents
    assert (ana.name, ana.hp, ana.file.missions, ana.status) == ("Ana", 20, 2, "active")
    assert [agent.name for agent in game.state.reserve] == ["Bo"]


def test_the_reserve_can_be_sent_in_when_an_agent_is_out():
    game = with_a_veteran_in_reserve()
    assert "send_agent" not in game.kinds(HOST)
    game.do(HOST, "eject")
    game.do(HOST, "send_agent", agent="a1")
    assert [agent.name for agent in game.state.team] == ["Ana"]


def test_the_host_is_told_who_is_choosing_and_the_advance_keeps():
    game = alone("security", "logistics")
    game.do(HOST, "abandon")
    game.do(HOST, "take_advance", advance="range-time")
    begin = game.offer(HOST, "next_mission")
    assert game.table.views.waiting_on == ("s2",)
    assert ("Agent 2 has an advance" in str(begin.hint), begin.bright) == (True, False)
    game.do(HOST, "next_mission", mission="losing-its-identity")
    game.do("s2", "take_advance", advance="birthday")
    assert game.agent("s2").uses == 4


def test_an_agent_made_at_the_debrief_has_not_returned_from_anything():
    game = alone()
    game.do(HOST, "abandon")
    game.recruit("Bo")
    assert [agent.deployed for agent in game.view.agents] == [True, False]
    assert game.offer(HOST, "retire_agent").final


def test_gear_goes_in_the_file_and_can_still_be_erased():
    game = alone("logistics")
    game.do(HOST, "item", text="A bag of chips")
    elsewhere = brought(saved(game))
    elsewhere.do(HOST, "start")
    assert elsewhere.agent(HOST).items == ("A bag of chips",)
    assert erased(elsewhere).views.public.agents[0].file.gear == ("[erased]",)


def test_a_death_goes_in_the_file():
    game = alone()
    race(game, HOST, 173)
    game.do(HOST, "crisis_save", dice="1")
    with pytest.raises(Refusal, match="Ana died on a mission"):
        brought(saved(game))


def test_a_file_from_the_first_release_loads():
    agent = brought(json.dumps(OLD_FILE)).agent(HOST)
    assert (agent.name, agent.uses, agent.items) == ("Olive Lam", 4, ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(OLD_FILE)[:-20], "It has been cut short or damaged. Save the agent again."),
        (json.dumps(OLD_FILE | {"age": "old"}), "Its “age” must be a whole number."),
        (json.dumps(OLD_FILE | {"name": 7}), "Its “name” must be text."),
        (json.dumps(OLD_FILE | {"gear": "chips"}), "Its “gear” must be a list of texts."),
        (json.dumps({"format": "dreamtable-agent"}), "It has no “name”."),
        ("[1]", "It is not a saved agent. Choose a file made by “Save this agent”."),
    ],
)
def test_a_bad_file_is_refused_in_our_words(text, cause):
    with pytest.raises(Refusal) as refusal:
        brought(text)
    assert str(refusal.value) == f"That agent file cannot be used here. {cause}"


def test_an_item_can_be_given_away_or_left_behind():
    game = alone("logistics", "security")
    for item in "A ladder", "A goose":
        game.do(HOST, "item", text=item)
    game.do(HOST, "give_item", item="1", to="a2")
    assert [agent.file.gear for agent in game.view.agents] == [("A ladder",), ("A goose",)]
    assert "Ana gives “A goose” to Agent 2." in game.told()
    assert not any("goose" in str(line.text) for line in erased(game).journal.whole(HOST))
    game.do("s2", "drop_item")
    assert not {"give_item", "drop_item"} & game.kinds("s2")
