"""An apparition that listens."""

import pytest

import dreamtable
from dreamtable.games.tears.game import GAME
from dreamtable.games.tears.script import tagged_in
from dreamtable.packs import builtin, read_pack
from dreamtable.store.codec import codec_for
from tests.support.tears import Dream

PACK = builtin("tears-in-rain")
PEOPLE = {person.id: person for person in PACK.stand_ins.cast}


def now(dream):
    return dream.view()["scenes"][-1]


def until(dream, scene):
    while len(dream.view()["scenes"]) < scene and not dream.view()["ending"]:
        dream.scene("positive")
    return dream


@pytest.mark.parametrize("stance", ["own", "deny", "ask", "promise", "turn_away"])
def test_the_reply_is_to_what_was_done_and_the_verdict_is_always_on_offer(stance):
    dream = Dream(1).alone()
    assert dream.due("s1") == ["answer", "judge"]
    dream.do("s1", "answer", doing=stance)
    assert str(now(dream).reply) == PEOPLE[now(dream).visitor].need.replies[stance]
    assert dream.due("s1") == ["judge"]


@pytest.mark.parametrize("choice", [0, 1])
@pytest.mark.parametrize("effort", ["positive", "neutral", "negative"])
def test_the_fallout_follows_from_the_decision_and_its_beads(choice, effort):
    dream = until(Dream(1).alone(), 4)
    decision = PEOPLE[now(dream).visitor].decisions[choice]
    dream.do("s1", "answer", doing=choice + 1)
    dream.scene(effort)
    opening = str(now(until(dream, 7)).opening)
    assert decision.fallout.scene[-40:] in opening and opening.endswith(decision.fallout.question)
    assert (decision.well in opening) == (effort == "positive")
    assert (decision.badly in opening) == (effort == "negative")
    assert decision.parting[7:] in str(until(dream, 10).view()["gathering"])


@pytest.mark.parametrize(("effort", "choice"), [("positive", 0), ("negative", 1)])
def test_a_decision_that_was_only_spoken_is_read_from_its_beads(effort, choice):
    dream = until(Dream(1).alone(), 4)
    fallout = PEOPLE[now(dream).visitor].decisions[choice].fallout
    dream.scene(effort)
    assert fallout.scene[-40:] in str(now(until(dream, 7)).opening)


def test_the_name_and_the_words_come_back_and_erasing_reaches_them(tmp_path):
    with dreamtable.Table("tears-in-rain", "Ana", seed=1, save=tmp_path / "game") as table:
        ana = table.host
        ana.do("add_stand_in")
        ana.do("start")
        ana.do("answer", answer="I was a {name} coward.", name="Marisol", doing="own")
        while ana.stage != "ended":
            ana.do("judge", effort="positive") if ana.can("judge") else ana.do("extinguish")
        solution = ana.view["scenes"][3]
        assert (
            "“I was a {name} coward.”" in solution["opening"] and solution["speaker"] == "Marisol"
        )
        assert "coward" in ana.view["gathering"] and "Marisol" in ana.view["gathering"]
        assert b"Marisol" in ana.export("md")
        ana.do("erase_words")
        left = ana.export("json") + ana.export("md")
    left += b"".join(path.read_bytes() for path in (tmp_path / "game").iterdir() if path.is_file())
    assert b"Marisol" not in left and b"} coward" not in left


def test_a_card_waits_for_a_guess_and_undo_takes_the_secret_back():
    dream = until(Dream(1).alone(), 10)
    assert dream.view()["revealed"] == {} and "Reveal your" not in str(dream.view("s1")["private"])
    card = dream.table.position.play.cards["s2"]
    wrong = next(other for other in PACK.apparitions if other != card)
    dream.send("s1", "turn_over:s2", {"guess": wrong})
    assert dream.view()["revealed"] == {"s2": card} and dream.view()["guesses"] == {"s2": wrong}
    dream.do("s1", "undo")
    assert not any(card in str(line) for line in dream.lines("s1"))


