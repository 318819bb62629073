"""The workshop's slow work, for a worker process."""

from random import SystemRandom
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.core.sitting import Sitting
from dreamtable.printing.kit import Kit, Order
from dreamtable.printing.typesetting import Paper
from dreamtable.workshop import files
from dreamtable.workshop.guide import Difficulty, Note, Path, guide_of
from dreamtable.workshop.parts import Parts, document_of, overlaid, part_at
from dreamtable.workshop.review import advice_on, review, whole_draft


class Draft(Struct, frozen=True):
    """A seat's draft, with the table that it is for."""

    game: str
    sitting: Sitting[Any]
    parts: Parts


class Verdict(Struct):
    """The changed parts that are `ready` for the table, and those that their `needs` hold back."""

    ready: list[str]
    held: list[str]
    needs: list[Note]
    advice: list[Note]


def verdict(draft: Draft) -> Verdict:
    """What there is to say about a draft."""
    pack, ready, needs = review(draft.game, draft.sitting.pack, draft.parts)
    held = [name for name in draft.parts if name not in ready]
    return Verdict(list(ready), held, needs, advice_on(draft.game, pack))


def ready_file(draft: Draft) -> tuple[str, list[str]]:
    """The pack file with all of a draft that is ready, and the names of those parts."""
    pack, ready, _ = review(draft.game, draft.sitting.pack, draft.parts)
    return files.written(draft.game, document_of(pack)), list(ready)


def whole_file(draft: Draft) -> str:
    """The pack file with all of a draft."""
    return files.written(draft.game, whole_draft(draft.game, draft.sitting.pack, draft.parts))


def roll(draft: Draft, path: Path) -> Any:
    """A new value for a path, from the pack's tables as the draft has them."""
    pack = review(draft.game, draft.sitting.pack, draft.parts).pack
    whole = overlaid(document_of(draft.sitting.pack), draft.parts)
    sitting = replace(draft.sitting, pack=pack)
    return document_of(guide_of(draft.game).roll(sitting, whole, path, SystemRandom()))


def difficulty(draft: Draft, state: Any, path: Path) -> Difficulty:
    """How this table would fare."""
    sitting = replace(draft.sitting, pack=_with_ready(draft, path))
    return guide_of(draft.game).difficulty(state, sitting, path)


def pdf(draft: Draft, path: Path, paper: Paper) -> bytes:
    """The pages that hold a path, to print."""
    return _kit(draft, path).pdf(paper)


def proofs(draft: Draft, path: Path, paper: Paper) -> list[bytes]:
    """The same pages, to look at."""
    return _kit(draft, path).proofs(paper)


def _kit(draft: Draft, path: Path) -> Kit:
    order = Order(_with_ready(draft, path), dict(draft.sitting.options))
    return guide_of(draft.game).kit(order, path)


def _with_ready(draft: Draft, path: Path) -> Any:
    pack, ready, _ = review(draft.game, draft.sitting.pack, draft.parts)
    if part_at(draft.parts, path) != part_at(ready, path):
        raise Refusal("bad_pack", msg("Fill in what play needs first."))
    return pack
