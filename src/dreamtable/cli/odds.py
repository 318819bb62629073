"""`dreamtable odds`. Each command takes the keywords of the question that it asks."""

from collections.abc import Callable, Mapping
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, get_args

import cyclopts

from dreamtable.catalogue import parts_named
from dreamtable.cli.bars import as_rows, decimal, print_bars
from dreamtable.cli.options import Json, PackFile
from dreamtable.cli.output import print_json, say, say_wrapped
from dreamtable.cli.roll import DiceWords, read_dice
from dreamtable.odds import expressions
from dreamtable.packs import load_pack

app = cyclopts.App(name="odds")


@app.command
def dice(*words: DiceWords, json: Json = False) -> None:
    """The chance of every total of any dice."""
    answer = expressions.dice(read_dice(words))
    if json:
        print_json(answer)
        return
    say(f"{answer.label}: {answer.expression}" if answer.label else answer.expression)
    say(f"Mean {decimal(answer.mean)}", "")
    print_bars("Total", as_rows(answer.distribution), "At least")
    say_wrapped("", str(answer.policy))


def _declare(
    question: Callable[..., Any], terms: Mapping[str, str], game: str, show: Callable[[Any], None]
) -> None:
    def command(*, pack: Path | None = None, json: bool = False, **asked: Any) -> None:
        answer = question(pack=load_pack(str(pack), game)[1] if pack else None, **asked)
        if json:
            print_json(answer)
        else:
            show(answer)
            say_wrapped("", str(answer.policy))

    options = [
        *(_option(keyword, terms) for keyword in signature(question).parameters.values()),
        Parameter("json", Parameter.KEYWORD_ONLY, default=False, annotation=Json),
    ]
    vars(command)["__signature__"] = Signature(options)
    command.__annotations__ = {option.name: option.annotation for option in options}
    app.command(command, name=question.__name__, help=question.__doc__)


def _option(keyword: Parameter, terms: Mapping[str, str]) -> Parameter:
    if keyword.name == "pack":
        return keyword.replace(annotation=PackFile)
    typed = keyword.annotation
    # What may be given as text is read by the question itself.
    if str in get_args(typed):
        typed = str | None if keyword.default is None else str
    return keyword.replace(
        annotation=Annotated[typed, cyclopts.Parameter(help=terms[keyword.name])]
    )


for _game, _part in parts_named("commands.odds").items():
    for _question in _part.ODDS.questions:
        _declare(_question, _part.ODDS.terms, _game, _part.SHOWN[_question])
