"""The HTTP routes for exact odds. Each takes the keywords of the question that it asks."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from inspect import Parameter, getdoc, signature
from typing import Any, Literal, get_origin, get_type_hints

from aiohttp import web
from msgspec import Struct, defstruct, json
from msgspec.structs import asdict

from dreamtable import packs
from dreamtable.catalogue import game_named, parts_named
from dreamtable.core.fields import Field
from dreamtable.core.message import msg, spoken
from dreamtable.core.questions import Odds
from dreamtable.core.refusal import Refusal
from dreamtable.core.spelling import among
from dreamtable.odds import expressions
from dreamtable.protocol.messages import encode
from dreamtable.server.http.access import address_of
from dreamtable.server.http.routing import ROOMS, Query, Routes, read_number, reply

routes = Routes()

# Less than the terminal allows: the workers are shared, and the answer may be going to a phone.
_DICE_SECONDS = 0.5
_ODDS: dict[str, Odds] = {id: api.ODDS for id, api in parts_named("api").items()}
_PACK = {"pack": "The name of a built-in pack."}
_AS = Query(
    "`fractions` for exact strings such as `7/20` (the default), or `decimals` for numbers.",
    Literal["fractions", "decimals"],
)
_ENCODERS = {
    "fractions": encode,
    "decimals": json.Encoder(
        enc_hook=lambda value: float(value) if isinstance(value, Fraction) else spoken(value)
    ).encode,
}

OddsChoices = defstruct(
    "OddsChoices",
    [
        *(
            field
            for odds in _ODDS.values()
            for field in get_type_hints(signature(odds.choices).return_annotation).items()
        ),
        ("options", dict[str, Field]),
    ],
)


@routes("GET", "/api/odds", reply=OddsChoices)
async def odds_choices(_: web.Request) -> web.Response:
    """The values that odds questions can take. Each span is its lowest and highest value."""
    choices: dict[str, Any] = {"options": {}}
    for game, odds in _ODDS.items():
        options = game_named(game).option_fields(packs.builtin(game))
        choices["options"] |= {field.name: field for field in options if field.name in odds.terms}
        choices |= asdict(odds.choices())
    return reply(OddsChoices(**choices))


def dice(expression: str) -> expressions.DiceAnswer:
    """The chance of every total of a dice expression."""
    return expressions.dice(expression, seconds=_DICE_SECONDS)


def _declare(question: Callable[..., Struct], terms: Mapping[str, str], game: str = "") -> None:
    takes = signature(question)
    query = {
        name: Query(terms[name], _kind(each), each.default is Parameter.empty)
        for name, each in takes.parameters.items()
    } | {"as": _AS}

    async def handler(request: web.Request) -> web.Response:
        rooms = request.app[ROOMS]
        rooms.jobs.spend(address_of(request))
        for name in request.query:
            among("A parameter", name, query)
        form = among("`as`", request.query.get("as", "fractions"), _ENCODERS)
        asked = {name: _read(request, each) for name, each in takes.parameters.items()}
        body = await rooms.workers.run(_answer, question, asked, game, form)
        return web.Response(body=body, content_type="application/json")

    handler.__name__, handler.__doc__ = f"odds_{question.__name__}", getdoc(question)
    path = f"/api/odds/{question.__name__}"
    routes("GET", path, reply=takes.return_annotation, query=query)(handler)


def _kind(parameter: Parameter) -> Any:
    if parameter.annotation in (int, int | None):
        return int
    return parameter.annotation if get_origin(parameter.annotation) is Literal else str


def _read(request: web.Request, parameter: Parameter) -> object:
    if parameter.name not in request.query:
        if parameter.default is Parameter.empty:
            raise Refusal("bad_request", msg("`{name}` is needed.", name=parameter.name))
        return parameter.default
    if _kind(parameter) is int:
        return read_number(request, parameter.name)
    return request.query[parameter.name]


def _answer(question: Callable[..., Struct], asked: dict[str, Any], game: str, form: str) -> bytes:
    if asked.get("pack") is not None:
        asked["pack"] = packs.builtin(among("The pack", asked["pack"], packs.builtin_names(game)))
    return _ENCODERS[form](question(**asked))


_declare(dice, {"expression": "Dice such as `4d6kh3`. Write + as %2B."})
for _game, _odds in _ODDS.items():
    for _question in _odds.questions:
        _declare(_question, {**_odds.terms, **_PACK}, _game)
