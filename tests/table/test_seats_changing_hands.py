"""No seat's secrets change hands on one person's word, and no absence stops a table."""

from contextlib import suppress
from random import Random

import pytest

from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.game import GAME
from dreamtable.packs import builtin
from dreamtable.table import agreement, seating
from dreamtable.table import events as happened
from dreamtable.table.engine import Engine
from dreamtable.table.position import Record
from tests.support.tears import NAMES, Dream


class Mission(Dream):
    """Dreamscapes under way, with Ana as its GM unless `gm` says otherwise."""

    def __init__(self, players=3, **options):
        super().__init__(1)
        self.table, self.records = Engine(GAME, builtin(GAME.id)), []
        self.adopt(self.table.open(NAMES[0], options))
        for name in NAMES[1:players]:
            self.join(name)
        for seat in self.seats:
            if seat != self.view()["gm"]:
                self.do(seat, "roll_up_agent")
        self.do("s1", "start")


def ask_for(table, seat):
    engine = table.table
    events = list(agreement.come_back(engine.game, engine.position, seat, "ab12"))
    table.adopt(engine.advance(None, events))


def erased(table):
    return [e.seat for e in table.records[-1].events if isinstance(e, happened.Erased)]


@pytest.mark.parametrize("rid", ["hand over", "remove", "hand over to a second browser"])
def test_a_gm_cannot_get_at_an_offline_players_whispers_alone(rid):
    table = Mission()
    table.do("s3", "whisper", to="s2", text="The GM must never know")
    table.present = ("s1",)
    if rid == "remove":
        table.do("s1", "remove_seat", seat="s3")
        with pytest.raises(Refusal, match="cannot come back with its secrets"):
            table.do("s1", "reissue_seat", seat="s2")
    else:
        table.do("s1", "hand_over_seat", seat="s3", to="person" if "browser" in rid else "stand_in")
        if "browser" in rid:
            table.present = ("s1", table.join("Di"))
        table.do("s1", "reissue_seat", seat="s2")
        assert table.view()["question"].asked == ("s3",)
    assert table.view()["reissued"] == ()


def test_a_newcomer_can_vouch_for_someone_who_has_played_beside_them():
    table = Mission(players=2)
    di = table.join("Di")
    table.do("s2", "say", text="Hello, Di")
    table.do("s1", "reissue_seat", seat="s2")
    table.do(di, "agree")
    assert table.view()["reissued"] == ("s2",)


def test_a_gms_only_player_has_nothing_to_hide_and_loses_nothing():
    table = Mission(players=2)
    table.do("s1", "reissue_seat", seat="s2")
    assert table.view()["reissued"] == ("s2",)


def test_a_handed_over_seat_can_be_reissued_and_then_taken_back():
    table = Mission()
    table.do("s1", "hand_over_seat", seat="s2")
    table.do("s1", "reissue_seat", seat="s2")
    table.do("s3", "agree")
    table.do("s2", "take_back_seat")
    assert (table.view()["reissued"], table.seats) == (("s2",), ("s1", "s2", "s3"))


def test_asking_for_a_seat_back_takes_two_others_and_the_old_phone_has_no_say():
    table = Dream(players=4).started()
    ask_for(table, "s1")
    assert not table.offer("s1", "decline")
    table.do("s4", "agree")
    assert table.table.membership.reissued == ()
    table.do("s2", "agree")
    assert (table.table.membership.reissued, table.view()["question"]) == (("s1",), None)


def test_at_a_table_for_two_the_host_is_warned_and_a_guest_cannot_ask_as_the_host():
    table = Dream(players=2).started()
    with pytest.raises(Refusal, match="two players to vouch"):
        ask_for(table, "s1")
    ask_for(table, "s2")
    assert "lost for good" in str(table.view()["question"].text)
    table.do("s1", "agree")
    assert table.view(table.seats[1])["private"].card is None


def test_erasing_reaches_back_through_every_reissue():
    table = Dream(players=2).started()
    for seat in ("s2", "s3"):
        table.do("s1", "reissue_seat", seat=seat, afresh=True)
    table.do("s4", "erase_words")
    assert erased(table) == ["s4", "s3", "s2"]
    assert not table.offer("s1", "erase_guest_words")


def test_erasing_reaches_back_through_a_reissue_stored_by_the_last_release():
    table = Dream(players=2)
    old = [happened.SatDown("s3", "Bo", False, "s2"), happened.Left("s2")]
    table.table.replay(Record("s1", [*old, happened.Reissued("s3", afresh=True)]))
    table.do("s3", "erase_words")
    assert erased(table) == ["s3", "s2"]


