"""The GM's offers about agents: their requests, rolls, harm, conditions and corrections."""

from itertools import starmap
from operator import attrgetter

from dreamtable.core.fields import PROSE_LENGTH, Choice, boolean, choice, integer, text
from dreamtable.core.memo import remembered
from dreamtable.core.message import msg
from dreamtable.core.offers import Offer, offer
from dreamtable.games.dreamscapes.model.agent import IN_DREAM, Status
from dreamtable.games.dreamscapes.model.checks import D20, NO_DEFENCE
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import Request, State
from dreamtable.games.dreamscapes.model.words import EVERYONE, MANNER_NAMES, NUMBERS, ROLLS
from dreamtable.games.dreamscapes.offers.parts import Named, named, pick
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

_ALL = (EVERYONE, msg("Everyone"))
_WHO = attrgetter("id", "name", "status")
_LIMITS = {
    "heart_rate": (1, 400),
    "hp": (0, 200),
    "uses": (0, 20),
    "crises": (0, 20),
    "max_hp": (1, 200),
    "defence": (2, NO_DEFENCE),
}
_CORRECTIONS = [
    integer(name, label, *_LIMITS.get(name, (1, D20)), required=False)
    for name, label in NUMBERS.items()
]
_BACK = boolean("back", msg("Put them back in the dream"), default=True)
_MANNERS = (
    Choice("any", msg("Their choice")),
    Choice(
        "approach", msg("Their choice, at a price"), msg("Careful costs time, and Reckless HP.")
    ),
    Choice("plain", MANNER_NAMES["plain"]),
    Choice("careful", MANNER_NAMES["careful"], msg("They go slowly, or keep their heads down.")),
    Choice("reckless", MANNER_NAMES["reckless"], msg("They rush it, or force it.")),
)
_ROLL = pick("roll", msg("Roll"), ROLLS.items())
_MANNER = choice("manner", msg("Manner"), _MANNERS, default="any")
_REASON = text("reason", msg("What for"), required=False)
_SPARINGLY = msg("Every roll costs beats. Ask only when failing would be interesting.")
_DICE_OR_NUMBER = msg("Dice such as d6, or a number")
_LOST = text("amount", msg("HP lost"), hint=_DICE_OR_NUMBER)
_REGAINED = text("amount", msg("HP regained"), hint=_DICE_OR_NUMBER)


def requests(state: State) -> list[Offer]:
    """An answer to each agent who is on the line."""
    return _requests(state.requests, named(state.agents)) if state.requests else []


@remembered
def _requests(requests: tuple[Request, ...], agents: Named) -> list[Offer]:
    reply = text("text", msg("Reply"), PROSE_LENGTH, required=False)
    unspent = msg("A refused call is not spent.")
    granted = boolean("granted", msg("Grant it"), default=True, hint=unspent)
    return [
        offer(
            "answer_request",
            msg("Answer {name}", name=dict(agents)[request.agent]),
            reply,
            granted,
            subject=request.id,
            group="turn",
            hint=request.text,
            place="gm",
        )
        for request in requests
    ]


def agent_tools(state: State, sitting: DreamSitting) -> list[Offer]:
    """What the GM can do to those who are in the dream."""
    team, calls = state.team, state.counts.calls
    if not team:
        return []
    offers = _tools(sitting.pack, named(team), calls, state.counts.harms)
    owed = {call.purpose for agent in team for call in state.owed_by(agent)}
    if not owed:
        return offers
    label = msg("Waive the saves") if owed == {"hazard"} else msg("Withdraw the call")
    return [*offers, offer("withdraw_calls", label, moment=calls, place="gm")]


@remembered
def _tools(pack: DreamscapesPack, team: Named, calls: int, harms: int) -> list[Offer]:
    who = pick("agent", msg("Who"), [_ALL, *team], EVERYONE)
    whom = pick("agent", msg("Who"), [*team, _ALL])
    asking = _ROLL, who, _MANNER, _REASON
    offers = [
        offer(
            "call_roll", msg("Call for a roll"), *asking, moment=calls, hint=_SPARINGLY, place="gm"
        ),
        offer("harm", msg("Deal harm"), whom, _LOST, moment=harms, place="gm-agents"),
        offer("heal", msg("Restore HP"), whom, _REGAINED, moment=harms, place="gm-agents"),
    ]
    if pack.conditions:
        conditions = (Choice(id, c.name, c.text) for id, c in pack.conditions.items())
        which = choice("condition", msg("Condition"), conditions)
        label, on = msg("Set or clear a condition"), boolean("on", msg("On"), default=True)
        offers.append(offer("set_condition", label, whom, which, on, place="gm-agents"))
    return offers


def corrections(state: State) -> list[Offer]:
    """Any agent's numbers, even once they are out, and even if that lost the mission."""
    if not (state.progress and state.progress.ending in (None, "lost")):
        return []
    return _corrections(tuple(map(_WHO, state.agents)))


@remembered
def _corrections(agents: tuple[tuple[str, str, Status], ...]) -> list[Offer]:
    return list(starmap(_correction, agents))


@remembered
def _correction(id: str, name: str, status: Status) -> Offer:
    fields = _CORRECTIONS if status in IN_DREAM else [_BACK, *_CORRECTIONS]
    label = msg("Correct {name}'s numbers", name=name)
    return offer("correct", label, *fields, subject=id, place="gm")
