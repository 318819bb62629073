"""A game of Dreamscapes & Deletions as a mission report.

The view knows only the present mission, so each one's traces are read back from the journal.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from dreamtable.core.message import Text, listed, msg, plural, spoken
from dreamtable.core.post import by_post
from dreamtable.games.dreamscapes.model.heart import Bands
from dreamtable.games.dreamscapes.model.words import ENDINGS
from dreamtable.games.dreamscapes.printing.traces import Trace
from dreamtable.printing.book import (
    Block,
    Book,
    Passage,
    Tone,
    passage_of,
    said,
    titled,
    whose_copy,
)
from dreamtable.table.journal import Entry
from dreamtable.table.view import TableView

_TONES: dict[str, Tone] = {
    **dict.fromkeys(("story", "scene", "control", "briefing", "truth", "target"), "aloud"),
    **dict.fromkeys(("crisis", "out", "fate", "debrief", "round", "clock"), "loud"),
    **dict.fromkeys(("keep", "secret", "note", "call"), "quiet"),
}
_MOVES = ("call", "keep", "note", "roll", "gm_roll", "foe_attack", "ability", "correction")
_TOLD = ("character", "whisper", "foe", "clue", "exit")
_KEY = msg("A dot is a roll or a rest, a ring a roll ignored, and a cross past the maximum.")


def keepsake(table: TableView, reader: str | None, shown: bytes, journal: Sequence[Entry]) -> Book:
    """For each mission: how it ended, each agent's trace, and the transcript."""
    lobby, *missions = by_mission(journal)
    tell = _as_a_story if by_post(table.options) else _mission
    blocks = [block for lines in missions for block in tell(lines, bool(table.gm))]
    if lobby:
        before = msg("Appendix: before the first mission") if missions else msg("So far")
        blocks += [titled(1, before), *map(_line, lobby)]
    return dossier(table, reader, msg("Mission report"), len(missions), blocks)


def by_mission(journal: Sequence[Entry]) -> list[Sequence[Entry]]:
    """The lines of the lobby, and then those of each mission."""
    starts = [n for n, entry in enumerate(journal) if entry.kind == "mission"]
    return [journal[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)]


def dossier(
    table: TableView, reader: str | None, title: Text, missions: int, blocks: Sequence[Block]
) -> Book:
    """These blocks, behind a cover that says who played."""
    players = [name for seat, name in table.names.items() if seat != table.gm]
    cover = [
        *([said(table.names[table.gm], lead=msg("Control"))] if table.gm else []),
        *([said(listed(players), lead=msg("In the field"))] if players else []),
        said(plural("{n} mission", "{n} missions", missions), lead=msg("On file")),
        whose_copy(table, reader),
    ]
    return Book(table.game, spoken(title), table.title, cover, blocks, str(msg("MOST SECRET")))


def heart_traces(lines: Sequence[Entry], has_gm: bool) -> Iterator[Block]:
    """A chart for each agent who took part in the mission of these lines."""
    traces, _ = _read_back([entry for entry in lines if not entry.struck], has_gm)
    yield titled(2, msg("Heart traces"))
    yield from (trace.chart() for trace in traces)
    yield said(_KEY, "quiet")


def outcome(ending: str) -> Passage:
    """How a mission ended, if it has."""
    how = ENDINGS.get(ending, msg("Still under way"))
    return said(msg("{ending}.", ending=how), "loud", msg("Outcome"))


def _mission(lines: Sequence[Entry], has_gm: bool) -> Iterator[Block]:
    standing = [entry for entry in lines if not entry.struck]
    yield titled(1, lines[0].text)
    yield outcome(_read_back(standing, has_gm)[1])
    yield from (
        said(entry.text, lead=msg("Finding")) for entry in standing if entry.kind == "truth"
    )
    yield from heart_traces(lines, has_gm)
    yield titled(2, msg("Transcript"))
    yield from map(_line, lines[1:])


def _as_a_story(lines: Sequence[Entry], has_gm: bool) -> Iterator[Block]:
    """A mission that was written by post: the tale first, and its arithmetic after."""
    yield titled(1, lines[0].text)
    for entry in lines[1:]:
        if entry.kind == "story" and not entry.character:
            yield replace(passage_of(entry), lead="")
        elif not _is_arithmetic(entry):
            yield passage_of(
                entry, _TONES.get(entry.kind, "body" if entry.kind in _TOLD else "quiet")
            )
    yield outcome(_read_back([entry for entry in lines if not entry.struck], has_gm)[1])
    yield from heart_traces(lines, has_gm)
    if arithmetic := [entry for entry in lines[1:] if _is_arithmetic(entry)]:
        yield titled(2, msg("How the dice fell"))
        yield from (passage_of(entry, "quiet") for entry in arithmetic)


def _is_arithmetic(entry: Entry) -> bool:
    data = entry.data or {}
    if entry.kind == "round":
        return bool(data.get("round", 1) != 1)
    figures = entry.kind not in _TONES and not data.keys().isdisjoint(("rate", "damage"))
    return figures or entry.kind in _MOVES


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
    if kind in ("out", "crisis") and "status" in data:
        trace.fate = data["status"]


def _line(entry: Entry) -> Passage:
    return passage_of(entry, _TONES.get(entry.kind))
