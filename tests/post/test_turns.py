"""Whom the table waits on, by post and in a written scene of Tears in Rain."""

import pytest

from dreamtable import Refusal, Table


def waiting(table):
    return [seat.name for seat in table.to_move]


def tears(**options):
    table = Table("tears-in-rain", "Ana", "Bo", "Cy", options=options, seed=1)
    table.host.do("start")
    for seat in table.seats:
        seat.do("choose_apparition")
    return table, *table.seats


def mission(gm):
    table = Table("dreamscapes", "Gil", "Ana", "Bo", options={"play": "post", "gm": gm}, seed=1)
    for seat in table.seats[gm == "host" :]:
        recruiting = seat.due[0]
        seat.do(recruiting, **{recruiting.fields[0].name: recruiting.fields[0].choices[0]})
    table.host.do("start")
    return table, *table.seats


def test_aloud_a_written_opening_waits_for_its_answer():
    table, ana, bo, _ = tears()
    bo.do("frame_scene", opening="You left the gate open.")
    assert waiting(table) == ["Ana"] and bo.can("judge")
    assert [offer.kind for offer in ana.due] == ["answer"]
    answer = "I did. " * 500 + "I am sorry."
    ana.do("answer", answer=answer)
    assert waiting(table) == ["Bo"] and not ana.can("answer")
    assert bo.view["scenes"][-1]["answer"] == bo.journal[-1].text == answer


def test_aloud_a_spoken_scene_waits_for_its_verdict_and_nothing_of_post_shows():
    table, ana, bo, _ = tears()
    bo.do("frame_scene")
    ana.say("Hello")
    assert waiting(table) == ["Bo"] and ana.can("answer") and not ana.due
    assert not (bo.can("over") or ana.can("mend"))
    assert ana.journal[-1].kind == "chat" and not any(line.at for line in ana.journal)


def test_a_scene_goes_back_and_forth_until_it_is_judged():
    table, ana, bo, cy = tears(play="post")
    bo.do("frame_scene", opening="You left the gate open.")
    ana.say("Did I?")
    assert waiting(table) == ["Ana"] and not (bo.can("over") or cy.can("over"))
    line = cy.journal[-1]
    assert (line.kind, line.name, line.character) == ("character", "Ana", "The crewmember")
    sent = ana.offer("over")
    ana.do(sent, text="I did.")
    assert waiting(table) == ["Bo"]
    bo.do("over")
    assert waiting(table) == ["Ana"]
    with pytest.raises(Refusal, match="not on offer"):
        ana.do(sent)
    bo.do("judge", effort="positive")
    assert waiting(table) == ["Cy"] and not cy.can("over")
    cy.do("frame_scene")
    assert waiting(table) == ["Cy"]


def test_a_gm_has_the_turn_back_once_everyone_has_answered():
    table, gil, ana, bo = mission("host")
    gil.do("over", text="What do you do?")
    assert waiting(table) == ["Ana", "Bo"] and gil.journal[-2].kind == "story"
    ana.do("over", text="I listen.")
    assert waiting(table) == ["Bo"]
    assert gil.journal[-2].character == ana.view["agents"][0]["name"]
    bo.do("over", text="Ana?", to=ana.id)
    assert waiting(table) == ["Ana"]
    ana.do("over")
    assert waiting(table) == ["Gil"]
    gil.do("over", to=bo.id)
    gil.do("over", to=ana.id)
    assert waiting(table) == ["Ana"]
    gil.do("move_to", place=gil.offer("move_to").fields[0].choices[0])
    assert waiting(table) == ["Gil"]


def test_whoever_owes_a_roll_is_waited_on_whoever_is_writing():
    table, gil, ana, bo = mission("host")
    gil.do("over", to=bo.id)
    gil.do("call_rest")
    assert waiting(table) == ["Ana", "Bo"]
    ana.do("over", text="Is it safe?")
    assert waiting(table) == ["Ana", "Bo", "Gil"]
    gil.do("over", text="No.", to=ana.id)
    assert waiting(table) == ["Ana", "Bo"]


def test_with_no_gm_the_turn_goes_round():
    table, gil, ana, bo = mission("none")
    gil.do("over", text="Left or right?")
    ana.do("over", text="Left.")
    assert waiting(table) == ["Bo"]
    bo.do("over", text="Right.")
    assert waiting(table) == ["Gil", "Ana"]


def test_a_stand_in_that_takes_a_seat_is_not_left_holding_the_turn():
    table, gil, _, bo = mission("host")
    gil.do("over", to=bo.id)
    gil.do("hand_over_seat", seat=bo.id, to="stand_in")
    assert waiting(table) == ["Gil"]


def test_only_a_person_s_own_named_move_has_a_time():
    _, ana, bo, _ = tears(play="post")
    told = len(ana.journal)
    ana.do("pause")
    ana.do("set_boundary", kind="line", text="spiders")
    ana.do("remove_entry", entry=ana.offer("remove_entry").fields[0].choices[-1])
    bo.do("resume")
    assert [line.at for line in bo.journal[told:]] == [0] * 4
    bo.say("Here.")
    assert ana.journal[-1].at > 1_700_000_000


def test_a_turn_handed_over_before_a_fight_does_not_come_back_after_it():
    table, gil, _, _ = mission("host")
    gil.do("over")
    gil.do("move_to", place=gil.offer("move_to").fields[0].choices[0])
    gil.do("over")
    gil.do("bring_foes")
    gil.do("start_fight")
    gil.do("end_fight", how="fled")
    assert waiting(table) == ["Gil"]
