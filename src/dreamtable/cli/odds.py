"""`dreamtable odds`. Each command takes the keywords of the question that it asks."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, TypeVar

import cyclopts

from dreamtable import odds
from dreamtable.cli.bars import as_rows, decimal, percent, print_bars, print_table
from dreamtable.cli.options import Json, PackFile
from dreamtable.cli.output import print_json, say, say_wrapped
from dreamtable.cli.roll import DiceWords, read_dice
from dreamtable.core.text import counted, listing
from dreamtable.games.dreamscapes.odds.duel import Fighter
from dreamtable.games.dreamscapes.questions.duels import DuelAnswer
from dreamtable.games.dreamscapes.questions.hearts import AgesAnswer, HeartAnswer
from dreamtable.games.dreamscapes.questions.rolls import DefencesAnswer, RollAnswer
from dreamtable.games.tears.questions import Numbers, TearsAnswer
from dreamtable.odds.terms import TERMS
from dreamtable.packs import load_pack

app = cyclopts.App(name="odds")

Answer = TypeVar(
    "Answer", HeartAnswer, AgesAnswer, RollAnswer, DefencesAnswer, DuelAnswer, TearsAnswer
)

_ZONES = {"below": "below the optimum", "optimum": "in the optimum", "above": "above the optimum"}


@app.command
def dice(*words: DiceWords, json: Json = False) -> None:
    """The chance of every total of any dice."""
    answer = odds.dice(read_dice(words))
    if json:
        print_json(answer)
        return
    say(f"{answer.label}: {answer.expression}" if answer.label else answer.expression)
    say(f"Mean {decimal(answer.mean)}", "")
    print_bars("Total", as_rows(answer.distribution), "At least")
    say_wrapped("", answer.policy)


def _declare(question: Callable[..., Answer], game: str, show: Callable[[Answer], None]) -> None:
    def command(*, pack: Path | None = None, json: bool = False, **asked: Any) -> None:
        answer = question(pack=load_pack(str(pack), game)[1] if pack else None, **asked)
        if json:
            print_json(answer)
        else:
            show(answer)
            say_wrapped("", answer.policy)

    options = [
        *map(_option, signature(question).parameters.values()),
        Parameter("json", Parameter.KEYWORD_ONLY, default=False, annotation=Json),
    ]
    vars(command)["__signature__"] = Signature(options)
    command.__annotations__ = {option.name: option.annotation for option in options}
    app.command(command, name=question.__name__, help=question.__doc__)


def _option(keyword: Parameter) -> Parameter:
    if keyword.name == "pack":
        return keyword.replace(annotation=PackFile)
    typed = {Numbers: str, Numbers | None: str | None}.get(keyword.annotation, keyword.annotation)
    return keyword.replace(
        annotation=Annotated[typed, cyclopts.Parameter(help=TERMS[keyword.name])]
    )


def _heart(answer: HeartAnswer) -> None:
    bands = answer.bands
    say(
        f"Age {answer.age}: resting {bands.resting}, optimum {bands.low}–{bands.high},"
        f" maximum {bands.maximum}",
        f"Mean {answer.manner} rolls to a crisis: {decimal(answer.mean_rolls_to_crisis)}",
        f"Mean rolls made in the optimum: {decimal(answer.mean_rolls_in_optimum)}",
        "",
    )
    print_bars("Crisis on roll", as_rows(answer.distribution, most=30), "Gets this far")


def _ages(answer: AgesAnswer) -> None:
    rows = (
        (
            str(it.age),
            f"{it.bands.low}–{it.bands.high}",
            str(it.bands.maximum),
            f"{float(it.mean_rolls_to_crisis):.2f}",
            f"{float(it.mean_rolls_in_optimum):.2f}",
        )
        for it in answer.ages
    )
    print_table(("Age", "Optimum", "Maximum", "Mean rolls to crisis", "In optimum"), rows)


def _roll(answer: RollAnswer) -> None:
    say(f"A {answer.manner} roll, made {_ZONES[answer.zone]}")
    say(f"Mean beats added: {decimal(answer.mean_beats)}", "")
    print_bars("Outcome", {"Success": answer.success, "Crisis": answer.crisis})


def _defences(answer: DefencesAnswer) -> None:
    say(f"The chance that an attack hits, made {_ZONES[answer.zone]}", "")
    rows = (
        (str(defence), *(percent(it[defence].success) for it in answer.manners.values()))
        for defence in answer.manners["plain"]
    )
    print_table(("Defence", *map(str.capitalize, answer.manners)), rows)


def _duel(answer: DuelAnswer) -> None:
    say(
        f"{answer.agent}: {_numbers(answer.agent_numbers)}",
        f"{answer.foe}: {_numbers(answer.foe_numbers)}",
        f"Age {answer.age}, from Heart Rate {answer.heart_rate}, with {answer.manner} attacks",
        f"Chance of at least one crisis: {percent(answer.crisis)}",
        "",
    )
    print_bars("Outcome", {"Win": answer.win, "Dropped": answer.dropped, "Arrest": answer.arrest})


def _numbers(fighter: Fighter) -> str:
    return (
        f"{fighter.hp} HP, hits on {fighter.to_hit}+, Defence {fighter.defence},"
        f" {fighter.damage} damage, {counted(fighter.attacks, 'attack')}"
    )


def _tears(answer: TearsAnswer) -> None:
    say(
        f"Candles go out at {listing(map(str, answer.candles))} beads",
        "Verdicts: " + ", ".join(f"{share} {name}" for name, share in answer.verdicts.items()),
        "",
    )
    deaths = {f"Death in scene {scene}": it for scene, it in answer.death_by_scene.items()}
    print_bars("Ending", {**deaths, "Slumber": answer.slumber})


_declare(odds.heart, "dreamscapes", _heart)
_declare(odds.ages, "dreamscapes", _ages)
_declare(odds.roll, "dreamscapes", _roll)
_declare(odds.defences, "dreamscapes", _defences)
_declare(odds.duel, "dreamscapes", _duel)
_declare(odds.tears, "tears-in-rain", _tears)
