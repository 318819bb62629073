"""What holds of every seat, local or hosted."""

import json
from random import Random

import pytest

from dreamtable import Refusal

TEARS = "tears-in-rain"


def refusal_of(act, *arguments, **values):
    with pytest.raises(Refusal) as caught:
        act(*arguments, **values)
    return caught.value


def test_three_play_tears_to_slumber(seat_people):
    seats = seat_people(TEARS, "Ana", "Bo", "Cy")
    while seats[0].stage != "ended":
        for seat in seats:
            for offer in seat.due[:1]:
                seat.do(offer, **({"effort": "positive"} if offer.kind == "judge" else {}))
    view = seats[2].view
    assert (view["ending"], view["beads_spent"], view["candles_lit"]) == ("slumber", 9, 2)


def test_a_bot_that_follows_plays_dreamscapes_to_a_debrief(seat_people):
    (ana,) = seat_people("dreamscapes", "Ana", options={"gm": "none"})
    ana.do("roll_up_agent", class_="security")
    pick, heard = Random(1).choice, []
    for look in ana.follow(after=0, timeout=20):
        heard += look.lines
        assert look.describe()
        if look.stage == "ended":
            break
        offer = look.due[0]
        ana.do(offer, **{each.name: pick(each.choices) for each in offer.fields if each.required})
    assert ana.view["ending"]
    assert heard == ana.journal


def test_views_and_lines_are_plain_json(seat_people):
    gm, _ = seat_people("dreamscapes", "Ana", "Bo")
    gm.do("roll_up_agent")
    gm.do("start")
    for value in (gm.view, [line.data for line in gm.journal]):
        assert json.loads(json.dumps(value)) == value


def test_an_offer_that_was_kept_too_long_is_refused(seat_people):
    (ana,) = seat_people(TEARS, "Ana")
    ana.do("add_stand_in")
    ana.do("start")
    judge = ana.offer("judge")
    ana.do(judge, effort="positive")
    assert refusal_of(ana.do, judge, effort="positive").code == "stale_offer"
    assert ana.view["beads_spent"] == 1


def test_a_refusal_says_what_could_be_done_instead(seat_people):
    gm, bo = seat_people("dreamscapes", "Ana", "Bo")
    assert "roll_up_agent" in refusal_of(bo.do, "start").message
    gm.do("roll_up_agent")
    gm.do("roll_up_agent")
    assert "retire_agent:a2" in refusal_of(gm.do, "retire_agent").message
    gm.do("retire_agent:a2")
    assert [agent["id"] for agent in gm.view["agents"]] == ["a1"]
    bo.do("pause")
    assert refusal_of(gm.do, "start").code == "paused"


def test_the_journal_is_whole_however_long_and_holds_no_one_elses_whispers(seat_people):
    ana, bo, cy = seat_people(TEARS, "Ana", "Bo", "Cy")
    ana.do("whisper", to=bo.id, text="psst")
    say, said = ana.offer("say"), [str(number) for number in range(230)]
    for text in said:
        ana.do(say, text=text)
    assert [line.text for line in cy.journal][3:] == said
    assert [line.text for line in bo.look(after=3).lines] == ["psst", *said]
    assert [line.text for line in bo.look().lines] == said[-100:]
    assert bo.look(after=bo.look().cursor).lines == []


def test_erased_words_are_gone_from_views_journals_and_exports(seat_people):
    ana, bo = seat_people(TEARS, "Ana", "Bo")
    ana.do("start")
    bo.do("note_fact", text="a regretted thing")
    ana.say("a kept thing")
    assert "regretted" in str(ana.view)
    bo.do("erase_words")
    everything = f"{ana.view} {ana.journal} {ana.offers} {ana.export('json')}"
    assert "regretted" not in everything
    assert "a kept thing" in everything


def test_a_seat_that_has_left_can_do_nothing(seat_people):
    _, bo = seat_people(TEARS, "Ana", "Bo")
    say = bo.offer("say")
    bo.do("leave")
    assert refusal_of(bo.look).code == refusal_of(bo.do, say, text="boo").code == "bad_token"


def test_options_and_pack_files_reach_the_table(seat_people, tmp_path):
    pack = tmp_path / "mine.toml"
    pack.write_text('game = "tears-in-rain"\npremise = "A lighthouse."\n')
    (ana,) = seat_people(TEARS, "Ana", options={"candles": [6, 12, 18]}, pack=pack)
    assert ana.describe() == "A lighthouse."
    assert "6, 12 and 18" in str(ana.rules())


@pytest.mark.parametrize(("format", "start"), [("pdf", b"%PDF"), ("html", b"<!"), ("json", b"{")])
def test_exports(seat_people, format, start):
    (ana,) = seat_people(TEARS, "Ana")
    assert ana.export(format).startswith(start)


def test_an_unknown_export_format_is_refused(seat_people):
    (ana,) = seat_people(TEARS, "Ana")
    assert "docx" in refusal_of(ana.export, "docx").message


def test_a_public_export_holds_no_secret(seat_people):
    ana, bo, _ = seat_people(TEARS, "Ana", "Bo", "Cy")
    ana.say("for everyone")
    ana.do("whisper", to=bo.id, text="for Bo alone")
    assert b"for Bo alone" in ana.export("json")
    shared = ana.export("json", public=True)
    assert b"for everyone" in shared
    assert b"for Bo alone" not in shared
