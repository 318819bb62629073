"""A mission on paper. One that is too long for a side becomes the job, and then the places."""

from collections.abc import Iterator
from string import ascii_uppercase

from dreamtable.core.message import Text, joined, listed, msg
from dreamtable.games.dreamscapes.model.dream_moves import law_of, terms
from dreamtable.games.dreamscapes.model.variant import strain_words
from dreamtable.games.dreamscapes.model.ways import shut_ways
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES
from dreamtable.games.dreamscapes.printing import entries
from dreamtable.games.dreamscapes.printing.cards import (
    Group,
    Row,
    Run,
    aloud,
    bold,
    cards,
    label,
    labelled,
    line,
    row,
)
from dreamtable.games.dreamscapes.schema.foes import Foe
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.printing.typesetting import Sheet

_KEY = msg(
    "Italics are read aloud. A clue that names no attribute is free. A dotted way needs a class."
)


def mission_sheet(pack: DreamscapesPack, mission: Mission) -> Sheet:
    """All that the GM needs, foes included."""
    law, plan = (msg("Law"), mission.law), plan_of(pack, mission)
    brief = [
        (msg("Dreamer"), mission.dreamer),
        (msg("Orders"), mission.orders),
        (msg("Target"), mission.target.name),
        law,
    ]
    letters = _letters(mission)
    questions = [(letters[id], secret.question) for id, secret in mission.secrets.items()]
    job = [group for group in _job(mission) if group.rows]
    places = [_place(pack, mission, id) for id in mission.places]
    return cards(
        mission.title,
        Run(job, msg("Mission"), _KEY, _stated(*brief), plan),
        Run(places, msg("Mission: the places"), "", _stated(law, *questions), plan, True),
    )


def plan_of(pack: DreamscapesPack, mission: Mission) -> dict[str, object]:
    """The places' numbers in columns, by distance from the start, and what joins them."""
    number, steps = _numbers(mission), mission.distances(by_ways=False)
    for id, step in mission.distances().items():
        steps.setdefault(id, step)
    columns = [[id for id in steps if steps[id] == step] for step in sorted({*steps.values()})]
    return {
        "columns": [[number[id] for id in column] for column in columns],
        "links": [
            (number[id], number[other])
            for id in number
            for other in mission.neighbours(id)
            if number[id] < number[other]
        ],
        "ways": [(number[id], number[w.to]) for id, w in mission.ways() if w.needs in pack.classes],
        "target": number[mission.target.place],
    }


def _stated(*facts: tuple[Text, str]) -> list[tuple[Text, Text]]:
    return [(name, words) for name, words in facts if words]


def _numbers(mission: Mission) -> dict[str, int]:
    return {id: number for number, id in enumerate(mission.places, 1)}


def _letters(mission: Mission) -> dict[str, str]:
    return dict(zip(mission.secrets, ascii_uppercase, strict=False))


def _job(mission: Mission) -> Iterator[Group]:
    letters, target, ends = _letters(mission), mission.target, mission.epilogues
    secrets = mission.secrets.items()
    yield Group(
        msg("Secrets"), [row(bold(s.question), s.truth, mark=letters[i]) for i, s in secrets]
    )
    if law := law_of(mission):
        usual = line(terms(law.effect, law.price, law.attribute))
        yield Group(
            msg("Invoking the law"), [Row([entries.move_line(law) if mission.law_move else usual])]
        )
    yield Group(msg("The clock"), [row(aloud(tick), box=True) for tick in mission.clock])
    if mission.strain:
        yield Group(msg("No GM"), [row(strain_words(mission))])
    questions = [
        row(
            each.about and label(msg("After a clue to {secret}", secret=letters[each.about])),
            bold(each.ask),
            aloud(each.answer),
            box=True,
        )
        for each in target.questions
    ]
    yield Group(msg("Questions for the target"), questions)
    endings = [
        labelled(msg("Deleted"), aloud(ends.deleted)),
        labelled(msg("Spared"), aloud(ends.spared)),
        labelled(msg("Too late"), aloud(ends.late)),
    ]
    if third := target.third_way:
        name = msg(
            "A third way, knowing {secrets}", secrets=listed(letters[n] for n in third.needs)
        )
        endings.append(
            labelled(name, entries.titled(third.label), third.text, aloud(third.epilogue))
        )
    yield Group(msg("Debrief"), [Row([ending]) for ending in endings if ending])


def _place(pack: DreamscapesPack, mission: Mission, id: str) -> Group:
    number, place = _numbers(mission), mission.places[id]
    near = [str(number[other]) for other in mission.neighbours(id)]
    hint = joined(
        msg("Start") if id == mission.start else None,
        msg("leads to {places}", places=listed(near, "comma")) if near else None,
        between=" · ",
    )
    rows = [row(aloud(place.text), barred=True), row(place.note), *_contents(pack, mission, id)]
    return Group(
        place.name, [each for each in rows if any(each.lines)], hint, True, str(number[id])
    )


def _contents(pack: DreamscapesPack, mission: Mission, id: str) -> Iterator[Row]:
    place, letters = mission.places[id], _letters(mission)
    if place.hazard:
        yield row(label(msg("Hazard")), *entries.hazard_line(pack, place.hazard))
    for kind, count in place.foes.items():
        yield _foe(pack, pack.foes[kind], count)
    for secret, _, clue in mission.clues_at(id):
        name = msg("Clue {secret}", secret=letters[secret])
        name_and_roll = joined(name, clue.attribute and ATTRIBUTES[clue.attribute], between=", ")
        how = entries.manners(clue.careful, clue.reckless)
        yield row(label(name_and_roll), aloud(clue.text), *how, box=True)
    if place.oddity:
        yield row(label(msg("Oddity")), *entries.move_line(place.oddity), box=True)
    for there, way in shut_ways(pack, mission, id):
        role, number = pack.classes[way.needs].name, _numbers(mission)[there]
        opened = label(msg("{role} opens it, to {place}", role=role, place=number))
        yield row(label(msg("Way")), aloud(way.sign), opened, aloud(way.text))
    if mission.target.place == id:
        target = mission.target
        yield row(label(msg("Target")), entries.titled(target.name), aloud(target.text))
    if mission.exit.place == id:
        yield row(label(msg("Exit")), aloud(mission.exit.text))


def _foe(pack: DreamscapesPack, foe: Foe, count: int) -> Row:
    met = line(
        label(msg("Foe") if foe.hostile else msg("Resident")),
        entries.counted(foe.name, count),
        entries.fighting_numbers(foe.numbers(pack.tiers)),
        aloud(foe.look),
        aloud(foe.tell),
    )
    return Row([met, entries.handling(pack, foe, fights=foe.hostile)])
