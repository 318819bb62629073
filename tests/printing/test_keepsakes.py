"""Keepsakes: what they hold, what they never hold, and that text stays text."""

import json
import re
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from dreamtable.core.refusal import Refusal
from dreamtable.games.tears.game import TearsInRain
from dreamtable.printing import as_pdf
from dreamtable.printing.as_markdown import as_markdown
from dreamtable.printing.book import Book, Grid, Heading, Passage
from dreamtable.printing.keepsakes import export
from dreamtable.protocol.messages import encode
from dreamtable.table.journal import Entry
from tests.support.dreamscapes import GM, Session, mission_with, monkey_moves
from tests.support.keepsakes import (
    MARKDOWN,
    MARKUP,
    ODD_NAMES,
    Page,
    Pages,
    Tears,
    keepsake,
    page_of,
    shown,
    squeezed,
)

READABLE = ("md", "html", "pdf")
each_readable = pytest.mark.parametrize("format", READABLE)
TO_DEATH = (
    "neutral",
    "negative",
    "neutral",
    "positive",
    "negative",
    "positive",
    "positive",
    "neutral",
)


def read(table, seat, format):
    made = keepsake(table, seat, format)
    return (
        squeezed(json.dumps(json.loads(made), ensure_ascii=False))
        if format == "json"
        else shown(made, format)
    )


def in_order(text, *parts):
    at = 0
    for part in map(squeezed, parts):
        assert part in text[at:], part
        at = text.index(part, at) + len(part)


def finished():
    game = Tears().play(*TO_DEATH)
    game.do("reveal", "s2")
    game.do("last_words", "s2", text="Leave the light on.")
    return game.table


@each_readable
def test_tears_is_a_book_of_apparitions_then_rounds(format):
    table = finished()
    view, text = table.views.public, read(table, "s1", format)
    met = [f"“{each.trigger}” and “{each.key_phrase}”" for each in view.scenes[::3]]
    in_order(text, view.premise, "It ended in death, after 8 scenes and 15 beads.")
    in_order(text, view.revealed["s2"], "Played by Bo", "The Need", met[0], "The Solution", met[1])
    in_order(text, met[2], "Last words: Leave the light on.", "A card face down", "Played by Cy")
    in_order(text, *(str(line.text) for line in table.journal.whole("s1") if line.kind != "table"))


def test_the_books_beads_and_candles_are_those_of_the_game():
    drawn = [
        tag[1].get("aria-label") for tag in page_of(keepsake(finished(), "", "html"), "html").tags
    ]
    beads, candles = ([alt for alt in drawn if alt and word in alt] for word in ("bead", "candle"))
    assert [alt.partition(": ")[2] for alt in beads[8:]] == list(TO_DEATH)
    assert [int(alt[0]) for alt in candles] == [0, 2, 1, 0]


@pytest.mark.parametrize("format", [*READABLE, "json"])
def test_another_players_card_changes_nothing(format):
    def played(card):
        game = Tears()
        game.do("start")
        game.do("choose_apparition", "s2", apparition=card)
        return game.table

    loved, killed = played("the one you loved"), played("the one you killed")
    for seat in ("s1", ""):
        assert keepsake(loved, seat, format) == keepsake(killed, seat, format)
    assert keepsake(loved, "s2", format) != keepsake(killed, "s2", format)


@pytest.mark.parametrize("format", [*READABLE, "json"])
def test_a_players_report_holds_nothing_that_was_for_others(format):
    session, ana, bo = mission_with("security", "support")
    session.do(GM, "whisper", to=bo, text="Only for Bo")
    session.do(GM, "note", text="Only for me")
    session.do(GM, "release_briefing", briefing="basement", to=bo)
    truth = next(iter(session.state.mission.secrets.values())).truth
    secrets = {"OnlyforBo": (GM, bo), "Onlyforme": (GM,), "storemannowusesabicycle": (bo,)}
    for seat in ("", ana, bo):
        text = read(session.table, seat, format)
        assert {secret for secret in secrets if secret in text} == {
            secret for secret, readers in secrets.items() if seat in readers
        }
        assert squeezed(truth) not in text
    assert "Onlyforme" in read(session.table, GM, format)


def worked_example():
    """Age 28, resting 70: a failure, a reroll, and on to a crisis survived."""
    session, ana = mission_with("security")
    for face in (19, 18):
        session.do(ana, "roll_attribute", attribute="intelligence", dice=str(face))
    session.do(ana, "reroll", dice="11")
    for face in (20, 20, 20):
        session.do(ana, "roll_save", save="hazards", dice=str(face))
    session.do(ana, "crisis_save", dice="14")
    return session, ana


