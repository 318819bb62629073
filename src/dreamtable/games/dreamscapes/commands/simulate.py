"""`dreamtable simulate`."""

import csv
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from cyclopts import Parameter
from msgspec.structs import asdict
from rich.progress import Progress

from dreamtable.cli.bars import print_table
from dreamtable.cli.options import Json, PackFile, Seed, dice_from
from dreamtable.cli.output import console, print_json, say, say_wrapped
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import listing, printable, quoted
from dreamtable.games.dreamscapes.model.options import DEFAULTS, GENERATED
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.dreamscapes.simulation.study import Study, runs_of
from dreamtable.games.dreamscapes.simulation.summary import Estimate, Summary, share, summarise
from dreamtable.packs import load_pack

GAME = "dreamscapes"

_FOE = re.compile(r"(?:([0-9]{1,6}) ?[x×*]? )?(\S+)")
_SHARES = {
    "finished": "Finished",
    "crisis": "Anyone had a crisis",
    "arrest": "Anyone went into arrest",
    "ejected": "Anyone was ejected",
}

Result = tuple[Study, Summary]


def simulate(
    *,
    mission: str | None = None,
    foes: str | None = None,
    party: str | None = None,
    policy: Literal[
        "cautious",
        "daring",
        "both",
        "bright",
        "always-plain",
        "always-careful",
        "always-reckless",
        "diving-3",
        "diving-12",
    ] = "cautious",
    runs: int = 1000,
    rest: str = DEFAULTS["rest"],
    arrest: str = DEFAULTS["arrest"],
    spare_die: str = DEFAULTS["spare_die"],
    seed: Seed = None,
    pack: PackFile = None,
    workers: int | None = None,
    json: Json = False,
    as_csv: Annotated[bool, Parameter(name="--csv", show_default=False)] = False,
) -> None:
    """Play many missions or fights of Dreamscapes & Deletions by the real rules.

    With neither `--mission` nor `--foes`, it plays every mission in the pack.

    Parameters
    ----------
    mission
        A mission's id, or `new` for a newly generated one each run.
    foes
        Play one fight instead, against foes or tiers such as `"boss, 3 minion"`.
    party
        Classes, such as `security,support`. One of each if left out.
    policy
        How the agents play. `both` is `cautious` and `daring`.
    runs
        How many times to play each.
    rest
        The table option: `half` or `d20`.
    arrest
        The table option: `save` or `instant`.
    spare_die
        The table option: `ignored` or `counts`.
    workers
        How many cores to use. All of them if left out.
    as_csv
        Print CSV, for a spreadsheet.
    """
    if json and as_csv:
        raise Refusal("bad_value", "Choose --json or --csv, not both.")
    if mission is not None and foes is not None:
        raise Refusal("bad_value", "Choose --mission or --foes, not both.")
    _, content = load_pack(pack or GAME, GAME)
    team = tuple(_items(party)) if party is not None else tuple(content.classes)[:4]
    options = {"rest": rest, "arrest": arrest, "spare_die": spare_die}
    enemy = _read_foes(foes) if foes is not None else {}
    studies = [
        Study(content, team, id, enemy, name, options)
        for id in ([GENERATED] if enemy else _missions(content, mission))
        for name in (("cautious", "daring") if policy == "both" else (policy,))
    ]
    seed = dice_from(None).randrange(1_000_000) if seed is None else seed
    results = list(_run(studies, runs, seed, workers))
    if json:
        rows = [_heading(study) | asdict(summary) for study, summary in results]
        print_json({"seed": seed, "party": team, "options": options, "results": rows})
    elif as_csv:
        _print_csv(results, seed)
    else:
        _print_tables(results, seed)


def _items(text: str) -> list[str]:
    return [" ".join(item.split()) for item in text.lower().split(",") if item.strip()]


def _read_foes(text: str) -> dict[str, int]:
    foes: Counter[str] = Counter()
    for item in _items(text) or [""]:
        if not (found := _FOE.fullmatch(item)):
            raise Refusal("bad_value", f"Cannot read the foe {quoted(item)}. Try “boss, 3 minion”.")
        foes[found[2]] += int(found[1] or 1)
    return dict(foes)


def _missions(pack: DreamscapesPack, id: str | None) -> list[str]:
    if id is None:
        return list(pack.missions)
    return [GENERATED if id == "new" and id not in pack.missions else id]


def _run(studies: Sequence[Study], runs: int, seed: int, workers: int | None) -> Iterator[Result]:
    errors = console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        for number, study in enumerate(studies, 1):
            played = runs_of(study, runs, seed, workers)
            yield (
                study,
                summarise(bar.track(played, runs, description=f"{number} of {len(studies)}")),
            )


def _heading(study: Study) -> dict[str, str]:
    if study.foes:
        subject = ", ".join(f"{count} {id}" for id, count in study.foes.items())
    else:
        subject = "new" if study.mission == GENERATED else study.mission
    return {
        "kind": "fight" if study.foes else "mission",
        "subject": subject,
        "policy": study.policy,
    }


def _figures(summary: Summary) -> Iterator[tuple[str, str, Estimate]]:
    for name in (*_SHARES, "rounds", "rests"):
        yield "", name, getattr(summary, name)
    for id, figures in summary.classes.items():
        yield from ((id, name, estimate) for name, estimate in asdict(figures).items())


def _print_csv(results: Sequence[Result], seed: int) -> None:
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(
        ["kind", "subject", "policy", "seed", "runs", "class", "figure", "value", "low", "high"]
    )
    for study, summary in results:
        for id, name, it in _figures(summary):
            what = _heading(study).values()
            out.writerow((*what, seed, summary.runs, id, name, it.value, it.low, it.high))


def _print_tables(results: Sequence[Result], seed: int) -> None:
    for study, summary in results:
        written, classes = study.pack.missions.get(study.mission), study.pack.classes
        title = written.title if written else "Generated missions"
        subject = f"A fight with {_heading(study)['subject']}" if study.foes else title
        say(f"{subject}, {study.policy}")
        rows = [(label, _percent(getattr(summary, name))) for name, label in _SHARES.items()]
        rows.append(("Rounds of fighting", _number(summary.rounds)))
        rows += [] if study.foes else [("Rests", _number(summary.rests))]
        if choices := sum(summary.manners.values()):
            chosen = sorted(summary.manners.items())
            rows += [(f"Approaches that are {m}", _percent(share(n, choices))) for m, n in chosen]
        print_table(("In a run", "Simulated"), rows)
        by_class = (
            (
                printable(classes[id].name),
                _number(it.crises),
                _percent(it.arrest),
                _percent(it.ejected),
            )
            for id, it in summary.classes.items()
        )
        print_table(("Each agent", "Crises", "Arrest", "Ejected"), by_class)
        say("")
    party = listing(classes[id].name for id in study.party)
    say_wrapped(
        f"{summary.runs:,} runs each, of {party}, with seed {seed}. "
        "Brackets hold 95% confidence intervals."
    )


def _percent(it: Estimate) -> str:
    return f"{it.value:.1%} ({it.low * 100:.1f}–{it.high * 100:.1f})"


def _number(it: Estimate) -> str:
    return f"{it.value:.2f} ({it.low:.2f}–{it.high:.2f})"
