"""How `dreamtable odds` prints the answer to each question."""

from dreamtable.cli.bars import as_rows, decimal, percent, print_bars, print_table
from dreamtable.cli.output import say
from dreamtable.core.text import counted
from dreamtable.games.dreamscapes.api import ODDS as ODDS
from dreamtable.games.dreamscapes.odds.duel import Fighter
from dreamtable.games.dreamscapes.questions.duels import DuelAnswer, duel
from dreamtable.games.dreamscapes.questions.hearts import AgesAnswer, HeartAnswer, ages, heart
from dreamtable.games.dreamscapes.questions.rolls import DefencesAnswer, RollAnswer, defences, roll

_ZONES = {"below": "below the optimum", "optimum": "in the optimum", "above": "above the optimum"}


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


SHOWN = {heart: _heart, ages: _ages, roll: _roll, defences: _defences, duel: _duel}
