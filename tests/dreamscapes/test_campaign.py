"""The campaign's page, the GM's plan, and what players keep on their sheets."""

import json

import pytest
from msgspec.structs import replace

from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.model.options import GENERATED
from dreamtable.games.dreamscapes.model.plan import MOST_PLANNED, PREVIEW
from dreamtable.games.dreamscapes.view.campaign import campaign
from dreamtable.protocol.messages import encode
from tests.dreamscapes.test_history import kill
from tests.support.dreamscapes import GM, PACK, Session, mission_with

FIRST = PACK.missions["losing-its-identity"]


def page(game, seat):
    return campaign(game.state, game.table.membership.sitting, seat)


def recap(game, seat):
    return "\n".join(str(line.text) for line in page(game, seat).previously)


def test_a_new_dream_is_read_and_rerolled_before_anyone_sees_it():
    game = Session()
    ana = game.recruit("Ana")
    before = game.shown(ana), game.shown("")
    game.do(GM, "start", mission=PREVIEW)
    (first,) = page(game, GM).plan
    game.do(GM, "note_plan", entry="1", text="Bring biscuits")
    game.do(GM, "plan_mission", mission=GENERATED, replacing="1")
    (second,) = page(game, GM).plan
    assert second.mission != first.mission and second.note == "Bring biscuits"
    assert (game.shown(ana), game.shown("")) == before
    assert page(game, ana).plan is page(game, "").plan is None
    game.do(GM, "start")
    assert game.state.mission.places == second.mission.places
    assert page(game, GM).plan == ()
    game.do(GM, "undo")
    assert page(game, GM).plan == (second,)


def test_the_plan_is_played_in_its_order():
    game = Session()
    game.recruit("Ana")
    for mission in ("mr-gravy", "losing-its-identity", GENERATED):
        game.do(GM, "plan_mission", mission=mission)
    sooner = game.offer(GM, "bring_forward").id
    game.send(GM, sooner, entry="3")
    with pytest.raises(Refusal, match="moment has passed"):
        game.send(GM, sooner, entry="3")
    game.do(GM, "drop_plan", entry="1")
    titles = [entry.mission.title for entry in page(game, GM).plan]
    for kind in ("start", "next_mission"):
        game.do(GM, kind)
        game.do(GM, "end_mission", ending="deleted")
    assert [past.title for past in page(game, "").missions] == titles
    assert titles[1] == FIRST.title


def test_a_full_plan_takes_only_replacements():
    game = Session()
    for _ in range(MOST_PLANNED):
        game.do(GM, "plan_mission", mission="mr-gravy")
    assert PREVIEW not in game.choices(GM, "start", "mission")
    with pytest.raises(Refusal, match="is needed"):
        game.do(GM, "plan_mission", mission="mr-gravy")


def test_a_plan_follows_the_pack_and_the_topics():
    game = Session()
    for mission in ("losing-its-identity", "mr-gravy", GENERATED):
        game.do(GM, "plan_mission", mission=mission)
    edited = replace(page(game, GM).plan[2].mission, orders="Mended.")
    missions = {"losing-its-identity": FIRST, "mine": edited}
    game.adopt(game.table.change_pack(GM, replace(PACK, missions=missions), "other"))
    _, gone, dream = page(game, GM).plan
    assert "no longer in" in str(gone.obstacle)
    assert (dream.id, dream.mission.orders) == ("mine", "Mended.")
    game.do(GM, "rule_out", dementia=True)
    assert "ruled out" in str(page(game, GM).plan[0].obstacle)
    assert {"losing-its-identity", "mr-gravy"}.isdisjoint(game.choices(GM, "start", "mission"))


def test_each_reader_gets_what_they_know_and_no_more():
    game, ana, bo = mission_with("security", "support")
    (told, known), (_, unknown) = list(FIRST.secrets.items())[:2]
    private = game.choices(GM, "release_briefing", "briefing")[0]
    game.do(GM, "reveal_truth", what=f"truth:{told}")
    game.do(GM, "release_briefing", briefing=private, to=ana)
    game.do(ana, "note", text="Bo is lying")
    kill(game, bo)
    assert FIRST.places[FIRST.start].name in recap(game, "")
    game.do(GM, "end_mission", ending="spared")
    title = PACK.briefings[private].title
    for seat in (GM, ana, bo, ""):
        whole, lines = encode(page(game, seat)).decode(), recap(game, seat)
        assert known.truth in lines and FIRST.epilogues.spared in lines
        assert "Agent 2 did not wake." in lines
        assert unknown.truth not in whole
        assert (title in lines) == ("Bo is lying" in whole) == (seat == ana)
        assert [each.id for each in page(game, seat).briefings] == [private] * (seat == ana)
    assert [(each.name, each.number) for each in page(game, "").fallen] == [("Agent 2", 1)]
    assert [each.name for each in page(game, "").team] == ["Agent 1"]


def test_past_missions_ride_in_no_view():
    game, ana = mission_with("security")
    sizes = []
    for _ in range(30):
        game.do(GM, "end_mission", ending="deleted")
        game.do(GM, "next_mission", mission="losing-its-identity")
        sizes.append(len(encode([game.table.views.view(ana), game.table.views.view(GM)])))
    assert len(page(game, ana).missions) == 30
    assert sizes[-1] - sizes[0] < 20


def test_notes_are_private_and_gear_travels_with_the_agent():
    game, ana, bo = mission_with("security", "support")
    game.do(ana, "note", text="first inkling")
    game.do(GM, "move_to", place="ward")
    game.do(ana, "change_note", note=1, text="second inkling")
    game.do(ana, "write_gear", text="A brass key\nHalf a ticket")
    game.do(GM, "undo")
    assert game.private(ana).notes == ("second inkling",)
    assert not any("inkling" in game.shown(seat) for seat in (GM, bo, ""))
    assert game.agent(ana).items == ()
    saved = encode(game.agent(ana).file).decode()
    assert json.loads(saved)["belongings"] == "A brass key\nHalf a ticket"
    other = Session()
    other.do(other.sit("Ana"), "import_agent", file=saved)
    assert other.view.agents[0].file.belongings == "A brass key\nHalf a ticket"


def test_a_former_gm_with_no_agent_is_not_waited_on():
    game, ana, bo = mission_with("security", "support")
    game.do(GM, "end_mission", ending="deleted")
    for seat in (ana, bo):
        game.do(seat, "take_advance", advance=game.choices(seat, "take_advance", "advance")[0])
    game.do(ana, "take_over", gm="me")
    game.do(bo, "agree")
    assert game.table.views.waiting_on == (ana,)
