"""Random legal games, with every kind of table move mixed in."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dreamtable.core.offers import Move
from dreamtable.core.refusal import Refusal
from dreamtable.games.tears.game import GAME
from dreamtable.packs import builtin
from dreamtable.store.codec import Codec
from dreamtable.table.engine import Engine
from dreamtable.table.position import Record
from tests.support.tears import Dream

games = given(
    st.fixed_dictionaries(
        {
            "seed": st.integers(0, 2**32),
            "players": st.integers(2, 6),
            "candles": st.sampled_from(["5,10,15", "6,12,18", "9,18,27"]),
            "apparition": st.sampled_from(["left", "right"]),
            "key_phrases": st.sampled_from(["any", "deepening"]),
        }
    )
)
quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def any_values(offer, chance):
    values = {}
    for field in offer.fields:
        if field.required or chance.random() < 0.6:
            if field.type == "choice":
                values[field.name] = chance.choice(field.choices).value
            elif field.type == "integer":
                values[field.name] = chance.randint(field.min, field.max)
            elif field.type == "boolean":
                values[field.name] = chance.random() < 0.2
            else:
                values[field.name] = f"words {chance.random()}"
    return values


def moves(dream, seed, never=()):
    """Legal moves up to a little past the ending. The caller makes each."""
    chance, after_the_end = Random(seed), 8
    for _ in range(2000):
        membership = dream.table.membership
        if membership.vacant and not membership.locked and chance.random() < 0.3:
            yield None, None, f"Newcomer {membership.next_seat}"
        open_to = [
            (seat, offer)
            for seat in (*membership.members, "")
            for offer in dream.offers(seat)
            if offer.kind not in never
        ]
        pressing = [
            (s, o) for s, o in open_to if o.group == "turn" or o.kind in ("resume", "agree")
        ]
        seat, offer = chance.choice(pressing if pressing and chance.random() < 0.6 else open_to)
        values = any_values(offer, chance)
        if offer.kind == "rule_out":
            values[next(field.name for field in offer.fields if not field.default)] = True
        if offer.kind == "reissue_seat" and len(offer.fields) > 1:
            # Nobody is present to agree that a place in the game keeps its secrets.
            values["afresh"] = values["seat"] in membership.sitting.seats
        if offer.kind == "hand_over_seat" and values["seat"] in membership.sitting.stand_ins:
            values["to"] = "person"
        yield seat, offer, values
        after_the_end -= bool(dream.view()["ending"])
        if not after_the_end:
            return
    raise AssertionError("the game never ended")


def make(dream, seat, offer, values):
    if offer is None:
        dream.join(values)
    else:
        dream.send(seat, offer.id, values)


@quick
@games
def test_every_offer_is_accepted_beads_are_conserved_and_a_replay_agrees(table):
    dream = Dream(**table)
    for move in moves(dream, table["seed"]):
        make(dream, *move)
        view = dream.view()
        piles = [view["beads_in_bowl"], view["beads_in_hand"], view["beads_spent"]]
        assert min(piles) >= 0
        assert sum(piles) == 3 * view["most_scenes"]
        assert view["beads_spent"] == sum(scene.beads for scene in view["scenes"])
    codec, replayed = Codec(GAME), Engine(GAME, builtin(GAME.id))
    for record in dream.records:
        replayed.replay(Record(record.seat, codec.decode(*codec.encode(record.events))))
    assert replayed.position == dream.table.position
    for seat in dream.table.membership.members:
        assert replayed.journal.whole(seat) == dream.table.journal.whole(seat)


@quick
@games
def test_what_is_not_on_offer_is_refused(table):
    dream, ever, chance = Dream(**table), {}, Random(table["seed"])
    for move in moves(dream, table["seed"]):
        make(dream, *move)
        seat = chance.choice([*dream.table.membership.members, ""])
        now = {offer.id: offer for offer in dream.offers(seat)}
        ever |= now
        for id in ever.keys() - now.keys():
            with pytest.raises(Refusal, match=r"not on offer|paused"):
                dream.table.move(seat, Move(id, any_values(ever[id], chance)), chance)


@quick
@games
def test_no_entry_is_used_twice_between_refreshes(table):
    dream, chance = Dream(**table), Random(table["seed"])
    for _ in range(chance.randint(0, 65)):
        entry = chance.choice(dream.offer("s1", "remove_entry").fields[0].choices)
        dream.do("s1", "remove_entry", entry=entry.value)
    sizes = {name: len(entries) for name, entries in dream.view()["oracles"].items()}
    dream.started()
    while not dream.view()["ending"]:
        dream.scene(chance.choice(["positive", "positive", "neutral"]))
    used = {name: [] for name in sizes}
    for event in (event for record in dream.records for event in record.events):
        if type(event).__name__ == "SceneFramed":
            used["triggers"].append(event.trigger)
            used[event.phrase_list].append(event.phrase_value)
    assert len(used["triggers"]) == len(dream.view()["scenes"])
    for name, picks in used.items():
        for start in range(0, len(picks), sizes[name]):
            lap = picks[start : start + sizes[name]]
            assert len(set(lap)) == len(lap)


@quick
@games
def test_one_players_card_changes_nothing_that_others_or_watchers_get(table):
    one, other = Dream(**table), Dream(**table)
    for seat, offer, values in moves(one, table["seed"], never={"reveal"}):
        twisted = values
        if seat == "s2" and offer.kind.endswith("_apparition"):
            cards = offer.fields[0].choices
            values, twisted = ({"apparition": cards[at].value} for at in (0, -1))
        # Swapping a card that was taken out must look like doing nothing at all.
        swapping = [
            dream
            for dream in (one, other)
            if twisted is not values and dream.view("s2")["private"].card_taken_out
        ]
        for dream in swapping:
            dream.do("s2", "change_apparition", **(values if dream is one else twisted))
        if not swapping:
            make(one, seat, offer, values)
            make(other, seat, offer, twisted)
        for reader in {*one.table.membership.members, ""} - {"s2"}:
            assert one.shown(reader) == other.shown(reader)
    if one.view("s2")["private"] and one.view("s2")["private"].card:
        assert one.shown("s2") != other.shown("s2")
