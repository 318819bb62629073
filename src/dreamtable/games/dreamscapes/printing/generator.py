"""Rolling a dream by hand: one side to roll on, and files that give each entry in full."""

from collections.abc import Iterable, Iterator

from dreamtable.core.message import Text, joined, msg
from dreamtable.games.dreamscapes.dreams.generator import gate_hp
from dreamtable.games.dreamscapes.dreams.maps import FOES_ON_A_ROUTE
from dreamtable.games.dreamscapes.dreams.parts import Company, resident_pools
from dreamtable.games.dreamscapes.printing import entries
from dreamtable.games.dreamscapes.printing.cards import (
    Group,
    Run,
    Span,
    aloud,
    bold,
    cards,
    faces,
    label,
    labelled,
    line,
    marked,
    rollable,
    row,
    table,
)
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.dreamscapes.schema.tables import Dreamer, Quarry, Scene, Twist, Waking
from dreamtable.printing.typesetting import Sheet

Lines = list[list[Span]]

_BLANKS = msg("Italics are read aloud. Put in the names of the dreamer and the target.")
_CLUES = msg(
    "The thing found is free, what is noticed takes a roll, and what is heard takes Charisma."
)
_COMPANY: dict[Company, Text] = {
    "friendly": msg("Friendly residents"),
    "easier": msg("Easier foes"),
    "harder": msg("Harder foes"),
}
# In the order of the die in `maps`.
_JOINS = (
    ("1", msg("*A detour,* between two neighbours on the road.")),
    ("2", msg("*A back road,* from 1 to 3 or from 2 to 4.")),
    ("3", msg("*A halt,* in the middle of any link.")),
    ("4–5", msg("*A dead end,* off any place.")),
    ("6", msg("*A locked room,* off any place, by a way that needs a class. Only one.")),
)


def generator_sheets(pack: DreamscapesPack) -> Iterator[Sheet]:
    """The generator, and then its files."""
    tables = pack.tables
    moves = {each.law: each.move for each in tables.law_moves.values()}
    yield _generator(pack)
    yield _file(msg("Dreamers"), map(_dreamer, tables.dreamers.values()), _BLANKS)
    yield _file(msg("Targets"), map(_target, tables.targets.values()), joined(_BLANKS, _CLUES))
    yield _file(msg("Twists"), map(_twist, tables.twists.values()), joined(_BLANKS, _CLUES))
    yield _file(msg("Places"), ([_scene(each)] for each in tables.places.values()), _BLANKS)
    laws = (
        [line(aloud(x), *(entries.move_line(moves[x]) if x in moves else ()))] for x in tables.laws
    )
    exits = table(msg("Exits"), ([line(aloud(each))] for each in tables.exits))
    yield cards(msg("Laws and exits"), Run([table(msg("Laws"), laws), exits], hint=_BLANKS))
    ways = [
        [line(aloud(way.sign), label(pack.classes[way.needs].name), aloud(way.text))]
        for way in tables.ways.values()
        if way.needs in pack.classes
    ]
    clocks = table(msg("Clocks"), map(_clock, tables.clocks.values()))
    yield cards(msg("Clocks and ways"), Run(_some(clocks, table(msg("Ways"), ways)), hint=_BLANKS))
    *company, distortions = _encounters(pack)
    runs = (Run(groups, hint=_BLANKS) for groups in (_some(*company), [distortions]))
    yield cards(msg("Encounters"), *runs)


def _some(*groups: Group) -> list[Group]:
    return [group for group in groups if group.rows]


def _file(title: Text, lines: Iterable[Lines], hint: Text) -> Sheet:
    return cards(title, Run([table(title, lines)], hint=hint, ranged=True))


def _steps(title: Text, *steps: Text) -> Group:
    return Group(title, [row(marked(step), mark=str(n)) for n, step in enumerate(steps, 1)])


def _index(title: Text, names: Iterable[Text]) -> Group:
    rolled = rollable(names)
    words = [[label(faces(*span)), Span("plain", name)] for span, name in rolled["rows"]]
    # A long list is cut into rows, so that it can go on in the next column.
    rows = [row(*(x for each in words[n : n + 60] for x in each)) for n in range(0, len(words), 60)]
    return Group(title, rows, rolled["hint"])


