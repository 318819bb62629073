"""The HTTP routes for exact odds. Each takes the keywords of the question that it asks."""

from collections.abc import Callable
from inspect import Parameter, getdoc, signature
from typing import Any

from aiohttp import web
from msgspec import Struct, json

from dreamtable import odds, packs
from dreamtable.core.fields import Field
from dreamtable.core.refusal import Refusal
from dreamtable.core.spelling import among
from dreamtable.games.dreamscapes.model.checks import D20
from dreamtable.games.dreamscapes.model.options import OPTIONS
from dreamtable.games.dreamscapes.questions.asking import bands_at
from dreamtable.games.tears import candles
from dreamtable.games.tears.options import option_fields
from dreamtable.odds.expressions import DiceAnswer
from dreamtable.odds.terms import TERMS
from dreamtable.protocol.messages import encode
from dreamtable.server.auth.access import address_of
from dreamtable.server.http.routing import ROOMS, Routes, read_number, reply

routes = Routes()

# Less than the terminal allows: the workers are shared, and the answer may be going to a phone.
_DICE_SECONDS = 0.5
_QUERY = TERMS | {
    "expression": "Dice such as `4d6kh3`. Write + as %2B.",
    "pack": "The name of a built-in pack.",
    "as": "`fractions` for exact strings such as `7/20` (the default), or `decimals` for numbers.",
}
_ENCODERS = {"fractions": encode, "decimals": json.Encoder(enc_hook=float).encode}


class OddsChoices(Struct):
    """What the built-in packs allow. Each span is its lowest and highest value."""

    ages: tuple[int, int]
    maximums: dict[int, int]
    resting: tuple[int, ...]
    faces: tuple[int, int]
    classes: dict[str, str]
    tiers: dict[str, str]
    verdicts: list[str]
    players: tuple[int, int]
    usual_players: int
    options: dict[str, Field]


@routes("GET", "/api/odds", reply=OddsChoices)
async def odds_choices(_: web.Request) -> web.Response:
    """The values that odds questions can take."""
    pack = packs.builtin("dreamscapes")
    options = (*OPTIONS, *option_fields(packs.builtin("tears-in-rain")))
    return reply(
        OddsChoices(
            ages=(pack.heart.ages[0], pack.heart.ages[-1]),
            maximums={age: bands_at(pack, age).maximum for age in pack.heart.ages},
            resting=pack.heart.resting,
            faces=(1, D20),
            classes={id: playbook.name for id, playbook in pack.classes.items()},
            tiers={id: tier.name for id, tier in pack.tiers.items()},
            verdicts=list(candles.BEADS),
            players=(candles.MIN_PLAYERS, candles.MAX_PLAYERS),
            usual_players=candles.PLAYERS,
            options={field.name: field for field in options if field.name in TERMS},
        )
    )


def dice(expression: str) -> DiceAnswer:
    """The chance of every total of a dice expression."""
    return odds.dice(expression, seconds=_DICE_SECONDS)


def _declare(question: Callable[..., Struct], game: str = "") -> None:
    takes = signature(question)
    query = {name: _QUERY[name] for name in [*takes.parameters, "as"]}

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


def _read(request: web.Request, parameter: Parameter) -> object:
    if parameter.name not in request.query:
        if parameter.default is Parameter.empty:
            raise Refusal("bad_request", f"`{parameter.name}` is needed.")
        return parameter.default
    if parameter.annotation in (int, int | None):
        return read_number(request, parameter.name)
    return request.query[parameter.name]


def _answer(question: Callable[..., Struct], asked: dict[str, Any], game: str, form: str) -> bytes:
    if asked.get("pack") is not None:
        asked["pack"] = packs.builtin(among("The pack", asked["pack"], packs.builtin_names(game)))
    return _ENCODERS[form](question(**asked))


_declare(dice)
_declare(odds.heart, "dreamscapes")
_declare(odds.ages, "dreamscapes")
_declare(odds.roll, "dreamscapes")
_declare(odds.defences, "dreamscapes")
_declare(odds.duel, "dreamscapes")
_declare(odds.tears, "tears-in-rain")
