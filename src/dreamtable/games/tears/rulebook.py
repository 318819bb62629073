"""The rules of Tears in Rain in words, for the rules page and the printed sheet."""

from collections.abc import Mapping

from dreamtable.core.game import Rule, RuleSection
from dreamtable.core.text import listing
from dreamtable.games.tears import candles
from dreamtable.games.tears.guide import AIMS
from dreamtable.games.tears.options import marks_of
from dreamtable.games.tears.pack import TearsPack


def rulebook(pack: TearsPack, options: Mapping[str, str]) -> tuple[RuleSection, ...]:
    """Every rule and ruling, with this table's numbers."""
    return (
        RuleSection("The dream", _dream(pack)),
        RuleSection("Who plays whom", _roles(pack.dreamer, options["apparition"])),
        RuleSection("A scene", _scene(pack.dreamer, options["key_phrases"])),
        RuleSection("Candles and endings", _endings(pack.dreamer, marks_of(options))),
        RuleSection("Other numbers of players", _variants(pack.dreamer)),
    )


def _dream(pack: TearsPack) -> tuple[Rule, ...]:
    beads = candles.bowl(candles.PLAYERS)
    rounds = " ".join(
        f"In {milestone} you {aim}."
        for milestone, aim in zip(candles.MILESTONES, AIMS, strict=True)
    )
    return (
        Rule("author", pack.premise),
        Rule(
            "author",
            f"You need three players, {beads} beads in a bowl, a second bowl, a card each and "
            "three lit candles. Put out the other lights.",
        ),
        Rule("author", f"Play three rounds, with one scene for each player in each. {rounds}"),
    )


def _roles(dreamer: str, side: str) -> tuple[Rule, ...]:
    return (
        Rule(
            "author",
            f"Agree who is the {dreamer} first; the part moves one seat to the left after every "
            f"scene. Whoever sits opposite the {dreamer} is the apparition.",
        ),
        Rule(
            "ruling",
            f"Among three, nobody sits opposite, so the apparition is on the {dreamer}'s {side}. "
            "The other player is the witness, and listens.",
        ),
        Rule(
            "author",
            "In the first round, choose who your apparition is from the oracle. Write it on a "
            "card, show nobody, and keep it all game.",
        ),
        Rule("ruling", "Choose at any time before your first scene. Two cards may be the same."),
    )


def _scene(dreamer: str, key_phrases: str) -> tuple[Rule, ...]:
    verdicts = listing((f"{n} for a {effort} effort" for effort, n in candles.BEADS.items()), "or")
    deepening = Rule(
        "variant",
        "Key phrases deepen: alpha or beta under three candles, gamma under two, then delta.",
    )
    return (
        Rule(
            "author",
            f"The apparition takes {candles.HANDFUL} beads, then picks a trigger and a key phrase "
            "and strikes both off for good. They are only sparks: take them any way you like.",
        ),
        *([deepening] if key_phrases == "deepening" else []),
        Rule(
            "ruling",
            "Everyone sees the picks. A list that runs out starts again, without any entries "
            "that the table has removed.",
        ),
        Rule(
            "author",
            "The apparition sets the scene, and the two play it. Meet the failing head on, "
            "remember it, or escape into something gentler. It is a dream: it need not make "
            "sense, and you need not settle what is true.",
        ),
        Rule(
            "author",
            f"To end it, the apparition judges how the {dreamer} faced the need, and drops beads "
            f"in the second bowl: {verdicts}.",
        ),
        Rule("ruling", "Beads left in the hand return to the first bowl."),
    )


def _endings(dreamer: str, marks: tuple[int, ...]) -> tuple[Rule, ...]:
    return (
        Rule(
            "author" if marks == (5, 10, 15) else "variant",
            f"When the second bowl reaches {listing(map(str, marks))} beads, the {dreamer} reads "
            "the next narration and a candle goes out.",
        ),
        Rule("ruling", "The reader puts the candle out, and play waits until they have."),
        Rule(
            "author",
            f"With the third candle the {dreamer} dies, and the game stops there. If any candle "
            "outlasts the third round, they sink into a restless slumber that never ends.",
        ),
        Rule(
            "ruling",
            "Nobody wins. Keep a silence. Then anyone may turn over their own card, and say "
            "last words.",
        ),
    )


def _variants(dreamer: str) -> tuple[Rule, ...]:
    return (
        Rule(
            "variant",
            f"With {candles.MIN_PLAYERS} to {candles.MAX_PLAYERS} players, use {candles.bowl(1)} "
            "beads each. Multiply each candle's number by the players, divide by three and round "
            "up. With an even number, the apparition does sit opposite.",
        ),
        Rule(
            "variant",
            "On a screen, stand-ins can fill seats. One frames each of its scenes and asks a "
            f"question, and you judge your own answer. Alone, you are the {dreamer} throughout.",
        ),
    )
