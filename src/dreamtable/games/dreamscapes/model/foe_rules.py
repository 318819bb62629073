"""Each foe's own rule: what players are told of it, and whom it lets them attack."""

from msgspec import Struct

from dreamtable.core.memo import remembered
from dreamtable.core.message import Text, msg, plural
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.dream_moves import effect_words
from dreamtable.games.dreamscapes.model.heart import in_optimum
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.state import Figure, State
from dreamtable.games.dreamscapes.schema.foes import FoeRule, RuleKind
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack


class FoeNotes(Struct, frozen=True, gc=False):
    """What everyone is told of a sort of foe, besides its look and tell. Either may be empty."""

    want: str = ""
    rule: Text = ""


def notes_on(state: State, sitting: DreamSitting, foe: Figure) -> FoeNotes:
    """A GM gives out wants, and a resident's has to be won."""
    return _notes(sitting.pack, state.threats[foe.id].kind, gm_of(sitting) is None)


@remembered
def _notes(pack: DreamscapesPack, kind: str, no_gm: bool) -> FoeNotes:
    if not (written := pack.foes.get(kind)):
        return FoeNotes()
    want = written.want if written.hostile and no_gm else ""
    return FoeNotes(want, rule_words(pack, written.rule) if written.rule else "")


def rule_of(state: State, pack: DreamscapesPack, foe: str) -> FoeRule | None:
    """The rule of a foe who is here. One that a GM made up has none."""
    written = pack.foes.get(state.threats[foe].kind)
    return written.rule if written else None


def amount_of(state: State, pack: DreamscapesPack, foe: str, kind: str) -> int:
    """The amount in this foe's rule if it is of this kind, and otherwise 0."""
    rule = rule_of(state, pack, foe)
    return rule.amount if rule and rule.kind == kind else 0


def within_reach(state: State, pack: DreamscapesPack, agent: Agent) -> list[Figure]:
    """Those whom this agent may attack. A strike from Control reaches anyone."""
    guards = [foe for foe in state.hostiles if amount_of(state, pack, foe.id, "guards")]
    standing = guards or [foe for foe in state.foes if foe.status == "standing"]
    if in_optimum(agent.stats.bands, agent.heart_rate):
        return standing
    return [foe for foe in standing if not amount_of(state, pack, foe.id, "seen_in_optimum")]


def rule_words(pack: DreamscapesPack, rule: FoeRule) -> Text:
    """A rule's name, and what it does."""
    return msg("Its rule, “{name}”: {does}", name=rule.name, does=_does(pack, rule))


def _does(pack: DreamscapesPack, rule: FoeRule) -> Text:
    condition = pack.conditions[rule.condition].name if rule.condition else ""
    effect = effect_words(rule.effect) if rule.effect else ""
    return what_rules_do(rule.amount, condition, effect)[rule.kind]


def what_rules_do(n: int, condition: Text, effect: Text) -> dict[RuleKind, Text]:
    """Each kind of rule in words, with this amount, condition or effect."""
    return {
        "inflicts": msg("Whoever it hits gets the condition {condition}.", condition=condition),
        "gives": msg("Win it over for a favour. {effect}", effect=effect),
        "feeds": plural(
            "An attack that fails to hit it feeds it. It regains 1 HP for every beat rolled.",
            "An attack that fails to hit it feeds it. It regains 1 HP for every {n} beats rolled.",
            n,
        ),
        "seen_in_optimum": msg("Only an agent in their optimum can see it to attack it."),
        "second_thoughts": msg(
            "Your first hit on it does not count. You may attack again at once."
        ),
        "armoured": msg("It takes {n} less from all damage, but at least 1.", n=n),
        "shrugs": msg("Damage of less than {n} does nothing to it.", n=n),
        "guards": msg("While it stands, nobody else can be attacked."),
        "punishes_reckless": msg("A Reckless attack that fails to hit it costs you {n} HP.", n=n),
        "startles": plural(
            "Its hits add {n} beat for each HP that they take.",
            "Its hits add {n} beats for each HP that they take.",
            n,
        ),
        "lulls": msg("Its hits lower your Heart Rate by {n}.", n=n),
        "mirrors": msg("It hits you with your own damage die."),
        "scolds": msg("It does {n} more damage to anyone above their optimum.", n=n),
        "probes": msg("It does {n} more damage to anyone who is already hurt.", n=n),
        "rises": msg("Its damage goes up by {n} each round.", n=n),
        "swarms": msg("Each other of its sort makes it 1 better at hitting, up to {n}.", n=n),
        "keeps_time": msg("It is {n} better at hitting anyone in their optimum.", n=n),
        "ignores_the_still": msg("It goes only for agents who have attacked in this fight."),
        "dread": msg("Each round that it fights, everyone's Heart Rate rises by {n}.", n=n),
        "hastens": msg("Each round that it fights costs a delay."),
    }
