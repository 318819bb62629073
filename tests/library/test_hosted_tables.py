import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

import dreamtable
from dreamtable import Refusal
from tests.support.process import Server, free_port
from tests.support.relay import Relay

TEARS = "tears-in-rain"


def host_at(url, **more):
    return dreamtable.Server(url, **more).new_table(TEARS, "Ana")


def texts(lines):
    return [line.text for line in lines]


def test_lost_replies_seat_nobody_twice_and_say_nothing_twice(server):
    with Relay(server.port) as relay:
        relay.losses = 2
        ana = host_at(relay.url)
        relay.losses = 2
        bo = dreamtable.join(ana.invite, "Bo")
        relay.losses = 2
        bo.say("Once.")
        assert relay.losses == 0
        assert texts(ana.journal) == ["Ana sits down.", "Bo sits down.", "Once."]


def test_a_move_that_was_given_up_on_is_safe_to_repeat(server):
    with Relay(server.port) as relay:
        ana = host_at(relay.url, patience=0)
        relay.losses = 1
        with pytest.raises(Refusal, match="Cannot reach"):
            ana.say("Once.")
        ana.say("Once.")
        assert texts(ana.journal).count("Once.") == 1
        ana.say("Once.")
        assert texts(ana.journal).count("Once.") == 2


def test_following_outlives_a_restart_under_a_sub_path_and_misses_nothing(tmp_path):
    port = free_port()
    base = f"http://127.0.0.1:{port}/games/t/table"
    with Server(tmp_path, "--base-url", base, port=port) as server:
        ana = host_at(base + "/")
        assert ana.invite.startswith(f"{base}/t/{ana.table}#invite=")
        looks = dreamtable.join(ana.invite, "Bo").follow(timeout=20)
        assert texts(next(looks).lines) == ["Ana sits down.", "Bo sits down."]
        server.kill()
        assert not next(looks).connected
        server.start()
        say, said = ana.offer("say"), [str(number) for number in range(120)]
        for text in said:
            ana.do(say, text=text)
        back = next(looks)
        assert (back.connected, texts(back.lines)) == (True, said)
        ana.delete_table()
        with pytest.raises(Refusal, match="no such table"):
            next(looks)


def test_following_ends_on_a_time_out_or_a_hang_up(server):
    ana = host_at(server.url)
    assert len(list(ana.follow(timeout=0.5))) == 1
    next(looks := ana.follow())
    with ThreadPoolExecutor() as pool:
        rest = pool.submit(list, looks)
        ana.hang_up()
        assert rest.result(20) == []


def test_following_with_a_token_that_was_cut_off_says_so(server):
    ana = host_at(server.url)
    bo = dreamtable.join(ana.invite, "Bo")
    ana.do("remove_seat", seat=bo.id)
    with pytest.raises(Refusal) as refused:
        next(bo.follow())
    assert refused.value.code == "bad_token"


def test_every_way_in(server):
    ana, there = host_at(server.url), dreamtable.Server(server.url)
    assert there.preview(ana.invite).players == ["Ana"]
    bo = there.join(ana.code.upper().replace("-", " "), "Bo")
    assert there.seat(bo.table, bo.token).name == "Bo"
    link = bo.seat_link()
    assert dreamtable.join(link).name == "Bo"
    with pytest.raises(Refusal, match="has been used"):
        dreamtable.join(link)
    watcher = dreamtable.join(f" <{ana.watch_link}>\n")
    assert (watcher.name, [offer.kind for offer in watcher.offers]) == (None, ["pause"])
    assert dreamtable.join(f"{ana.url}#seat={ana.host_key}").name == "Ana"


@pytest.mark.parametrize(
    ("link", "code"),
    [
        ("{url}/t/0123456789abcdef#invite=SECRET", "unknown_table"),
        ("{url}/t/0123456789abcdef", "bad_link"),
        ("{url}/#invite=SECRET", "bad_link"),
        ("http://[/t/0123456789abcdef#invite=SECRET", "bad_link"),
        ("{nobody}/t/0123456789abcdef#invite=SECRET", "unreachable"),
    ],
)
def test_a_bad_link_is_refused_without_repeating_its_key(server, link, code):
    with pytest.raises(Refusal) as refused:
        dreamtable.join(link.format(url=server.url, nobody=f"http://127.0.0.1:{free_port()}"), "Bo")
    assert refused.value.code == code
    assert "SECRET" not in refused.value.message


async def test_it_works_where_an_event_loop_is_already_running(server):
    assert asyncio.get_running_loop()
    assert host_at(server.url).name == "Ana"


def test_reads_need_no_snapshot_yet_see_every_finished_move(server, monkeypatch):
    ana = host_at(server.url)
    bo = dreamtable.join(ana.invite, "Bo")
    with monkeypatch.context() as patch:
        patch.setattr(dreamtable.HostedSeat, "_snapshot", None)
        assert ana.can("start")
        for _ in range(20):
            bo.do("pause")
            assert (ana.can("resume"), bo.can("resume"), ana.can("start")) == (True, True, False)
            bo.do("resume")
            assert ana.can("start")
        ana.do("start")
        patched = ana.look()
    whole = ana._snapshot(None)
    assert (patched.view, patched.offers) == (whole.view, tuple(whole.offers))
    assert (patched.lines, whole.present) == (whole.journal, ())


def test_a_seat_with_no_socket_to_spare_can_still_be_read(tmp_path):
    with Server(tmp_path, "--limit.sockets", "1") as server:
        ana = host_at(server.url)
        next(looks := ana.follow())
        assert dreamtable.join(ana.invite, "Bo").name == "Bo"
        assert texts(next(looks).lines) == ["Bo sits down."]


def test_return_words_are_told_once_and_open_the_seat(server):
    ana = host_at(server.url)
    words = ana.return_words()
    assert ana.return_words() is None
    assert dreamtable.Server(server.url).come_back(ana.url, words).id == ana.id
