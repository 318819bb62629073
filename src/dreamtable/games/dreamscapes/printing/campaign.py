"""A whole campaign as one book: each mission's story, the briefings, and who served."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby

from msgspec import Struct, json
from msgspec.structs import replace

from dreamtable.core.message import Text, joined, listed, msg, plural, spoken
from dreamtable.games.dreamscapes.model.words import ENDINGS
from dreamtable.games.dreamscapes.printing.keepsake import (
    by_mission,
    dossier,
    heart_traces,
    outcome,
)
from dreamtable.games.dreamscapes.view.campaign import Fallen, RecordView, Serving, campaign
from dreamtable.games.dreamscapes.view.seat import Handout
from dreamtable.printing.book import Block, Book, Grid, passage_of, said, titled
from dreamtable.table.journal import Entry
from dreamtable.table.view import TableView

contents = campaign

_COLUMNS = (msg("No."), msg("Mission"), msg("Target"), msg("Outcome"))
_TURNS = frozenset({"scene", "target", "fate", "out", "story", "character"})
"""The kinds of line that tell a mission's story, without its dice."""


class _Printed(Struct):
    """The part of a `Campaign` that goes in a book. The GM's plan does not."""

    missions: tuple[RecordView, ...]
    briefings: tuple[Handout, ...]
    team: tuple[Serving, ...]
    reserve: tuple[Serving, ...]
    fallen: tuple[Fallen, ...]


def keepsake(table: TableView, reader: str | None, shown: bytes, journal: Sequence[Entry]) -> Book:
    """A chapter for each mission that is over."""
    known = json.decode(shown, type=_Printed)
    blocks: list[Block] = []
    if known.missions:
        rows = [
            [str(past.number), past.title, past.target, spoken(ENDINGS[past.ending])]
            for past in known.missions
        ]
        blocks.append(Grid(tuple(map(str, _COLUMNS)), rows))
    for past, lines in zip(known.missions, by_mission(journal)[1:], strict=False):
        blocks += _chapter(past, lines, bool(table.gm))
    blocks += [*_briefings(known.briefings), *_service(known)]
    title = table.table_name or msg("The campaign")
    return dossier(table, reader, title, len(known.missions), blocks)


def _chapter(past: RecordView, lines: Sequence[Entry], has_gm: bool) -> Iterator[Block]:
    yield titled(1, lines[0].text)
    facts: list[tuple[Text, Text]] = [
        (msg("Dreamer"), past.dreamer),
        (msg("Orders"), past.orders),
        (msg("Who went"), listed(member.name for member in past.team) if past.team else ""),
    ]
    yield from (said(text, lead=lead) for lead, text in facts if text)
    yield titled(2, msg("The dream"))
    closing = (past.epilogue, past.debrief)
    for entry in dropwhile(lambda entry: entry.kind != "scene", lines):
        pictured_foe = entry.kind == "foe" and entry.picture
        if (
            (entry.kind in _TURNS or pictured_foe)
            and not entry.struck
            and entry.text not in closing
        ):
            yield passage_of(entry, "loud" if entry.kind in ("fate", "out") else "aloud")
    learnt = [finding for finding in past.findings if finding.kind in ("clue", "truth")]
    if learnt:
        yield titled(2, msg("What they learnt"))
    order = {finding.heading: at for at, finding in enumerate(learnt)}
    learnt.sort(key=lambda finding: (order[finding.heading], finding.kind == "truth"))
    for question, found in groupby(learnt, lambda finding: finding.heading):
        yield said(question, "loud")
        yield from (said(each.text, "aloud" if each.kind == "truth" else "body") for each in found)
    yield titled(2, msg("What came of it"))
    yield outcome(past.ending)
    yield from (said(text, "aloud") for text in closing if text)
    yield from heart_traces(lines, has_gm)


def _briefings(briefings: Sequence[Handout]) -> Iterator[Block]:
    if briefings:
        yield titled(1, msg("Briefings"))
    for briefing in briefings:
        yield titled(2, briefing.title)
        *first, last = map(said, briefing.text.split("\n\n"))
        yield from (*first, replace(last, picture=briefing.picture))


def _service(known: _Printed) -> Iterator[Block]:
    if known.team or known.reserve or known.fallen:
        yield titled(1, msg("Those who served"))
    for title, agents in ((msg("The team"), known.team), (msg("The reserve"), known.reserve)):
        if agents:
            yield titled(2, title)
        for agent in agents:
            survived = plural("{n} mission", "{n} missions", agent.missions)
            yield said(
                joined(agent.playbook, survived, agent.player, between=" · "), lead=agent.name
            )
            if carried := [*agent.gear, *agent.belongings.splitlines()]:
                yield said(listed(filter(None, carried), "comma"), "quiet")
    if known.fallen:
        yield titled(2, msg("The fallen"))
    for each in known.fallen:
        where = msg("Mission {number}: {title}", number=each.number, title=each.title)
        yield said(where, lead=each.name)
