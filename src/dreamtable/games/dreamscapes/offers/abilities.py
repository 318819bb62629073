"""What each of an agent's abilities could be used on, or the reason that it cannot be used."""

from collections.abc import Callable
from typing import Any

from dreamtable.core.fields import Field, text
from dreamtable.core.memo import latest, remembered
from dreamtable.core.message import Text, joined, msg
from dreamtable.core.offers import Offer, offer
from dreamtable.games.dreamscapes.model.agent import Agent, Stats
from dreamtable.games.dreamscapes.model.agent_files import MOST_GEAR
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of, unpeopled
from dreamtable.games.dreamscapes.model.queries import occupied, patients
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.model.variant import OUT_OF_THE_DREAM
from dreamtable.games.dreamscapes.odds.button import Roller
from dreamtable.games.dreamscapes.offers.figures import Terms, dice_figures, for_dice
from dreamtable.games.dreamscapes.offers.parts import Named, dice_field, named, pick
from dreamtable.games.dreamscapes.schema.agents import SPENDS_A_USE
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

Options = Named | Text
"""What an ability could be used on, () if it needs no target, or else why it is no use now."""

_ANYTHING = msg("What are you not telling us?")
_ASKS = {
    "item": text("text", msg("What do you need?")),
    "answer": text("text", msg("Your question")),
    "exit": text("text", msg("Anything to add?"), required=False),
    "walk_through_walls": text("text", msg("Where to?"), required=False),
    "wiretap": text("text", msg("Which telephone?"), required=False),
}
_WITH_NO_GM = {
    "item": msg("It will get the whole team past one group of foes, with no roll."),
    "exit": msg(
        "It takes the team to anywhere that you have been, even from a fight, and the clock does "
        "not tick. Once you have found the target, it can lead out of the dream."
    ),
    "walk_through_walls": msg("You see who and what is waiting in the places ahead."),
    "wiretap": msg("You hear which questions the places ahead bear on."),
}


def cannot_act(state: State, sitting: DreamSitting, agent: Agent) -> Text:
    """Why an agent has no action just now. Empty if they have one."""
    if agent.acted:
        return msg("You have acted this round.")
    # With no GM to wait for a better moment, what has been called for comes first.
    if agent.busy or (agent.call and not gm_of(sitting)):
        return msg("You have a roll to settle first.")
    return msg("The team is in the middle of getting past.") if state.attempt else ""


def ability_offers(
    state: State, sitting: DreamSitting, agent: Agent, roller: Roller
) -> list[Offer]:
    """The abilities that an agent with an action could use, with no moment."""
    playbook, offers = agent.file.playbook, []
    written = sitting.pack.classes[playbook].abilities
    for id, options in _all_options(state, sitting, agent):
        if isinstance(options, tuple):
            dice = written[id].dice
            terms = for_dice(roller, agent.heart_rate, dice) if dice else None
            offers.append(_ability(unpeopled(sitting), agent.id, playbook, id, options, terms))
    return offers


def reasons(state: State, sitting: DreamSitting, agent: Agent) -> dict[str, Text]:
    """Why each ability that is not on offer is not, by the subject that its offer would have."""
    found: dict[str, Text] = {}
    waiting = cannot_act(state, sitting, agent)
    for id, options in _all_options(state, sitting, agent):
        if reason := waiting if isinstance(options, tuple) else options:
            found[f"{agent.id}:{id}"] = reason
    return found


@latest
def _all_options(state: State, sitting: DreamSitting, agent: Agent) -> list[tuple[str, Options]]:
    full, found = len(agent.items) >= MOST_GEAR, []
    own = agent.stats, agent.conditions, bool(agent.uses), agent.follow_through, full
    for id, effect, reason in _hindrances(sitting.pack, *own):
        found.append((id, reason or _options(state, sitting, agent, effect)))
    return found


@remembered
def _hindrances(
    pack: DreamscapesPack,
    stats: Stats,
    conditions: tuple[str, ...],
    has_uses: bool,
    following_through: bool,
    full: bool,
) -> list[tuple[str, str, Text]]:
    """Each ability's id and effect, and what in the agent alone rules it out, if anything."""

    def hindrance(effect: str) -> Text:
        for condition in map(pack.conditions.__getitem__, conditions):
            if condition.effect == "no_abilities":
                return msg("Not while you have the condition {name}.", name=condition.name)
        if effect not in SPENDS_A_USE and effect not in _ASKS:
            return msg("It works by itself.")
        if effect in SPENDS_A_USE and not has_uses:
            return msg("You have none left this mission.")
        if following_through:
            return msg("A follow-through can only be an attack.")
        return msg("You cannot carry any more.") if effect == "item" and full else ""

    return [(id, effect, hindrance(effect)) for id, effect in stats.abilities.items()]


