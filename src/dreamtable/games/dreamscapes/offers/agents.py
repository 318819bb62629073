"""All that one agent may do in a mission."""

from collections.abc import Iterator
from functools import lru_cache

from dreamtable.core.fields import Field, text
from dreamtable.core.offers import Offer, offer
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.memo import remembered
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.queries import able, known_defences, patients
from dreamtable.games.dreamscapes.model.state import Progress, State
from dreamtable.games.dreamscapes.offers import rolls
from dreamtable.games.dreamscapes.offers.parts import Named, dice_field, named, pick
from dreamtable.games.dreamscapes.schema.agents import SPENDS_A_USE

_ANYTHING = "What are you not telling us?"
_ASKS = {
    "item": text("text", "What do you need?"),
    "answer": text("text", "Your question"),
    "exit": text("text", "Anything to add?", required=False),
    "walk_through_walls": text("text", "Where to?", required=False),
    "wiretap": text("text", "Which telephone?", required=False),
}


def agent_offers(state: State, sitting: DreamSitting, agent: Agent) -> list[Offer]:
    """An agent in the middle of something has only that to finish."""
    assert state.progress
    if agent.status == "crisis":
        return [rolls.crisis(sitting, agent)]
    if agent.pending:
        check = agent.pending.check
        at_foe = check.target in state.threats or check.kind in ("attack", "damage")
        defence = known_defences(state, sitting.pack, agent).get(check.target)
        stands = not at_foe or state.stands(check.target)
        return list(rolls.keep_or_reroll(sitting, agent, stands, defence))
    if agent.hit:
        return [rolls.damage(sitting, agent, state.stands(agent.hit))]
    offers = list(rolls.free_to_roll(sitting, agent, state.progress.clock))
    # With no GM to wait for a better moment, what has been called for comes first.
    if not (agent.acted or state.attempt or (agent.call and not gm_of(sitting))):
        offers += _actions(state, sitting, agent)
    return offers


def _actions(state: State, sitting: DreamSitting, agent: Agent) -> Iterator[Offer]:
    known = known_defences(state, sitting.pack, agent)
    standing = [(f.id, f.name, known.get(f.id)) for f in state.foes if f.status == "standing"]
    if targets := tuple(standing):
        yield rolls.attack(sitting, agent, targets, state.round > 0)
    if not agent.follow_through and able(sitting.pack, agent):
        for id, effect in agent.stats.abilities.items():
            if agent.uses or effect not in SPENDS_A_USE:
                options = _options(state, sitting, agent, effect)
                if options is not None:
                    yield _ability(sitting, agent, id, options)
    if state.round:
        yield _hold_back(agent)
    if not agent.follow_through:
        yield _eject(agent.id, len(state.played))


@remembered
def _hold_back(agent: Agent) -> Offer:
    return rolls.turn(agent, "hold_back", "Stop there" if agent.follow_through else "Hold back")


@lru_cache(maxsize=256)
def _eject(agent: str, mission: int) -> Offer:
    hint = "You wake, alive, and are out of this mission."
    return offer("eject", "Eject", moment=mission, subject=agent, hint=hint)


def _options(state: State, sitting: DreamSitting, agent: Agent, effect: str) -> Named | None:
    """What an ability could be used on: () if it needs no target, None if it is no use now."""
    if effect == "strike":
        return named(foe for foe in state.foes if foe.status == "standing") or None
    if effect in ("heal", "calm"):
        return named(patients(state, agent, effect)) or None
    if effect == "cure":
        conditions = sitting.pack.conditions
        ailing = patients(state, agent, effect)
        cures = [
            (f"{a.id}:{c}", f"{a.name}: {conditions[c].name}") for a in ailing for c in a.conditions
        ]
        return tuple(cures) or None
    if effect not in _ASKS:
        return None
    if gm_of(sitting):
        return None if any(request.agent == agent.id for request in state.requests) else ()
    return _options_with_no_gm(state, effect)


def _options_with_no_gm(state: State, effect: str) -> Named | None:
    progress = state.progress
    assert progress
    if effect == "answer":
        return _questions(state, progress) or None
    if effect == "exit":
        return () if progress.fate and f"exit:{progress.place}" not in state.marks else None
    if effect == "item":
        return ()
    fresh = f"{effect}:{progress.place}" not in state.marks
    return () if fresh and not all(spot.visited for spot in progress.places) else None


def _questions(state: State, progress: Progress) -> Named:
    """The open questions that a clue has raised, and one that stands for any that none has."""
    assert state.mission
    raised = {found.heading for found in progress.findings}
    questions: dict[str, str] = {}
    for n, (id, secret) in enumerate(state.mission.secrets.items()):
        if f"truth:{id}" not in state.marks:
            asked = secret.question if secret.question in raised else _ANYTHING
            questions.setdefault(asked, str(n))
    return tuple([(n, asked) for asked, n in questions.items()])


@remembered
def _ability(sitting: DreamSitting, agent: Agent, id: str, options: Named) -> Offer:
    ability = sitting.pack.classes[agent.file.playbook].abilities[id]
    effect, hint = ability.effect, ability.text
    fields: list[Field] = []
    data = {"effect": effect, "spends": effect in SPENDS_A_USE}
    if effect == "answer" and options:
        fields.append(pick("question", "Question", options))
    elif options:
        fields.append(pick("target", "Target", options))
    elif gm_of(sitting) or effect == "item":
        fields.append(_ASKS[effect])
    if effect == "item" and not gm_of(sitting):
        hint += " It will get you past the next foe with no roll."
    if effect in ("strike", "heal") and ability.dice:
        fields += dice_field(sitting)
        data |= rolls.dice_data(agent, ability.dice)
    subject = f"{agent.id}:{id}"
    return offer(
        "ability", ability.name, *fields, moment=agent.moment, subject=subject, hint=hint, data=data
    )
