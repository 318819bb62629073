"""A mission on one side, with its places numbered and mapped."""

from msgspec.structs import asdict

from dreamtable.games.dreamscapes.model.words import ATTRIBUTES, ROLLS
from dreamtable.games.dreamscapes.schema.missions import Hazard, Mission
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.printing.typesetting import Sheet


def mission_sheet(pack: DreamscapesPack, mission: Mission) -> Sheet:
    """All that the GM needs but the foes' own files."""
    return {
        **asdict(mission),
        "kind": "mission",
        "name": mission.title,
        "secrets": [(secret.question, secret.truth) for secret in mission.secrets.values()],
        "places": [_place(pack, mission, id) for id in mission.places],
        "map": plan_of(mission),
    }


def plan_of(mission: Mission) -> dict[str, object]:
    """The places' numbers in columns, by distance from the start, and the links between them."""
    number, steps = _numbers(mission), mission.distances()
    return {
        "columns": [
            [number[id] for id in steps if steps[id] == step]
            for step in range(max(steps.values()) + 1)
        ],
        "links": [
            (number[id], number[other])
            for id in number
            for other in mission.neighbours(id)
            if number[id] < number[other]
        ],
        "target": number[mission.target.place],
    }


def stakes(pack: DreamscapesPack, hazard: Hazard) -> str:
    """The save, and what failing it costs."""
    costs = [f"lose {hazard.harm} HP"] if hazard.harm else []
    costs += [f"become {pack.conditions[hazard.condition].name}"] if hazard.condition else []
    return f"{ROLLS[hazard.save]}, or {' and '.join(costs)}."


def _numbers(mission: Mission) -> dict[str, int]:
    return {id: number for number, id in enumerate(mission.places, 1)}


def _place(pack: DreamscapesPack, mission: Mission, id: str) -> dict[str, object]:
    place, number, secrets = mission.places[id], _numbers(mission), list(mission.secrets)
    return {
        **asdict(place),
        "number": number[id],
        "start": id == mission.start,
        "links": [number[other] for other in mission.neighbours(id)],
        "foes": [
            (pack.foes[foe], count, pack.tiers[pack.foes[foe].tier])
            for foe, count in place.foes.items()
        ],
        "hazard": place.hazard and (place.hazard.text, stakes(pack, place.hazard)),
        "clues": [
            (secrets.index(secret) + 1, clue.attribute and ATTRIBUTES[clue.attribute], clue.text)
            for secret, _, clue in mission.clues_at(id)
        ],
        "target": mission.target if mission.target.place == id else None,
        "exit": mission.exit.text if mission.exit.place == id else None,
    }
