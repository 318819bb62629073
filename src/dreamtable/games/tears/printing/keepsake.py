"""A game of Tears in Rain as a small book."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, json

from dreamtable.core.message import Text, listed, msg, plural
from dreamtable.core.post import by_post
from dreamtable.games.tears.candles import CANDLES
from dreamtable.games.tears.printing import drawings
from dreamtable.games.tears.state import Scene
from dreamtable.games.tears.view import TearsPrivate, TearsView
from dreamtable.games.tears.wording import MILESTONES
from dreamtable.printing.book import (
    Block,
    Book,
    Figure,
    Grid,
    Heading,
    Passage,
    Tone,
    passage_of,
    whose_copy,
)
from dreamtable.table.journal import Entry
from dreamtable.table.view import TableView

_TONES: dict[str, Tone] = {
    **dict.fromkeys(("card", "beads", "candle", "fact", "prompts", "doing"), "quiet"),
    **dict.fromkeys(("narration", "gathering", "last_words"), "aloud"),
    **dict.fromkeys(("ending", "reveal"), "loud"),
}
_MOVES = ("card", "prompts", "fact", "beads", "candle")
_EFFORTS = {"positive": msg("positive"), "neutral": msg("neutral"), "negative": msg("negative")}
_COLUMNS = (msg("Round"), msg("Came to"), msg("With"), msg("Beads"))


class _Own(Struct):
    private: TearsPrivate | None


def keepsake(table: TableView, reader: str | None, shown: bytes, journal: Sequence[Entry]) -> Book:
    """Each apparition across the three rounds, and the dream as it was played.

    A dream that was written by post comes first, so that nothing gives it away.
    """
    view, own = json.decode(shown, type=TearsView), json.decode(shown, type=_Own).private
    cards = (
        {reader: str(msg("{card} (not revealed)", card=own.card))}
        if reader and own and own.card
        else {}
    )
    cover: list[Block] = [
        _candles(view.candles_lit),
        Passage(view.premise, "aloud"),
        Passage(str(_how_it_stands(view)), "loud"),
        whose_copy(table, reader),
    ]
    apparitions = _apparitions(table, view, {**cards, **view.revealed})
    if by_post(table.options):
        blocks = [*_dream(view, journal, written=True), *apparitions]
    else:
        blocks = [*apparitions, *_dream(view, journal, written=False)]
    players = str(msg("Dreamt by {names}", names=listed(table.names.values())))
    return Book(table.game, view.setting, players, cover, blocks)


def _how_it_stands(view: TearsView) -> Text:
    if not view.scenes:
        return msg("The dream has not begun.")
    scenes = plural("{n} scene", "{n} scenes", sum(bool(scene.effort) for scene in view.scenes))
    beads = plural("{n} bead", "{n} beads", view.beads_spent)
    if view.ending == "death":
        return msg("It ended in death, after {scenes} and {beads}.", scenes=scenes, beads=beads)
    if view.ending == "slumber":
        return msg("It ended in slumber, after {scenes} and {beads}.", scenes=scenes, beads=beads)
    return msg("It goes on, after {scenes} and {beads}.", scenes=scenes, beads=beads)


def _apparitions(table: TableView, view: TearsView, cards: dict[str, str]) -> Iterator[Block]:
    seats = dict.fromkeys(scene.apparition for scene in view.scenes)
    if seats:
        yield Heading(1, str(msg("The apparitions")))
    for seat in seats:
        yield Heading(2, cards.get(seat, str(msg("A card face down"))))
        if seat in view.visitors:
            yield Passage(str(view.visitors[seat]), "loud")
        yield Passage(str(msg("Played by {name}", name=table.names[seat])), "quiet")
        rows = [_meeting(table, scene) for scene in view.scenes if scene.apparition == seat]
        yield Grid(tuple(map(str, _COLUMNS)), rows)
        for scene in view.scenes:
            if scene.apparition == seat and scene.decision:
                yield Passage(scene.decision, "body", str(msg("Decided")))
        if seat in view.guesses:
            yield Passage(view.guesses[seat], "body", str(msg("Taken for")))
        if seat in view.last_words:
            yield Passage(view.last_words[seat], "aloud", str(msg("Last words")))
    if view.facts:
        yield Heading(2, str(msg("What was learnt of the {dreamer}", dreamer=view.dreamer)))
        yield from (Passage(fact.text, "loud") for fact in view.facts)


def _meeting(table: TableView, scene: Scene) -> list[str | Figure]:
    prompts = (
        str(msg("“{trigger}” and “{phrase}”", trigger=scene.trigger, phrase=scene.key_phrase))
        if scene.trigger
        else ""
    )
    beads = _beads(scene) if scene.effort else ""
    return [str(MILESTONES[scene.round - 1]), table.names[scene.crewmember], prompts, beads]


def _dream(view: TearsView, journal: Sequence[Entry], written: bool) -> Iterator[Block]:
    """The lines, with rounds as chapters. One that was `written` needs no account of its moves."""
    untold = _MOVES if written else ()
    if next((each.kind for each in journal if each.kind not in untold), "round") != "round":
        yield Heading(1, str(msg("Before the dream")))
    scenes, lit, scene = iter(view.scenes), CANDLES, None
    for entry in journal:
        kind = entry.kind
        if kind in ("round", "scene"):
            scene = next(scenes) if kind == "scene" else scene
            if written and kind == "scene" and scene and scene.key_phrase:
                yield Heading(2, str(msg("“{phrase}”", phrase=scene.key_phrase)))
                yield passage_of(entry, "quiet")
            else:
                yield Heading(1 if kind == "round" else 2, str(entry.text))
            continue
        if kind not in untold:
            yield passage_of(entry, _TONES.get(entry.kind))
        if kind == "beads" and scene:
            yield _beads(scene)
        elif kind == "ending" and (view.last_words or view.revealed):
            yield Heading(1, str(msg("Afterwards")))
        elif kind == "candle" and scene:
            lit -= 1
            yield _candles(lit)


def _beads(scene: Scene) -> Figure:
    effort = str(_EFFORTS[str(scene.effort)])
    alt = str(plural("{n} bead: {effort}", "{n} beads: {effort}", scene.beads, effort=effort))
    return Figure("mark", drawings.beads(scene.beads), alt, f"{'●' * scene.beads} {effort}")


def _candles(lit: int) -> Figure:
    alt = str(msg("{lit} of {candles} candles burning", lit=lit, candles=CANDLES))
    burning = [n >= CANDLES - lit for n in range(CANDLES)]
    return Figure("emblem", drawings.candles(burning), alt, f"{'🕯️' * lit} {alt}".strip())
