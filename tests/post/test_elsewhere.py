"""By post in a keepsake, over a socket and in the terminal."""

import re
from contextlib import closing

import pytest

import dreamtable
from tests.docs.pages import blocks, page
from tests.support.process import Server
from tests.support.terminal import Terminal, piped

TEARS, POST = "tears-in-rain", {"play": "post"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


def test_the_manual_s_example_runs():
    (example,) = blocks(page("by-post.md"), "python")
    exec(example, {})


def test_the_keepsake_is_the_story_and_then_the_cards():
    ana, bo, cy = dreamtable.Table(TEARS, "Ana", "Bo", "Cy", options=POST).seats
    ana.do("start")
    bo.do("choose_apparition")
    bo.do("frame_scene", opening="You left the gate open.")
    cy.do("say", text="Back after supper", voice="chat")
    ana.do("over", text="I shut teh gate.")
    ana.do("mend", text="I shut the gate.")
    bo.do("judge", effort="negative")
    book = cy.export().decode()
    scene = "**The apparition:** You left the gate open.\n\n**The crewmember:** I shut the gate."
    assert book.index(ana.view["scenes"][0]["key_phrase"]) < book.index(scene)
    assert book.index(scene) < book.index("## The apparitions")
    assert not re.search("supper|teh|hands over|mends|judges|writes on a card", book)


def test_only_a_seat_at_a_table_by_post_can_be_seen_writing(server):
    def seen(options, pause=False):
        ana = dreamtable.Server(server.url).new_table(TEARS, "Ana", options=options)
        bo = dreamtable.join(ana.invite, "Bo")
        if pause:
            bo.do("pause")
        with closing(ana.follow()) as anas, closing(bo.follow()) as bos:
            next(anas), next(bos)
            ana.show_writing()
            # A look is a ping on the same socket, so the sign has gone before it.
            assert ana.look().writing == ()
            return bo.look().writing

    assert seen(POST) == ("s1",)
    assert seen({}) == seen(POST, pause=True) == ()


def test_a_scene_from_a_terminal(tmp_path, server):
    ana = dreamtable.Server(server.url).new_table(TEARS, "Ana", options=POST)
    with (
        Terminal(tmp_path, ana.invite, "--name", "Bo") as screen,
        closing(ana.follow(timeout=30)) as looks,
    ):
        screen.see("Choose your apparition")
        screen.enter("choose_apparition 1", "lays it face down")
        next(looks)
        ana.do("start")
        screen.see("Begin the scene")
        screen.enter("frame_scene 1", "Over to you")
        screen.press("whisper Ana")
        screen.see("> whisper Ana")
        assert ana.look().writing == ()
        screen.press("\x15over Who is teh")
        screen.see("> over Who is teh")
        assert next(look.writing for look in looks if look.writing) == ("s2",)
        screen.enter("re?", "Waiting for Ana.")
        assert re.search(r"\d\d:\d\d The apparition \(Bo\):\s+Who is tehre\?", screen.text)
        ana.show_writing()
        screen.see("Ana is writing…")
        screen.enter("mend", "> Who is tehre?")
        screen.enter("\x15Who is there?", "Bo mends a line.")
    assert [line.text for line in ana.journal if line.mended] == ["Who is there?"]
    assert "(mended)" in piped(tmp_path, ana.invite).stdout


def test_a_mission_is_told_first_and_its_dice_after():
    gil, ana = dreamtable.Table("dreamscapes", "Gil", "Ana", options=POST, seed=1).seats
    ana.do("roll_up_agent", class_="security")
    gil.do("start")
    gil.do("over", text="Something drips.")
    ana.do("roll_save", save=ana.offer("roll_save").fields[0].choices[0])
    roll = next(line.text for line in ana.journal if line.kind == "roll")
    ana.say("I try the door.")
    book, agent = ana.export().decode(), ana.view["agents"][0]["name"]
    told = book.index(f"\n\nSomething drips.\n\n**{agent}:** I try the door.")
    assert told < book.index("Outcome") < book.index("How the dice fell") < book.index(roll)
