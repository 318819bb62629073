"""A game of Dreamscapes & Deletions as a mission report.

The view knows only the present mission, so each one's traces are read back from the journal.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import convert

from dreamtable.core.text import counted, listing
from dreamtable.games.dreamscapes.model.heart import Bands
from dreamtable.games.dreamscapes.model.words import ENDINGS
from dreamtable.games.dreamscapes.printing.traces import Trace
from dreamtable.printing.book import (
    Block,
    Book,
    Heading,
    Passage,
    Tone,
    passage_of,
    whose_copy,
)
from dreamtable.table.journal import Entry
from dreamtable.table.view import TableView

_TONES: dict[str, Tone] = {
    **dict.fromkeys(("story", "scene", "control", "briefing", "truth", "target"), "aloud"),
    **dict.fromkeys(("crisis", "out", "fate", "debrief", "round", "clock"), "loud"),
    **dict.fromkeys(("keep", "secret", "note", "call"), "quiet"),
}
_KEY = "A dot is a roll or a rest, a ring a roll ignored, and a cross past the maximum."


def keepsake(table: TableView, reader: str | None, shown: bytes, journal: Sequence[Entry]) -> Book:
    """For each mission: how it ended, each agent's trace, and the transcript."""
    starts = [n for n, entry in enumerate(journal) if entry.kind == "mission"]
    lobby, *missions = (
        journal[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)
    )
    players = listing(name for seat, name in table.names.items() if seat != table.gm)
    cover = [
        *([Passage(table.names[table.gm], lead="Control")] if table.gm else []),
        *([Passage(players, lead="In the field")] if players else []),
        Passage(counted(len(missions), "mission"), lead="On file"),
        whose_copy(table, reader),
    ]
    blocks = [block for lines in missions for block in _mission(lines, bool(table.gm))]
    if lobby:
        blocks.append(Heading(1, "Appendix: before the first mission" if missions else "So far"))
    return Book("dossier", "Mission report", table.title, cover, [*blocks, *map(_line, lobby)])


def _mission(lines: Sequence[Entry], has_gm: bool) -> Iterator[Block]:
    standing = [entry for entry in lines if not entry.struck]
    traces, ending = _read_back(standing, has_gm)
    yield Heading(1, str(lines[0].text))
    yield Passage(f"{ENDINGS.get(ending, 'Still under way')}.", "loud", "Outcome")
    yield from (
        Passage(str(entry.text), lead="Finding") for entry in standing if entry.kind == "truth"
    )
    yield Heading(2, "Heart traces")
    yield Passage(_KEY, "quiet")
    yield from (trace.chart() for trace in traces)
    yield Heading(2, "Transcript")
    yield from map(_line, lines[1:])


def _read_back(lines: Sequence[Entry], has_gm: bool) -> tuple[list[Trace], str]:
    """The traces of all who took part, and the ending if there has been one."""
    traces = {agent["agent"]: _at_rest(agent) for agent in lines[0].data["team"]}
    ending = ""
    for entry in lines:
        data = entry.data or {}
        if entry.kind == "debrief":
            ending = data["ending"]
        elif "bands" in data and (not ending or (ending == "lost" and has_gm)):
            # A newcomer takes up a GM's lost mission. After any other debrief they wait.
            traces[data["agent"]], ending = _at_rest(data), ""
        elif not ending and data.get("agent") in traces:
            _record(traces[data["agent"]], entry.kind, data)
    return list(traces.values()), ending


def _at_rest(agent: dict[str, Any]) -> Trace:
    bands = convert(agent["bands"], Bands)
    return Trace(agent["name"], bands, [bands.resting])


def _record(trace: Trace, kind: str, data: dict[str, Any]) -> None:
    if "ignored" in data:
        trace.ignored.add(len(trace.rates) - 1)
    if "rate" in data:
        trace.rates.append(data["rate"])
    trace.rolls += kind == "roll"
    trace.crises += kind == "crisis" and "need" in data
    if kind == "out":
        trace.fate = data["status"]


def _line(entry: Entry) -> Passage:
    return passage_of(entry, _TONES.get(entry.kind))
