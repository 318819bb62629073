"""`dreamtable dream`."""

from collections.abc import Iterator
from shutil import get_terminal_size
from textwrap import fill

from msgspec import to_builtins

from dreamtable.cli.options import Json, PackFile, Seed, dice_from
from dreamtable.cli.output import print_json, say
from dreamtable.games.dreamscapes.dreams.generator import generate
from dreamtable.games.dreamscapes.model.dream_moves import terms
from dreamtable.games.dreamscapes.model.foe_rules import rule_words
from dreamtable.games.dreamscapes.schema.foes import Foe
from dreamtable.games.dreamscapes.schema.missions import Hazard, Mission
from dreamtable.games.dreamscapes.schema.moves import Move
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.packs import load_pack

GAME = "dreamscapes"


def dream(*, seed: Seed = None, pack: PackFile = None, json: Json = False) -> None:
    """Roll up a mission for Dreamscapes & Deletions.

    Prints all that a GM needs, secrets included. Lines that start with > are read aloud.
    """
    _, content = load_pack(pack or GAME, GAME)
    if seed is None:
        # Chosen here, so that a mission worth keeping can be had again.
        seed = dice_from(None).randrange(1_000_000)
    mission = generate(content, dice_from(seed))
    foes = {id: content.foes[id] for place in mission.places.values() for id in place.foes}
    if json:
        print_json({"seed": seed, **to_builtins(mission, enc_hook=str), "foes": foes})
        return
    lines = [f"{mission.title.upper()} (seed {seed})", *_opening(mission)]
    for number, id in enumerate(mission.places, 1):
        lines += ["", f"{number}. {mission.places[id].name.upper()}", *_place(content, mission, id)]
    for foe in foes.values():
        lines += _foe(content, foe)
    lines += _ending(mission)
    width = max(30, min(get_terminal_size().columns, 100))
    say(*(fill(line, width, subsequent_indent="  ", break_on_hyphens=False) for line in lines))


def _opening(mission: Mission) -> Iterator[str]:
    yield f"> {mission.dreamer}"
    yield f"> {mission.orders}"
    yield f"> Dream law: {mission.law}"
    if mission.law_move:
        yield _move(mission.law_move)
    yield from ("", "SECRETS")
    for secret in mission.secrets.values():
        yield f"{secret.question} {secret.truth}"


def _place(pack: DreamscapesPack, mission: Mission, id: str) -> Iterator[str]:
    place = mission.places[id]
    yield f"> {place.text}"
    if place.note:
        yield place.note
    if place.oddity:
        yield from [f"> {place.oddity.sign}"] if place.oddity.sign else []
        yield _move(place.oddity)
    for foe, number in place.foes.items():
        yield f"Here: {pack.foes[foe].name}" + (f" × {number}" if number > 1 else "")
    if place.hazard:
        yield f"> {place.hazard.text} ({_stakes(pack, place.hazard)})"
    for _, _, clue in mission.clues_at(id):
        yield f"Clue ({clue.attribute.title() if clue.attribute else 'free'}): {clue.text}"
    if mission.target.place == id:
        yield f"> {mission.target.name}. {mission.target.text}"
        yield from (f"Asked {each.ask} {each.answer}" for each in mission.target.questions)
    if mission.exit.place == id:
        yield f"> The exit. {mission.exit.text}"
    for there, way in mission.ways_at(id):
        who, name = pack.classes[way.needs].name, mission.places[there].name
        yield f"> {way.sign} ({who} can open it, to {name}: {way.text})"
    if near := mission.neighbours(id):
        yield "Leads to: " + "; ".join(mission.places[each].name for each in near)


def _move(move: Move) -> str:
    return f"{move.label}: {move.text} {terms(move.effect, move.price, move.attribute)}"


def _stakes(pack: DreamscapesPack, hazard: Hazard) -> str:
    costs = [f"lose {hazard.harm} HP"] if hazard.harm else []
    if hazard.condition:
        condition = pack.conditions[hazard.condition]
        costs.append(f"become {condition.name}: {condition.text.rstrip('.')}")
    manners = f" Careful: {hazard.careful}." if hazard.careful else ""
    manners += f" Reckless: {hazard.reckless}." if hazard.reckless else ""
    return f"{hazard.save.title()} save, or {' and '.join(costs)}.{manners}"


def _foe(pack: DreamscapesPack, foe: Foe) -> Iterator[str]:
    tier = foe.numbers(pack.tiers)
    attacks = f", {tier.attacks} attacks" if tier.attacks > 1 else ""
    numbers = f"{tier.hp} HP, hits on {tier.to_hit}+, Defence {tier.defence}, {tier.damage}"
    yield ""
    yield f"{foe.name.upper()} ({'' if foe.hostile else 'peaceable; '}{numbers}{attacks})"
    yield f"> {foe.look} {foe.tell}"
    yield f"Wants: {foe.want}"
    yield f"Way past ({foe.way_past.attribute.title()}): {foe.way_past.text}"
    yield from (f"Would not work: {each.text} {each.result}" for each in foe.blunders)
    if foe.rule:
        yield f"Rule: {rule_words(pack, foe.rule)}"
    yield f"In a fight: {foe.behaviour.text}"


def _ending(mission: Mission) -> Iterator[str]:
    yield from ("", "THE CLOCK")
    for number, tick in enumerate(mission.clock, 1):
        yield f"> {number}. {tick}"
    yield from ("", "IF THEY DELETE", f"> {mission.epilogues.deleted}")
    yield from ("", "IF THEY SPARE", f"> {mission.epilogues.spared}")
    if third := mission.target.third_way:
        yield from ("", "A THIRD WAY", f"{third.label}. {third.text}", f"> {third.epilogue}")
    yield from ("", "IF TIME RUNS OUT", f"> {mission.epilogues.late}")
