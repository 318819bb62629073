"""Lines about foes. Their dice would give their numbers away, so only the GM is told those."""

from collections import Counter
from collections.abc import Iterable, Sequence

from dreamtable.core.events import Line
from dreamtable.core.message import Text, joined, listed, msg, plural
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.by_event import ByEvent
from dreamtable.games.dreamscapes.model.foe_rules import notes_on
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.state import Figure, State

tells = ByEvent[Iterable[Line]]()


def _who(foes: Sequence[Figure]) -> Text:
    if len(foes) == 1:
        return foes[0].name
    groups = Counter(foe.group for foe in foes).items()
    return listed(msg("{name} × {n}", name=name, n=n) if n > 1 else name for name, n in groups)


@tells
def _arrived(state: State, sitting: DreamSitting, event: e.FoesArrived) -> Iterable[Line]:
    first = event.foes[0]
    title, notes = msg("{title}.", title=_who(event.foes)), notes_on(state, sitting, first)
    want = msg("What it wants: {want}", want=notes.want) if notes.want else None
    text = joined(title, first.look, first.tell, want, notes.rule)
    data = {"foes": [foe.id for foe in event.foes]}
    kind = sitting.pack.foes.get(event.threats[0].kind)
    picture = kind.picture if kind else None
    return [Line("foe", text, data=data, redacted=msg("Someone appears."), picture=picture)]


@tells
def _round(state: State, sitting: DreamSitting, event: e.RoundBegan) -> Iterable[Line]:
    text = msg("A fight. Round 1.") if event.round == 1 else msg("Round {n}.", n=event.round)
    return [Line("round", text, data={"round": event.round})]


@tells
def _acted(state: State, sitting: DreamSitting, event: e.Acted) -> Iterable[Line]:
    if not event.held_back:
        return ()
    return [Line("fight", msg("{name} holds back.", name=state.agent(event.agent).name))]


@tells
def _stood_down(state: State, sitting: DreamSitting, event: e.StoodDown) -> Iterable[Line]:
    name = state.agent(event.agent).name
    return [Line("fight", msg("{name}'s target is already gone: they may act again.", name=name))]


@tells
def _harmed(state: State, sitting: DreamSitting, event: e.FoeHarmed) -> Iterable[Line]:
    blow = {"foe": state.foe(event.foe).name, "damage": event.damage}
    text = (
        msg("{foe} loses {damage} HP, and is still up.", **blow)
        if event.hp
        else msg("{foe} loses {damage} HP, and drops.", **blow)
    )
    return [Line("fight", text, data={"foe": event.foe, "damage": event.damage})]


@tells
def _followed_through(
    state: State, sitting: DreamSitting, event: e.FollowedThrough
) -> Iterable[Line]:
    return [Line("ability", msg("{name} may follow through.", name=state.agent(event.agent).name))]


@tells
def _attacked(state: State, sitting: DreamSitting, event: e.FoeAttacked) -> Iterable[Line]:
    foe, agent = state.foe(event.foe).name, state.agent(event.agent).name
    if event.outcome == "hit":
        blow = {"damage": event.damage, "hp": event.hp}
        text = msg(
            "{foe} hits {agent} for {damage}, leaving {hp} HP.", foe=foe, agent=agent, **blow
        )
    elif event.outcome == "miss":
        text = msg("{foe} misses {agent}.", foe=foe, agent=agent)
    else:
        text = msg("{foe} goes for {agent}, whose Defence negates it.", foe=foe, agent=agent)
    data = {"foe": event.foe, "agent": event.agent, "outcome": event.outcome, "hp": event.hp}
    yield Line("foe_attack", text, data=data)
    if gm := gm_of(sitting):
        need = event.need or state.threats[event.foe].to_hit
        text = msg("{foe} rolled {face}, needing {need}+.", foe=foe, face=event.face, need=need)
        yield Line("secret", text, to=(gm,))