def _generator(pack: DreamscapesPack) -> Sheet:
    tables = pack.tables
    story = _steps(
        msg("The story"),
        msg(
            "Roll a *dreamer,* a *target* and a *twist.* Make up the rest from their names, or "
            "look them up in their files. Roll again for anything that your table has met."
        ),
        msg("Add a *law,* a *clock* of six ticks and an *exit,* your own or from the files."),
    )
    shape = _steps(
        msg("The map"),
        msg(
            "Draw a *road* of four places. The first three belong to the dreamer, and the last "
            "to the target."
        ),
        msg("Roll two or three more *places,* and join each on by a d6. Use a d2 for the first."),
        msg(
            "One time in three, link two places that are two steps apart. Join two more by a "
            "*way* that needs a class. Neither may touch the target’s place."
        ),
    )
    joins = Group(msg("Joining a place on"), [row(marked(x), mark=n) for n, x in _JOINS], "d6")
    stock = _steps(
        msg("What is in it"),
        msg(
            "A *harder foe* guards place 3, or place 4 if 3 can be missed or comes second. Add "
            "*easier foes* until every route meets {n} groups. Some of them bring the guard "
            "towards {hp} HP.",
            n=FOES_ON_A_ROUTE,
            hp=gate_hp(pack),
        ),
        msg("Two quiet places have a *friendly resident,* and one has a *distortion.*"),
        msg(
            "The target and the twist have three *clues* each. One of the target’s is found at "
            "the start, and one of the twist’s with the guard. Each resident has heard one. The "
            "last two are noticed off the road, with Intelligence and with Willpower."
        ),
        msg("The *exit* is with the target, or at a dead end."),
    )
    indexes = (
        _index(msg("Dreamers"), (each.name for each in tables.dreamers.values())),
        _index(msg("Targets"), (each.heading or each.name for each in tables.targets.values())),
        _index(msg("Twists"), (each.question for each in tables.twists.values())),
        _index(msg("Places"), (each.name for each in tables.places.values())),
    )
    return cards(msg("Generator"), Run([story, shape, joins, stock, *indexes]))


def _scene(scene: Scene) -> list[Span]:
    return [
        *line(entries.titled(scene.name), aloud(scene.text), scene.note),
        *labelled(msg("Nook"), entries.names(list(scene.nooks))),
        *labelled(msg("Oddity"), *(entries.move_line(scene.oddity) if scene.oddity else ())),
    ]


def _dreamer(dreamer: Dreamer) -> Lines:
    who = line(entries.titled(dreamer.name), aloud(dreamer.text), aloud(dreamer.stake))
    return [who, *map(_scene, dreamer.places.values())]


def _secret(entry: Quarry | Twist) -> Lines:
    clues = entry.clues
    return [
        labelled(msg("Truth"), entry.truth),
        [
            *labelled(msg("Found"), aloud(clues.found)),
            *labelled(msg("Noticed"), aloud(clues.noticed)),
            *labelled(msg("Heard"), aloud(clues.heard)),
        ],
        [
            span
            for each in entry.questions
            for span in labelled(
                msg("After a clue") if each.about else msg("Asked"),
                bold(each.ask),
                aloud(each.answer),
            )
        ],
        [
            *labelled(msg("Deleted"), aloud(entry.deleted)),
            *labelled(msg("Spared"), aloud(entry.spared)),
        ],
    ]


def _target(target: Quarry) -> Lines:
    title = msg("{title}: {target}.", title=target.title, target=target.name)
    lines = [
        line(bold(title), *labelled(msg("Orders"), aloud(target.charge))),
        [
            *(_scene(target.lair) if target.lair else ()),
            *labelled(msg("On finding it"), aloud(target.text)),
        ],
        *_secret(target),
    ]
    if third := target.third_way:
        words = entries.titled(third.label), third.text, aloud(third.epilogue)
        lines.append(labelled(msg("A third way, knowing the truth"), *words))
    return lines


def _twist(twist: Twist) -> Lines:
    return [line(bold(twist.question)), *_secret(twist)]


def _clock(clock: Waking) -> Lines:
    ticks = [x for n, tick in enumerate(clock.ticks, 1) for x in labelled(str(n), aloud(tick))]
    return [[*ticks, *labelled(msg("Too late"), aloud(clock.late))]]


def _encounters(pack: DreamscapesPack) -> Iterator[Group]:
    for company, pool in resident_pools(pack).items():
        met = (
            [line(entries.counted(pack.foes[each.foe].name, each.number), aloud(each.doing))]
            for each in pool.values()
        )
        yield table(_COMPANY[company], met)
    hazards = ([entries.hazard_line(pack, each)] for each in pack.tables.distortions.values())
    yield table(msg("Distortions"), hazards)
