import re
import stat

import pytest

import dreamtable
from tests.support.process import Server
from tests.support.terminal import Terminal, piped

TEARS = "tears-in-rain"
COLOUR = re.compile(rb"\x1b\[(\d+;)*(3[0-8]|9[0-7])(;\d+)*m")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


def test_nothing_of_one_players_is_left_for_the_next(tmp_path):
    with Terminal(tmp_path, TEARS, "--name", "Ana", "--name", "Bo", rows=16) as screen:
        screen.see("Pass the keyboard to Ana")
        screen.enter("y", "Choose your apparition")
        screen.enter("choose_apparition 3", "lays it face down")
        screen.enter("start 1", "Your card: ")
        card = re.search(r"Your card: (.*)\.", screen.text)[1]
        # This pushes the card up into the scrollback.
        screen.enter("l", "Only you know")
        screen.enter("only you", "Card: ")
        screen.enter("j", "Your card: ")
        assert card in screen.text
        screen.enter("\r\r", "type y")
        assert card not in screen.text
        screen.enter("y", "Tears in Rain · Bo")
        screen.press("\x1b[A\x1b[Az")
        screen.until(lambda: screen.text.endswith("\n> z"))
        assert card not in screen.text
        screen.press("\x03")
        screen.finish()
        assert screen.text.startswith("Saved.")


def test_ctrl_c_and_a_kill_lose_no_move(tmp_path):
    with Terminal(tmp_path, TEARS, "--name", "Ana") as screen:
        screen.see("Enter skips")
        if "Rule out topics" in screen.text:
            screen.enter("", "Any other subject")
        screen.enter("", "scene 1 of 9")
        screen.enter("", "Your answer")
        screen.press("\x1b")
        screen.see("m more")
        screen.enter("judge negative", "3 beads spent")
        assert COLOUR.search(screen.raw)
        screen.press("half a thought\x03")
        assert screen.finish() == 130
        assert "Traceback" not in screen.text
    with Terminal(tmp_path, TEARS, "--name", "Ana", NO_COLOR="1") as screen:
        screen.see("Carry on")
        screen.enter("", "scene 2 of 9")
        screen.enter("judge positive", "4 beads spent")
        assert not COLOUR.search(screen.raw)
    assert "4 beads spent" in piped(tmp_path, TEARS, typed="\n").stdout


def test_news_arrives_mid_sentence_through_a_restart_and_the_seat_is_kept(tmp_path):
    with Server(tmp_path) as server:
        ana = dreamtable.Server(server.url).new_table(TEARS, "Ana")
        # The server's own data folder, which it holds a lock on.
        with Terminal(server.data, ana.invite) as screen:
            screen.see("dying, guilt and grief")
            screen.enter("Bo", "Waiting for Ana")
            screen.press("say I was saing\x1b[D\x1b[D\x1b[D")
            screen.see("> say I was saing")
            ana.say("[bold]Loud[/bold] \x1b[2J:smile:\nBo leaves.")
            screen.see("Ana: [bold]Loud[/bold] [2J:smile:\n     Bo leaves.")
            screen.enter("y", "Bo: I was saying")
            server.kill()
            screen.see("Reconnecting")
            screen.press("say Still here\r")
            server.start()
            screen.see("Bo: Still here")
            ana.do("start")
            screen.see("Choose who, in secret")
            screen.until(lambda: "Reconnecting" not in screen.text)
            assert screen.text.count("Still here") == screen.text.count("Loud") == 1
            screen.press("\x04")
            assert screen.finish() == 0
        again = piped(server.data, ana.invite, typed="say Back\n")
        assert (again.returncode, again.stderr) == (0, "")
        assert (ana.journal[-1].name, len(ana.view["seats"])) == ("Bo", 2)
        assert "Saved." in piped(server.data, TEARS, "--name", "Cy").stdout
    (ticket,) = server.data.glob("terminal/seats/*")
    assert stat.S_IMODE(ticket.stat().st_mode) == 0o600


def test_a_number_means_what_it_meant_when_it_was_typed(tmp_path, server):
    ana = dreamtable.Server(server.url).new_table(TEARS, "Ana")
    with Terminal(tmp_path, ana.invite, "--name", "Bo") as screen:
        screen.see("1 Choose your apparition")
        screen.press("1")
        screen.see("> 1")
        ana.do("pause")
        screen.see("The game is paused.")
        screen.enter("", "let chance pick")
        screen.enter("", "Anyone at the table can resume")
        assert ana.view["paused"]
        ana.do("remove_seat", seat="s2")
        screen.see("Press Enter.")
        screen.press("\r")
        assert screen.finish() == 2


def test_words_typed_for_a_move_that_was_refused_come_back(tmp_path, server):
    ana = dreamtable.Server(server.url).new_table(TEARS, "Ana")
    with Terminal(tmp_path, ana.invite, "--name", "Bo") as screen:
        ana.do("add_stand_in")
        screen.see("Wren")
        ana.do("start")
        screen.see("Add to the shared card")
        screen.enter("note_fact", "What we now know")
        ana.do("pause")
        screen.enter("She kept bees", "Anyone at the table can resume")
        screen.enter("resume", "Play goes on")
        screen.enter("note_fact", "> She kept bees")


def test_hosting_joining_by_code_watching_and_moving_a_seat(tmp_path, server):
    made = piped(tmp_path / "ana", TEARS, "--server", server.url, "--name", "Ana", typed="s\n")
    code, watch, seat = (
        re.search(pattern, made.stdout)[1]
        for pattern in (r"code: (\S+)", r"(\S+#watch=\S+)", r"(\S+#seat=\S+)")
    )
    for name in ("Bo", "Cy", "bo"):
        piped(tmp_path / "bo", code, "--server", server.url, "--name", name, typed="say Hi\n")
    for _ in range(2):
        assert "Tears in Rain · Ana" in piped(tmp_path / "laptop", seat).stdout
    watched = piped(tmp_path / "tv", watch).stdout
    assert "At the table: Ana, Bo and Cy." in watched
    assert watched.count("Bo: Hi") == 2
    assert "Tears in Rain · Ana" in piped(tmp_path / "ana", typed="\n").stdout


def test_return_words_bring_a_seat_back_on_another_computer(tmp_path, server):
    made = piped(tmp_path / "old", TEARS, "--server", server.url, "--name", "Ana").stdout
    invite, words = re.search(r"\S+#invite=\S+", made)[0], re.search(r"anywhere: (.+)", made)[1]
    assert piped(tmp_path / "new", invite, "--name", "Ana").returncode == 2
    back = piped(tmp_path / "new", invite, "--name", "Ana", typed=f"{words}\n")
    assert "Ana's seat has been opened on another device." in back.stdout
