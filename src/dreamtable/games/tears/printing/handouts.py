"""The sheet and the cards."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict, replace

from dreamtable.core.house_rules import house_sheets
from dreamtable.core.message import msg, plural
from dreamtable.core.refusal import Refusal
from dreamtable.games.tears import candles
from dreamtable.games.tears.game import GAME
from dreamtable.games.tears.options import marks_of
from dreamtable.games.tears.oracles import Oracles, fresh_oracles
from dreamtable.games.tears.printing import drawings
from dreamtable.games.tears.wording import AIMS, EFFORTS, MILESTONES
from dreamtable.printing.kit import Kit, Order
from dreamtable.printing.typesetting import Sheet

_PLAYERS = range(candles.MIN_PLAYERS, candles.MAX_PLAYERS + 1)
_CARDS_A_SIDE = 9
_WORDS = {
    "three_candles": msg("Three lit candles"),
    "candle": msg("A lit candle"),
    "players": msg("Players"),
    "beads": msg("Beads"),
    "candles": msg("Candles"),
    "safety": msg("Agree first what to leave out. Anyone may call a pause, and need not say why."),
    "apparitions": (msg("Apparitions"), msg("choose in secret, and leave no mark here")),
    "triggers": (msg("Triggers"), msg("strike one off for each scene")),
    "key_phrases": (msg("Key phrases"), msg("and one of these")),
    "lists": {
        "alpha": msg("alpha"),
        "beta": msg("beta"),
        "gamma": msg("gamma"),
        "delta": msg("delta"),
    },
    "bowl": (msg("The second bowl"), msg("fill in each bead as it is dropped")),
    "scenes": msg("Scenes played"),
    "narrations": (msg("The candles"), msg("read aloud, slowly, then put one out")),
    "end": (msg("The end"), msg("read one, then keep a silence")),
    "death": msg("Death"),
    "slumber": msg("Slumber"),
    "dreaming": msg("You are dreaming, and do not know it."),
    "apparition": msg("The apparition"),
    "framing": msg(
        "Take {handful} beads. Strike off a trigger and a key phrase. Say where you both are, and "
        "play it out.",
        handful=candles.HANDFUL,
    ),
    "judging": msg("Then judge the effort:"),
    "witness": msg("The witness"),
    "listening": msg("Listen. Note what you all learn."),
    "no_flame": msg("With no flame, turn this over."),
    "your_apparition": msg("Your apparition"),
    "i_am": msg("I am"),
    "i_need": msg("and I need"),
    "face_down": msg("Keep this face down until the end."),
}


def kit(order: Order, players: int = candles.PLAYERS, oracles: Oracles | None = None) -> Kit:
    """One sheet of two sides, then the cards."""
    if order.part not in (None, "all", "players"):
        raise Refusal(
            "bad_part",
            msg("{game} has no GM, so all of its pages are the players'.", game=GAME.title),
        )
    if players not in _PLAYERS:
        raise Refusal(
            "bad_value",
            msg(
                "{game} takes {fewest} to {most} players.",
                game=GAME.title,
                fewest=_PLAYERS[0],
                most=_PLAYERS[-1],
            ),
        )
    marks = candles.marks_for(marks_of(order.options), players)
    lists = fresh_oracles(order.pack) if oracles is None else oracles
    sheets = [_rules(order), _oracles(order, lists, players, marks), *_cards(order, players, marks)]
    sheets += house_sheets(order.pack.house_rules)
    return Kit("games/tears/printing/templates/handouts.typ", order.pack.title, sheets)


def order_for(order: Order, view: Mapping[str, Any]) -> Order:
    """The kit for as many as sit at a table, without the entries that they have taken out."""
    # Once play begins, turns are what count: someone alone has stand-ins that take none.
    players = view["most_scenes"] // len(MILESTONES) or len(view["seats"])
    players = players if players in _PLAYERS else candles.PLAYERS
    return replace(order, own={"players": players, "oracles": view["oracles"]})


def _rules(order: Order) -> Sheet:
    marks = marks_of(order.options)
    return {
        "kind": "rules",
        "name": msg("The rules"),
        "words": _WORDS,
        "premise": order.pack.premise,
        "sections": [
            each
            for each in GAME.rules(order.pack, order.options)
            if each.rules[0].source != "house"
        ],
        "parties": [
            {"players": n, "beads": candles.bowl(n), "marks": candles.marks_for(marks, n)}
            for n in _PLAYERS
        ],
        "content_note": GAME.content_note,
        "credit": order.pack.credit,
        "drawing": drawings.candles([True] * candles.CANDLES),
    }


def _oracles(order: Order, oracles: Oracles, players: int, marks: tuple[int, ...]) -> Sheet:
    return {
        "kind": "oracles",
        "name": msg("The oracles and narrations"),
        "oracles": {name: [entry.text for entry in oracle] for name, oracle in oracles.items()},
        "narrations": asdict(order.pack.narrations),
        "rounds": list(zip(MILESTONES, AIMS, strict=True)),
        "players": players,
        "beads": candles.bowl(players),
        "marks": marks,
        "readings": [plural("At {n} bead", "At {n} beads", mark) for mark in marks],
        "drawing": drawings.candles([True], stub=True),
    }


def _cards(order: Order, players: int, marks: tuple[int, ...]) -> list[Sheet]:
    cards: list[Mapping[str, object]] = [
        *({"kind": role} for role in ("dreamer", "apparition", "witness")),
        *(
            {"kind": "candle", "mark": plural("Out at {n} bead", "Out at {n} beads", mark)}
            for mark in marks
        ),
        *[{"kind": "secret"}] * players,
    ]
    cards += [{"kind": "secret"}] * (-len(cards) % _CARDS_A_SIDE)
    return [
        {
            "kind": "cards",
            "name": msg("The cards"),
            "cards": cards[first : first + _CARDS_A_SIDE],
            "dreamer": msg("The {dreamer}", dreamer=order.pack.dreamer),
            "rounds": list(zip(MILESTONES, AIMS, strict=True)),
            "verdicts": [
                (EFFORTS[effort], drawings.beads(n)) for effort, n in candles.BEADS.items()
            ],
            "drawing": drawings.candles([True]),
        }
        for first in range(0, len(cards), _CARDS_A_SIDE)
    ]
