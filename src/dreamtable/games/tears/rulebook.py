"""The rules of Tears in Rain in words, for the rules page and the printed sheet."""

from collections.abc import Mapping

from dreamtable.core.game import Rule, RuleSection
from dreamtable.core.house_rules import house_sections
from dreamtable.core.message import listed, msg
from dreamtable.games.tears import candles
from dreamtable.games.tears.options import marks_of
from dreamtable.games.tears.pack import TearsPack


def rulebook(pack: TearsPack, options: Mapping[str, str]) -> tuple[RuleSection, ...]:
    """Every rule and ruling, with this table's numbers."""
    return (
        RuleSection(msg("The dream"), _dream(pack)),
        RuleSection(msg("Who plays whom"), _roles(pack.dreamer, options["apparition"])),
        RuleSection(msg("A scene"), _scene(pack.dreamer, options["key_phrases"])),
        RuleSection(msg("Candles and endings"), _endings(pack.dreamer, marks_of(options))),
        RuleSection(msg("Other numbers of players"), _variants(pack.dreamer)),
        *house_sections(pack.house_rules),
    )


def _dream(pack: TearsPack) -> tuple[Rule, ...]:
    pieces = msg(
        "You need three players, {beads} beads in a bowl, a second bowl, a card each and three lit "
        "candles. Put out the other lights.",
        beads=candles.bowl(candles.PLAYERS),
    )
    rounds = msg(
        "Play three rounds, with one scene for each player in each. In The Need you work out who "
        "the apparition is, and what it needs. In The Solution you decide how to meet the "
        "apparition's need. In The Fallout you live with what came of it."
    )
    return Rule("author", pack.premise), Rule("author", pieces), Rule("author", rounds)


def _roles(dreamer: str, side: str) -> tuple[Rule, ...]:
    turns = msg(
        "Agree who is the {dreamer} first; the part moves one seat to the left after every scene. "
        "Whoever sits opposite the {dreamer} is the apparition.",
        dreamer=dreamer,
    )
    left = msg(
        "Among three, nobody sits opposite, so the apparition is on the {dreamer}'s left. The "
        "other player is the witness, and listens.",
        dreamer=dreamer,
    )
    right = msg(
        "Among three, nobody sits opposite, so the apparition is on the {dreamer}'s right. The "
        "other player is the witness, and listens.",
        dreamer=dreamer,
    )
    card = msg(
        "In the first round, choose who your apparition is from the oracle. Write it on a card, "
        "show nobody, and keep it all game."
    )
    when = msg("Choose at any time before your first scene. Two cards may be the same.")
    return (
        Rule("author", turns),
        Rule("ruling", left if side == "left" else right),
        Rule("author", card),
        Rule("ruling", when),
    )


def _scene(dreamer: str, key_phrases: str) -> tuple[Rule, ...]:
    prompts = msg(
        "The apparition takes {beads} beads, then picks a trigger and a key phrase and strikes "
        "both off for good. They are only sparks: take them any way you like.",
        beads=candles.HANDFUL,
    )
    deepening = msg(
        "Key phrases deepen: alpha or beta under three candles, gamma under two, then delta."
    )
    picks = msg(
        "Everyone sees the picks. A list that runs out starts again, without any entries that the "
        "table has removed."
    )
    playing = msg(
        "The apparition sets the scene, and the two play it. Meet the failing head on, remember "
        "it, or escape into something gentler. It is a dream: it need not make sense, and you need "
        "not settle what is true."
    )
    verdict = msg(
        "To end it, the apparition judges how the {dreamer} faced the need, and drops beads in the "
        "second bowl: {positive} for a positive effort, {neutral} for a neutral effort or "
        "{negative} for a negative effort.",
        dreamer=dreamer,
        **candles.BEADS,
    )
    return (
        Rule("author", prompts),
        *([Rule("variant", deepening)] if key_phrases == "deepening" else []),
        Rule("ruling", picks),
        Rule("author", playing),
        Rule("author", verdict),
        Rule("ruling", msg("Beads left in the hand return to the first bowl.")),
    )


def _endings(dreamer: str, marks: tuple[int, ...]) -> tuple[Rule, ...]:
    candle = msg(
        "When the second bowl reaches {marks} beads, the {dreamer} reads the next narration and a "
        "candle goes out.",
        marks=listed(map(str, marks)),
        dreamer=dreamer,
    )
    ending = msg(
        "With the third candle the {dreamer} dies, and the game stops there. If any candle "
        "outlasts the third round, they sink into a restless slumber that never ends.",
        dreamer=dreamer,
    )
    afterwards = msg(
        "Nobody wins. Keep a silence. Then anyone may turn over their own card, and say last words."
    )
    return (
        Rule("author" if marks == (5, 10, 15) else "variant", candle),
        Rule("ruling", msg("The reader puts the candle out, and play waits until they have.")),
        Rule("author", ending),
        Rule("ruling", afterwards),
    )


def _variants(dreamer: str) -> tuple[Rule, ...]:
    numbers = msg(
        "With {fewest} to {most} players, use {beads} beads each. Multiply each candle's number by "
        "the players, divide by three and round up. With an even number, the apparition does sit "
        "opposite.",
        fewest=candles.MIN_PLAYERS,
        most=candles.MAX_PLAYERS,
        beads=candles.bowl(1),
    )
    stand_ins = msg(
        "On a screen, stand-ins can fill seats. One frames each of its scenes, asks a question and "
        "replies to your answer, and you judge yourself. Alone, you are the {dreamer} throughout.",
        dreamer=dreamer,
    )
    return Rule("variant", numbers), Rule("variant", stand_ins)