@tells
def _turned(state: State, sitting: DreamSitting, event: e.FoeTurned) -> Iterable[Line]:
    return [Line("fight", msg("{foe} turns hostile.", foe=state.foe(event.foe).name))]


@tells
def _calmed(state: State, sitting: DreamSitting, event: e.FoesCalmed) -> Iterable[Line]:
    who, n = _who([state.foe(id) for id in event.foes]), len(event.foes)
    return [Line("fight", plural("{who} stands down.", "{who} stand down.", n, who=who))]


@tells
def _left(state: State, sitting: DreamSitting, event: e.FoesLeft) -> Iterable[Line]:
    who, n = _who([state.foe(id) for id in event.foes]), len(event.foes)
    if event.how == "fled":
        text = plural("{who} flees.", "{who} flee.", n, who=who)
    elif event.how == "passed":
        text = plural("{who} lets the team by.", "{who} let the team by.", n, who=who)
    else:
        text = plural("{who} drops.", "{who} drop.", n, who=who)
    return [Line("fight", text)]


@tells
def _left_behind(state: State, sitting: DreamSitting, event: e.FoesLeftBehind) -> Iterable[Line]:
    if not (foes := [foe for foe in event.encounter.foes if foe.hostile]):
        return ()
    text = plural("{who} stays behind.", "{who} stay behind.", len(foes), who=_who(foes))
    return [Line("fight", text)]


@tells
def _met_again(state: State, sitting: DreamSitting, event: e.FoesMetAgain) -> Iterable[Line]:
    foes = state.foes
    text = plural("{who} is still here.", "{who} are still here.", len(foes), who=_who(foes))
    return [Line("foe", text, data={"foes": [foe.id for foe in foes]})]


@tells
def _restated(state: State, sitting: DreamSitting, event: e.FoeRestated) -> Iterable[Line]:
    foe, threat = event.figure.name, event.threat
    if not threat.hp:
        text = msg("The GM corrects {foe}'s HP, and it drops.", foe=foe)
    elif wounds := event.figure.wounds:
        text = msg("The GM corrects {foe}'s HP: it has lost {n}.", foe=foe, n=wounds)
    else:
        text = msg("The GM corrects {foe}'s HP: it is unhurt.", foe=foe)
    yield Line("correction", text)
    text = msg("{foe} now has {hp} of {full} HP.", foe=foe, hp=threat.hp, full=threat.max_hp)
    yield Line("secret", text, to=(sitting.host,))


@tells
def _corrected(state: State, sitting: DreamSitting, event: e.FoeCorrected) -> Iterable[Line]:
    numbers = listed(_number(name, value) for name, value in event.numbers.items())
    text = msg("{foe} now has {numbers}.", foe=state.foe(event.foe).name, numbers=numbers)
    return [Line("secret", text, to=(sitting.host,))]


def _number(name: str, value: int) -> Text:
    return {
        "hp": msg("hp {n}", n=value),
        "to_hit": msg("to hit {n}", n=value),
        "defence": msg("defence {n}", n=value),
        "attacks": msg("attacks {n}", n=value),
    }[name]


@tells
def _ended(state: State, sitting: DreamSitting, event: e.FightEnded) -> Iterable[Line]:
    text = msg("The fight breaks off.") if event.broken_off else msg("The fight is over.")
    return [Line("round", text)]


@tells
def _fed(state: State, sitting: DreamSitting, event: e.FoeFed) -> Iterable[Line]:
    foe = state.foe(event.foe).name
    text = msg("{foe} feeds on those beats, and regains {n} HP.", foe=foe, n=event.gain)
    return [Line("fight", text)]


@tells
def _doubted(state: State, sitting: DreamSitting, event: e.HitDoubted) -> Iterable[Line]:
    blanks = {"name": state.agent(event.agent).name, "foe": state.foe(event.foe).name}
    return [Line("fight", msg("{foe} will not have it. {name} may roll that again.", **blanks))]