def heights(table):
    """Each trace in the HTML, as the heights of its points."""
    tags = page_of(keepsake(table, "", "html"), "html").tags
    lines = (attrs["d"] for _, attrs in tags if attrs.get("stroke-width") == "1.5")
    return [[float(y) for y in re.split("[MV]", line)[1].split()[1::2]] for line in lines]


def test_the_trace_is_plotted_to_scale():
    session, ana = worked_example()
    rates = [70, *(step.rate for step in session.agent(ana).trace)]
    assert rates == [70, 89, 107, 118, 138, 158, 178, 152]
    [drawn] = heights(session.table)
    scale = (drawn[1] - drawn[0]) / (rates[1] - rates[0])
    assert scale < 0
    assert [70 + (y - drawn[0]) / scale for y in drawn] == pytest.approx(rates, abs=1)
    assert "70 ▁▂▃▄▅▆█▆ 152" in keepsake(session.table, "", "md").decode()
    for format in READABLE:
        summary = "Agent 1: Peak 178 of 172; optimum 88–144; 6 rolls, 1 ignored; 1 crisis."
        assert squeezed(summary) in read(session.table, "", format)


def test_an_undone_roll_leaves_the_trace_and_stays_struck():
    session, ana = mission_with("security")
    session.do(ana, "roll_attribute", attribute="willpower", dice="19")
    roll = session.journal()[-1].text
    session.do(GM, "undo")
    assert len(heights(session.table)[0]) == 1
    for format in ("md", "html"):
        assert page_of(keepsake(session.table, "", format), format).struck == str(roll)
    assert squeezed(f"{roll} (undone)") in read(session.table, "", "pdf")
    lines = json.loads(keepsake(session.table, "", "json"))["journal"]
    assert [line["text"] for line in lines if line.get("struck")] == [str(roll)]


@each_readable
def test_undone_scenes_and_table_talk_stay_out_of_the_book(format):
    game = Tears().play()
    game.do("frame_scene", opening="A false start.")
    game.do("undo")
    game.do("frame_scene", opening="The kitchen, at dawn.")
    game.do("say", text="Who wants pizza?")
    game.do("pause")
    text = read(game.table, "s1", format)
    assert squeezed("The kitchen, at dawn.") in text
    for aside in ("A false start", "pizza", "sits down", "takes back", "paused"):
        assert squeezed(aside) not in text
        assert squeezed(aside) in read(game.table, "s1", "json")


def test_an_undone_verdict_draws_no_beads():
    game = Tears().play("negative")
    game.do("undo")
    while game.do("agree"):
        pass
    game.do("judge", effort="positive")
    text = keepsake(game.table, "", "md").decode()
    assert "●●●" not in text and text.count("● positive") == 2 and text.count("## Scene 2") == 1


def test_a_lost_mission_that_is_taken_up_again_has_both_traces():
    session, ana = mission_with("security")
    session.do(ana, "eject")
    assert "Thewholeteamisout" in read(session.table, "", "md").partition("Hearttraces")[0]
    session.recruit("Relief", seat=ana)
    session.do(ana, "roll_attribute", attribute="willpower", dice="3")
    in_order(read(session.table, "", "md"), "Still under way", "Ejected.", "Relief: Peak 73")


@pytest.mark.parametrize("gm", ["host", "none"])
def test_any_game_gives_a_report_whose_last_traces_are_the_agents_own(gm):
    session = Session(seed=4, gm=gm)
    for name in ("Ana", "Bo"):
        session.recruit(name)
    checked = 0
    for n, _ in enumerate(monkey_moves(session, 7, 600)):
        if n % 20 == 0 and session.view.phase == "mission":
            report = keepsake(session.table, GM, "md").decode().rpartition("## Heart traces")[2]
            for agent in session.view.agents:
                trace = rf"\n{agent.file.resting} \S{{{len(agent.trace) + 1}}} {agent.heart_rate}\n"
                assert re.search(trace, report)
                checked += 1
    assert checked > 10
    assert Pages(keepsake(session.table, GM, "pdf", "letter"))


@each_readable
@pytest.mark.parametrize("game", ["tears", "dreamscapes"])
def test_names_and_markup_show_as_typed(game, format):
    if game == "tears":
        played = Tears(ODD_NAMES).play("positive", "neutral")
        table, say = (
            played.table,
            lambda seat, text: played.do("say", seat, text=text, voice="story"),
        )
    else:
        session = Session()
        for name in ODD_NAMES:
            session.recruit(name)
        session.do(GM, "start")
        table, say = (
            session.table,
            lambda seat, text: session.do(seat, "say", text=text, voice="story"),
        )
    for text in MARKUP:
        say("s5", text)
    made = keepsake(table, "s1", format)
    speaker = table.membership.sitting.names["s5"]
    in_order(shown(made, format), *ODD_NAMES, *(f"{speaker}: {text}" for text in MARKUP))
    if format != "pdf":
        tags = {tag for tag, _ in page_of(made, format).tags}
        assert not tags & {"script", "img", "a", "b", "code", "s", "del"}


