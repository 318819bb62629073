"""Mending a line: the old words leave every file, and what hung on them follows."""

import pytest

from dreamtable import Refusal, Table

POST = {"play": "post"}


def stored(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def told(seat):
    return "\n".join(line.text for line in seat.journal)


def test_the_old_words_are_gone_and_the_new_keep_their_place(tmp_path):
    with Table("tears-in-rain", "Ana", "Bo", options=POST, save=tmp_path) as table:
        ana, bo = table.seats
        ana.say("first zebra")
        ana.do("whisper", to=bo.id, text="a secret")
        bo.say("What?")
        before = next(line for line in bo.journal if "zebra" in line.text)
        assert ana.offer("mend").fields[0].default == "first zebra"
        ana.do("mend", text="second yak")
        ana.do("mend", text="third gnu")
        assert b"third gnu" in stored(tmp_path)
        assert b"zebra" not in stored(tmp_path) and b"yak" not in stored(tmp_path)
    with Table.resume(tmp_path) as table:
        ana, bo = table.seats
        after = bo.journal[before.n - 1]
        assert (after.text, after.at, after.mended) == ("third gnu", before.at, True)
        assert "a secret" in told(bo) and "third gnu" in bo.export().decode() + told(bo)
        with pytest.raises(Refusal, match="nothing has changed"):
            ana.do("mend")
        ana.do("erase_words")
        assert bo.journal[before.n - 1].text == "[erased]" and not ana.can("mend")
        assert b"gnu" not in stored(tmp_path) and "What?" in told(bo)


def alone(answer, mended=None):
    table = Table("tears-in-rain", "Ana", options=POST, seed=3)
    ana = table.host
    ana.do("add_stand_in")
    ana.do("start")
    while ana.stage == "playing":
        if not ana.can("answer"):
            ana.do(ana.due[0], **({"effort": "positive"} if ana.can("judge") else {}))
            continue
        fields = {field.name: field for field in ana.offer("answer").fields}
        name = {"name": "Wren"} if "name" in fields else {}
        ana.do("answer", answer=answer, doing=fields["doing"].choices[0], **name)
        if mended:
            ana.do("mend", text=mended)
    return ana


def test_a_visitor_quotes_the_mended_answer_and_keeps_their_name():
    ana = alone("I lost the zebra.", mended="I kept the gnu.")
    assert told(ana).replace("Ana mends a line.\n", "") == told(alone("I kept the gnu."))
    quoting = [line for line in ana.journal if "kept the gnu" in line.text and line.seat != ana.id]
    assert quoting and "Wren" in told(ana)
    ana.do("erase_words")
    assert "gnu" not in told(ana) + str(ana.view)


def test_an_undone_line_cannot_be_mended():
    table = Table("tears-in-rain", "Ana", "Bo", "Cy", options=POST)
    ana, bo, _ = table.seats
    ana.do("start")
    bo.do("choose_apparition")
    bo.do("frame_scene", opening="A zebra.")
    bo.do("mend", text="A gnu.")
    assert ana.view["scenes"][-1]["opening"] == "A gnu."
    bo.do("undo")
    assert not bo.can("mend")