def _options(state: State, sitting: DreamSitting, agent: Agent, effect: str) -> Options:
    if effect not in _ASKS:
        return _targets(state, sitting, agent, effect)
    if not gm_of(sitting):
        return _UNAIDED[effect](state, effect)
    asked = state.requests and any(request.agent == agent.id for request in state.requests)
    return msg("Control has yet to answer your last request.") if asked else ()


def _targets(state: State, sitting: DreamSitting, agent: Agent, effect: str) -> Options:
    if effect == "strike":
        standing = named([foe for foe in state.foes if foe.status == "standing"])
        return standing or msg("There is nobody here to strike.")
    ailing = patients(state, agent, effect)
    if effect == "heal":
        return named(ailing) or msg("Nobody is hurt.")
    if effect == "calm":
        if len(state.team) == 1:
            return msg("It only works on an ally, and you are alone.")
        return named(ailing) or msg("Every ally is at their resting rate, or past their maximum.")
    conditions = sitting.pack.conditions
    cures = tuple(
        (f"{a.id}:{id}", msg("{name}: {condition}", name=a.name, condition=conditions[id].name))
        for a in ailing
        for id in a.conditions
    )
    return cures or msg("Nobody has a condition.")


def _questions(state: State, effect: str) -> Options:
    """The open questions that a clue has raised, and one that stands for any that none has."""
    assert state.mission and state.progress
    raised = {found.heading for found in state.progress.findings}
    questions: dict[Text, str] = {}
    for n, (id, secret) in enumerate(state.mission.secrets.items()):
        if f"truth:{id}" not in state.marks:
            questions.setdefault(
                secret.question if secret.question in raised else _ANYTHING, str(n)
            )
    asking = tuple([(n, asked) for asked, n in questions.items()])
    return asking or msg("You already know all that is in the file.")


def _ways_out(state: State, effect: str) -> Options:
    """The likeliest comes first: away from foes, unless the deed is done."""
    progress = state.progress
    assert progress
    if any(map(occupied, state.team)):
        return msg("Everyone has to be ready to go, and someone has a roll to settle.")
    been = [s for s in progress.places if s.id != progress.place and f"seen:{s.id}" in state.marks]
    been.sort(key=lambda spot: spot.id != progress.came_from)
    ways: list[tuple[str, Text]] = [(spot.id, spot.name) for spot in been]
    if "target" in state.marks and f"exit:{progress.place}" not in state.marks:
        door = OUT_OF_THE_DREAM, msg("Out of the dream, by a door that stays open here")
        ways.insert(len(ways) if state.hostiles and not progress.fate else 0, door)
    return tuple(ways) or msg("You have been nowhere else yet, and have not found the target.")


def _scouting(state: State, effect: str) -> Options:
    progress = state.progress
    assert progress
    if all(spot.visited for spot in progress.places):
        return msg("You have been to every place that you know of.")
    done = f"{effect}:{progress.place}" in state.marks
    return msg("You have done that from here. What you learnt is in the case file.") if done else ()


_UNAIDED: dict[str, Callable[[State, str], Options]] = {
    "item": lambda state, effect: (),
    "answer": _questions,
    "exit": _ways_out,
    "walk_through_walls": _scouting,
    "wiretap": _scouting,
}


@remembered
def _ability(
    sitting: DreamSitting, agent: str, playbook: str, id: str, options: Named, terms: Terms | None
) -> Offer:
    ability = sitting.pack.classes[playbook].abilities[id]
    effect, has_gm = ability.effect, gm_of(sitting) is not None
    fields: list[Field] = []
    data: dict[str, Any] = {"effect": effect, "spends": effect in SPENDS_A_USE}
    if effect == "answer" and options:
        fields.append(pick("question", msg("Question"), options))
    elif effect == "exit" and options:
        fields.append(pick("place", msg("Where to?"), options, options[0][0]))
    elif options:
        fields.append(pick("target", msg("Target"), options))
    elif has_gm or effect == "item":
        fields.append(_ASKS[effect])
    if effect in ("strike", "heal") and ability.dice and terms:
        fields += dice_field(sitting)
        data |= dice_figures(*terms, ability.dice)
    return offer(
        "ability",
        ability.name,
        *fields,
        subject=f"{agent}:{id}",
        hint=joined(ability.text, None if has_gm else _WITH_NO_GM.get(effect)),
        data=data,
        place="abilities",
    )
