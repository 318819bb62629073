"""`dreamtable odds`."""

from pathlib import Path
from typing import Annotated, Any

from cyclopts import App, Parameter

from dreamtable import odds
from dreamtable.cli.bars import as_rows, decimal, percent, print_bars, print_table
from dreamtable.cli.options import Json, PackFile
from dreamtable.cli.output import print_json, say, say_wrapped
from dreamtable.cli.roll import DiceWords, read_dice
from dreamtable.core.text import counted, listing
from dreamtable.games.dreamscapes.checks import Manner
from dreamtable.games.dreamscapes.odds.duel import Fighter
from dreamtable.games.dreamscapes.odds.throws import Reroll
from dreamtable.games.tears.candles import PLAYERS
from dreamtable.odds.asking import ARREST, SPARE_DIE
from dreamtable.odds.terms import TERMS
from dreamtable.packs import load_pack

app = App(name="odds", help="Work out exact odds, for any dice and for both games.")

_HELP = {name: Parameter(help=meaning) for name, meaning in TERMS.items()}
HowRolled = Annotated[Manner, _HELP["manner"]]
Rerolls = Annotated[Reroll, _HELP["reroll"]]
SpareDie = Annotated[str, _HELP["spare_die"]]

_ZONES = {"below": "below the optimum", "optimum": "in the optimum", "above": "above the optimum"}


@app.command(sort_key=1)
def dice(*words: DiceWords, json: Json = False) -> None:
    """The chance of every total of any dice."""
    answer = odds.dice(read_dice(words))
    if json:
        return print_json(answer)
    say(f"{answer.label}: " * bool(answer.label) + answer.expression)
    say(f"Mean {decimal(answer.mean)}", "")
    print_bars("Total", as_rows(answer.distribution), "At least")
    return say_wrapped("", answer.policy)


@app.command(sort_key=2)
def heart(
    *,
    age: Annotated[int, _HELP["age"]],
    resting: Annotated[int, _HELP["resting"]],
    manner: HowRolled = "plain",
    spare_die: SpareDie = SPARE_DIE,
    pack: PackFile = None,
    json: Json = False,
) -> None:
    """How many d20 rolls an agent makes before a crisis."""
    answer = odds.heart(
        age=age, resting=resting, manner=manner, spare_die=spare_die, pack=_pack(pack)
    )
    if json:
        return print_json(answer)
    bands = answer.bands
    say(
        f"Age {age}: resting {resting}, optimum {bands.low}–{bands.high}, maximum {bands.maximum}",
        f"Mean {manner} rolls to a crisis: {decimal(answer.mean_rolls_to_crisis)}",
        f"Mean rolls made in the optimum: {decimal(answer.mean_rolls_in_optimum)}",
        "",
    )
    print_bars("Crisis on roll", as_rows(answer.distribution, most=30), "Gets this far")
    return say_wrapped("", answer.policy)


@app.command(sort_key=3)
def ages(
    *,
    resting: Annotated[int, _HELP["resting"]],
    manner: HowRolled = "plain",
    spare_die: SpareDie = SPARE_DIE,
    pack: PackFile = None,
    json: Json = False,
) -> None:
    """The bands at every age, and how many rolls they last."""
    answer = odds.ages(resting=resting, manner=manner, spare_die=spare_die, pack=_pack(pack))
    if json:
        return print_json(answer)
    print_table(
        ("Age", "Optimum", "Maximum", "Mean rolls to crisis", "In optimum"),
        (
            (
                str(it.age),
                f"{it.bands.low}–{it.bands.high}",
                str(it.bands.maximum),
                f"{float(it.mean_rolls_to_crisis):.2f}",
                f"{float(it.mean_rolls_in_optimum):.2f}",
            )
            for it in answer.ages
        ),
    )
    return say_wrapped("", answer.policy)


@app.command(sort_key=4)
def roll(
    *,
    age: Annotated[int, _HELP["age"]],
    heart_rate: Annotated[int, _HELP["heart_rate"]],
    need: Annotated[int | None, _HELP["need"]] = None,
    defence: Annotated[int | None, _HELP["defence"]] = None,
    under: Annotated[int | None, _HELP["under"]] = None,
    manner: HowRolled = "plain",
    reroll: Rerolls = "never",
    spare_die: SpareDie = SPARE_DIE,
    pack: PackFile = None,
    json: Json = False,
) -> None:
    """One d20 roll and its rerolls: success, crisis and beats."""
    answer = odds.roll(
        age=age,
        heart_rate=heart_rate,
        need=need,
        defence=defence,
        under=under,
        manner=manner,
        reroll=reroll,
        spare_die=spare_die,
        pack=_pack(pack),
    )
    if json:
        return print_json(answer)
    say(f"A {manner} roll at Heart Rate {heart_rate}, {_ZONES[answer.zone]} at age {age}")
    say(f"Mean beats added: {decimal(answer.mean_beats)}", "")
    print_bars("Outcome", {"Success": answer.success, "Crisis": answer.crisis})
    return say_wrapped("", answer.policy)