@pytest.mark.parametrize("pack", ["tears-in-rain", "afterdamp"])
def test_a_returning_player_meets_everyone_before_anyone_twice(pack, tmp_path):
    everyone = sum(map(len, builtin(pack).stand_ins.people.values()))
    met = []
    while len(met) < everyone:
        ana = dreamtable.Table(GAME.id, "Ana", pack=pack, seed=1, memory=tmp_path / "met").host
        for move in ("add_stand_in", "start"):
            ana.do(move)
        ana.do("judge", effort="positive")
        ana.do("judge", effort="positive")
        met += ana.view["met"]
    assert len(set(met[:everyone])) == everyone


def test_a_stand_in_whose_card_is_taken_out_becomes_someone_else_at_once():
    dream = until(Dream(1).alone(), 4)
    gone, card = now(dream).visitor, dream.table.position.play.cards["s2"]
    dream.do("s1", "remove_entry", entry=f"apparitions:{card}")
    assert now(dream).visitor != gone and not dream.offer("s1", "undo")
    assert PEOPLE[now(dream).visitor].need.scene in str(now(dream).opening)
    assert gone not in [scene.visitor for scene in until(dream, 10).view()["scenes"][3:]]
    assert card not in dream.table.position.play.cards.values()


def test_a_person_whose_card_is_taken_out_may_change_it_and_nobody_can_tell():
    def game(card):
        dream = Dream()
        dream.do("s2", "choose_apparition", apparition=card)
        dream.started().scene("positive")
        dream.do("s1", "remove_entry", entry="apparitions:the one you hurt")
        return dream

    holder, other = game("the one you hurt"), game("the one you loved")
    assert not other.offer("s2", "change_apparition")
    holder.do("s2", "change_apparition", apparition="the one you failed")
    assert holder.view("s2")["private"].card == "the one you failed"
    assert [holder.shown(seat) for seat in ("", "s1")] == [other.shown(seat) for seat in ("", "s1")]


def test_what_is_ruled_out_is_put_away_and_never_dealt():
    barred = [passage.text[:40] for passage in tagged_in(PACK.stand_ins)]
    for seed in range(15):
        dream = Dream(1, seed).alone()
        ticks = dream.offer("s1", "rule_out").fields
        dream.do("s1", "rule_out", **{field.name: True for field in ticks})
        for scene in until(dream, 10).view()["scenes"]:
            assert not PEOPLE[scene.visitor].topics
            assert not any(passage in str(scene.opening) for passage in barred)


def test_a_scene_between_two_stand_ins_waits_for_a_person():
    dream = Dream(2)
    dream.do("s1", "add_stand_in")
    dream.do("s1", "add_stand_in")
    dream.do("s1", "move_seat", seat="s3", place=2)
    dream.do("s1", "start", first="s3")
    assert now(dream).number == 1 and now(dream).opening and now(dream).answer
    assert dream.view()["waiting_on"] == ("s1", "s2") and dream.offer("s2", "judge")


def test_a_person_in_the_first_format_gets_the_general_replies():
    visits = "\n".join(
        f"{visit}.scene = 'A {visit} scene.'\n{visit}.question = 'Well?'"
        for visit in ("need", "solution", "fallout")
    )
    text = f"apparitions = ['a']\n[[stand_ins.people.a]]\n{visits}"
    dream = Dream(1, pack=read_pack(text, "my.toml", GAME.id)[1]).alone()
    for scene, visit in ((1, "need"), (4, "solution"), (7, "fallout")):
        until(dream, scene).do("s1", "answer", doing="ask")
        assert f"A {visit} scene." in str(now(dream).opening) and now(dream).reply


def test_a_name_given_with_the_verdict_is_kept():
    dream = Dream(1).alone()
    dream.do("s1", "judge", effort="positive", answer="Quince.", name="Marisol")
    assert str(dream.view()["scenes"][0].speaker) == "Marisol"


def test_events_hold_whole_passages_and_no_copy_of_an_answer():
    dream = Dream(1).alone()
    dream.do("s1", "answer", answer="Quince.", name="Marisol", doing="deny")
    stored = b"".join(codec_for(GAME).encode(r.events)[0] for r in until(dream, 10).records)
    assert b"{words}" in stored and b"Quince" not in stored and b"Marisol" not in stored