def test_the_host_erases_what_a_former_guest_wrote():
    table = Dream(players=4)
    table.do("s1", "remove_seat", seat="s2", erase=True)
    assert erased(table) == ["s2"]
    table.do("s1", "remove_seat", seat="s3")
    table.do("s4", "leave")
    table.do("s1", "erase_guest_words", seat="everyone")
    assert erased(table) == ["s3", "s4"]
    assert not table.offer("s1", "erase_guest_words")


def test_a_seat_that_is_handed_over_at_a_locked_table_can_be_taken_up():
    table = Mission()
    table.do("s1", "lock")
    table.do("s1", "hand_over_seat", seat="s2", to="person")
    assert table.join("Di") in table.seats
    with pytest.raises(Refusal, match="locked"):
        table.join("Ed")


def test_coming_and_going_uses_up_an_invite_and_never_the_table(monkeypatch):
    monkeypatch.setattr(seating, "MAX_ARRIVALS", 10)
    table = Dream()
    with pytest.raises(Refusal, match="Ask the host to change it"):
        for _ in range(10):
            table.do(table.join("Pest"), "leave")
    assert set(table.table.journal._lines) == {"", "s1", "s2", "s3"}
    table.do("s1", "add_stand_in")
    table.do("s1", "remove_seat", seat="s3")
    assert table.join("Di") in table.seats


def test_hosting_goes_to_whoever_hands_over_the_hosts_seat():
    table = Mission(gm="none")
    table.present = ("s2", "s3")
    table.do("s2", "hand_over_seat", seat="s1")
    table.do("s3", "agree")
    assert table.view()["host"] == "s2"
    assert [c.value for c in table.offer("s2", "remove_seat").fields[0].choices] == ["s3"]
    table.do("s1", "take_back_seat")
    table.do("s1", "take_back_hosting")
    assert table.view()["host"] == "s1"


def test_players_agree_on_a_new_gm_but_not_while_the_gm_is_here():
    table = Mission()
    table.present = ("s1", "s2", "s3")
    with pytest.raises(Refusal, match="Ana is here"):
        table.do("s2", "take_over", gm="me")
    table.present = ("s2",)
    table.do("s2", "take_over", gm="me")
    assert not table.offer("s2", "go_ahead")
    table.do("s3", "agree")
    assert table.view()["gm"] == "s2"


def test_the_last_one_left_can_go_on_with_no_gm_and_with_no_power_over_the_others():
    table = Mission()
    table.present = ("s2", "s3")
    table.do("s2", "take_over", gm="none")
    with pytest.raises(Refusal, match="who are here to give: Cy"):
        table.do("s2", "go_ahead")
    table.present = ("s2",)
    table.do("s2", "go_ahead")
    assert (table.view()["gm"], table.view()["host"]) == (None, "s2")
    assert table.offer("s2", "go") and not table.offer("s2", "remove_seat")
    table.do("s1", "take_back_hosting")
    assert table.view()["gm"] == "s1"


def test_a_host_gives_the_table_away_and_can_then_leave():
    table = Dream()
    table.do("s1", "pass_hosting", seat="s2")
    table.do("s1", "leave")
    assert table.offer("s2", "start")


SEAT_MOVES = {
    *("agree", "decline", "go_ahead", "hand_over_seat", "take_back_seat", "take_over", "leave"),
    *("take_back_hosting", "pass_hosting", "reissue_seat", "remove_seat", "erase_guest_words"),
}


def shuffle_seats(table, chance):
    for _ in range(25):
        members = table.table.membership.members
        seat = chance.choice(members)
        table.present = (seat, *(other for other in members if chance.random() < 0.3))
        offers = [offer for offer in table.offers(seat) if offer.kind in SEAT_MOVES]
        with suppress(Refusal):
            if chance.random() < 0.1:
                table.join(f"Guest {len(table.records)}")
            elif chance.random() < 0.1:
                ask_for(table, seat)
            elif offers:
                offer = chance.choice(offers)
                values = {
                    field.name: chance.choice([c.value for c in field.choices] or [True, False])
                    for field in offer.fields
                }
                table.send(seat, offer.id, values)


@pytest.mark.parametrize("seed", range(30))
def test_however_seats_were_shuffled_whoever_is_left_can_run_the_table(seed):
    chance = Random(seed)
    table = Mission(players=4, gm=chance.choice(["host", "none"]))
    shuffle_seats(table, chance)
    replayed = Engine(GAME, builtin(GAME.id))
    for record in table.records:
        replayed.replay(record)
    assert replayed.position.membership == table.table.membership

    membership = table.table.membership
    lost = membership.proposal and membership.proposal.about
    last = chance.choice([seat for seat in membership.sitting.people if seat != lost])
    table.present = (last,)
    for kind in ("go_ahead", "decline", "take_back_hosting", "take_over", "go_ahead"):
        if table.view()["host"] != last and table.offer(last, kind):
            table.do(last, kind)
    assert table.view()["host"] == last