@app.command(sort_key=5)
def defences(
    *,
    age: Annotated[int, _HELP["age"]],
    heart_rate: Annotated[int, _HELP["heart_rate"]],
    need: Annotated[int, _HELP["need"]],
    reroll: Rerolls = "never",
    spare_die: SpareDie = SPARE_DIE,
    pack: PackFile = None,
    json: Json = False,
) -> None:
    """The chance to hit each Defence, in each manner."""
    answer = odds.defences(
        age=age,
        heart_rate=heart_rate,
        need=need,
        reroll=reroll,
        spare_die=spare_die,
        pack=_pack(pack),
    )
    if json:
        return print_json(answer)
    print_table(
        ("Defence", *map(str.capitalize, answer.manners)),
        (
            (str(defence), *(percent(it[defence].success) for it in answer.manners.values()))
            for defence in answer.manners["plain"]
        ),
    )
    return say_wrapped("", answer.policy)


@app.command(sort_key=6)
def duel(
    *,
    agent: Annotated[str, _HELP["agent"], Parameter(alias="--class")] = "security",
    foe: Annotated[str, _HELP["foe"]] = "elite",
    age: Annotated[int | None, _HELP["age"]] = None,
    resting: Annotated[int | None, _HELP["resting"]] = None,
    heart_rate: Annotated[int | None, _HELP["heart_rate"]] = None,
    hp: Annotated[int | None, _HELP["hp"]] = None,
    foe_hp: Annotated[int | None, _HELP["foe_hp"]] = None,
    manner: HowRolled = "plain",
    reroll: Rerolls = "never",
    spare_die: SpareDie = SPARE_DIE,
    arrest: Annotated[str, _HELP["arrest"]] = ARREST,
    pack: PackFile = None,
    json: Json = False,
) -> None:
    """One agent against one foe: win, dropped or arrest."""
    answer = odds.duel(
        agent=agent,
        foe=foe,
        age=age,
        resting=resting,
        heart_rate=heart_rate,
        hp=hp,
        foe_hp=foe_hp,
        manner=manner,
        reroll=reroll,
        spare_die=spare_die,
        arrest=arrest,
        pack=_pack(pack),
    )
    if json:
        return print_json(answer)
    say(
        f"{answer.agent}: {_numbers(answer.agent_numbers)}",
        f"{answer.foe}: {_numbers(answer.foe_numbers)}",
        f"Age {answer.age}, from Heart Rate {answer.heart_rate}, with {manner} attacks",
        "",
    )
    print_bars("Outcome", {"Win": answer.win, "Dropped": answer.dropped, "Arrest": answer.arrest})
    return say_wrapped("", f"At least one crisis: {percent(answer.crisis)}", answer.policy)


@app.command(sort_key=7)
def tears(
    *,
    weights: Annotated[str, _HELP["weights"]] = "1,1,1",
    candles: Annotated[str | None, _HELP["candles"]] = None,
    players: Annotated[int, _HELP["players"]] = PLAYERS,
    pack: PackFile = None,
    json: Json = False,
) -> None:
    """How Tears in Rain ends, by how kindly the table judges."""
    answer = odds.tears(
        weights=weights, candles=candles, players=players, pack=_pack(pack, "tears-in-rain")
    )
    if json:
        return print_json(answer)
    say(
        f"Candles go out at {listing(map(str, answer.candles))} beads",
        "Verdicts: " + ", ".join(f"{share} {name}" for name, share in answer.verdicts.items()),
        "",
    )
    deaths = {f"Death in scene {scene}": it for scene, it in answer.death_by_scene.items()}
    print_bars("Ending", {**deaths, "Slumber": answer.slumber})
    return say_wrapped("", answer.policy)


def _pack(path: Path | None, game: str = "dreamscapes") -> Any:
    return load_pack(str(path), game)[1] if path else None


def _numbers(fighter: Fighter) -> str:
    return (
        f"{fighter.hp} HP, hits on {fighter.to_hit}+, Defence {fighter.defence},"
        f" {fighter.damage} damage, {counted(fighter.attacks, 'attack')}"
    )