TRICKY = st.lists(
    st.sampled_from([*"\\`*_[]()<>#+-=~|&!$:.;\n 1a李", "&lt;", "```", "---", "    ", "1. "]),
    min_size=1,
    max_size=12,
).map(lambda parts: "".join(parts).strip() or "a")


@settings(derandomize=True, max_examples=400, deadline=None)
@given(TRICKY, st.sampled_from(["body", "aloud"]), st.booleans(), st.booleans())
def test_any_text_comes_back_from_markdown_as_it_went_in(text, tone, led, struck):
    passage = Passage(text, tone, text if led else "", struck=struck)
    blocks = [Heading(1, text), passage, Grid(["h"], [[text]])]
    page = Page(MARKDOWN.render(as_markdown(Book("plain", text, text, [], blocks))))
    said = f"{text}:" * led + text + "(undone)" * struck
    assert squeezed(page.text) == squeezed(f"{text * 3}{said}h{text}")
    allowed = {"h1", "h2", "p", "em", "strong", "s", "br", "blockquote"}
    assert {tag for tag, _ in page.tags if not tag.startswith("t")} <= allowed


def test_the_html_needs_nothing_from_anywhere():
    for table in (finished(), worked_example()[0].table):
        html = keepsake(table, "", "html").decode()
        assert not [tag for tag in Page(html).tags if {"src", "href"} & set(tag[1])]
        assert set(re.findall(r"url\((.{15})", html)) == {"data:font/woff2"}


def test_the_json_is_versioned_and_has_each_line_once():
    table = finished()
    saved = json.loads(keepsake(table, "s2", "json"))
    stamp = {"format": "dreamtable-export", "version": 1, "game": "tears-in-rain", "seat": "s2"}
    assert saved.items() >= stamp.items()
    assert saved["journal"] == json.loads(encode(table.journal.whole("s2")))
    assert saved["view"]["private"]["card"] == table.views.of("s2").private.card


@each_readable
def test_a_lobby_exports(format):
    assert "Thedreamhasnotbegun." in read(Tears(["Ana"]).table, "s1", format)
    assert "Missionreport" in read(Session().table, "", format)


@each_readable
def test_a_game_with_no_keepsake_of_its_own_is_a_plain_journal(format):
    class Third(TearsInRain):
        id, title = "third", "A Third Game"

    game = Tears(game=Third())
    game.do("say", "s2", text="Hello", voice="character")
    in_order(read(game.table, "s1", format), "A Third Game", "Journal", "Bo: Hello")


def chatter(lines, text="Line {}."):
    journal = [Entry("character", text.format(n), "s1", "Host", n=n) for n in range(1, lines + 1)]
    return Session().table.views.view("s1"), journal


def test_a_long_pdf_is_whole_and_numbered_across_its_parts(monkeypatch):
    for limit in ("WHOLE_CHARACTERS", "PART_CHARACTERS"):
        monkeypatch.setattr(as_pdf, limit, 5000)
    pdf = export(*chatter(400), "pdf")
    pages = Pages(pdf)
    assert re.findall(r"Line(\d+)\.", "".join(pages)) == [str(n) for n in range(1, 401)]
    assert all(page.endswith(f".{n}") for n, page in enumerate(pages, 1))
    assert "".join(pages).count("Missionreport") == 1
    assert PdfReader(BytesIO(pdf)).metadata.title == "Mission report"


def test_line_breaks_count_towards_the_limit_of_a_pdf():
    with pytest.raises(Refusal, match="Export it as HTML"):
        export(*chatter(150, "a\n" * 2000), "pdf")


def test_a_tab_is_still_a_gap_on_paper():
    [page] = Pages(export(*chatter(1, "now\there"), "pdf")).pages
    assert "now here" in page.extract_text()


def test_a_word_of_any_length_stays_on_the_page():
    pdf = export(*chatter(1, "W" * 4000), "pdf")
    lines = [
        line for page in PdfReader(BytesIO(pdf)).pages for line in page.extract_text().split("\n")
    ]
    counts = [line.count("W") for line in lines]
    assert sum(counts) == 4000 and max(counts) < 90


def test_a_journal_too_long_for_a_pdf_is_refused_and_still_exports_otherwise():
    view, journal = chatter(3001, "four " * 800)
    with pytest.raises(Refusal, match="Export it as HTML") as refused:
        export(view, journal, "pdf")
    assert refused.value.code == "too_large"
    assert export(view, journal, "html").count(b"four ") == 3001 * 800
