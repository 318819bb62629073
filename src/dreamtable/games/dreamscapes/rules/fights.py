"""Foes and rounds: agents in any order, then foes."""

from collections.abc import Callable
from itertools import count as counting
from itertools import islice

from msgspec.structs import replace

from dreamtable.core.message import plural
from dreamtable.core.offers import Command
from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.checks import attack_verdict
from dreamtable.games.dreamscapes.model.foe_rules import amount_of
from dreamtable.games.dreamscapes.model.queries import can_use
from dreamtable.games.dreamscapes.model.state import MOST_FOES, Encounter, Figure, Threat
from dreamtable.games.dreamscapes.rules import body, foe_rules
from dreamtable.games.dreamscapes.rules.play import Handler, Play
from dreamtable.games.dreamscapes.schema.foes import Behaviour, Tier

WRITTEN_FOR = 4
"""Missions count their foes for a team of this size."""

_UNWRITTEN = Behaviour("Hits back.", "attacker")
_KEENEST: dict[str, Callable[[Agent], int]] = {
    "highest_rate": lambda agent: agent.heart_rate,
    "lowest_rate": lambda agent: -agent.heart_rate,
    "highest_hp": lambda agent: agent.hp,
    "lowest_hp": lambda agent: -agent.hp,
}


def threat_of(tier: Tier, kind: str = "") -> Threat:
    """An unhurt foe of this tier."""
    return Threat(kind, tier.hp, tier.hp, tier.to_hit, tier.defence, tier.damage, tier.attacks)


def scaled(threat: Threat, count: int, team: int) -> tuple[Threat, int]:
    """A group of foes for a team of this size: as many HP an agent as four would face."""
    share = max(team, 1) / WRITTEN_FOR
    number = max(1, int(count * share))
    hp = max(1, round(threat.hp * count * share / number))
    attacks = max(1, int(threat.attacks * count * share / number))
    return replace(threat, hp=hp, max_hp=hp, attacks=attacks), number


def bring(play: Play, figure: Figure, threat: Threat, count: int) -> None:
    """Bring in `count` alike, numbered after any of their group who are already here."""
    count = _make_room(play, count)
    earlier = [foe.name for foe in play.state.foes if foe.group == figure.group]
    free = (n for n in counting(len(earlier) + 1) if f"{figure.group} {n}" not in earlier)
    numbers = islice(free, count) if earlier or count != 1 else [0]
    foes = tuple(
        replace(
            figure,
            id=f"f{play.state.counts.foes + n}",
            name=f"{figure.group} {number}" if number else figure.group,
            number=number,
        )
        for n, number in enumerate(numbers, 1)
    )
    if foes:
        play.add(e.FoesArrived(foes, (threat,) * count))


def _make_room(play: Play, count: int) -> int:
    """How many more can come in. The fallen give up their places, and a GM is told of any lack."""
    foes = play.state.foes
    fallen = tuple(foe.id for foe in foes if foe.status != "standing")
    room = MOST_FOES - len(foes) + len(fallen)
    if count > room and play.has_gm:
        words = plural(
            "A scene holds {most} foes, so there is room for {n} more. Take some out first.",
            "A scene holds {most} foes, so there is room for {n} more. Take some out first.",
            room,
            most=MOST_FOES,
        )
        raise Refusal("bad_value", words)
    if fallen and len(foes) + count > MOST_FOES:
        play.add(e.FoesCleared(fallen))
    return min(count, room)


def leave_behind(play: Play) -> None:
    """The team is going. Any fight breaks off, and whoever is standing stays as they are."""
    state = play.state
    if state.round:
        play.add(e.FightEnded(broken_off=True))
    if foes := tuple(foe for foe in state.foes if foe.status == "standing"):
        threats = tuple(replace(state.threats[foe.id], attacks_made=0) for foe in foes)
        play.add(e.FoesLeftBehind(play.progress.place, Encounter(foes, threats)))


def dismiss_unwritten(play: Play) -> None:
    """Foes that a GM made up cannot be played with no GM: the pack says nothing of them."""
    state = play.state
    standing = (foe.id for foe in state.foes if foe.status == "standing")
    if gone := tuple(id for id in standing if state.threats[id].kind not in play.pack.foes):
        play.add(e.FoesLeft(gone, "fled"))


def bring_from_bestiary(play: Play, kind: str, count: int, *, to_scale: bool = False) -> None:
    """Bring in one sort of foe or resident."""
    foe = play.pack.foes[kind]
    threat = threat_of(foe.numbers(play.pack.tiers), kind)
    if to_scale and foe.hostile:
        threat, count = scaled(threat, count, len(play.state.team))
    bring(play, Figure("", "", foe.name, foe.look, foe.tell, foe.hostile), threat, count)


def begin_fight(play: Play, foe: str = "") -> None:
    """Start the first round, unless a fight is already on. A resident drawn into it turns."""
    if foe and not play.state.foe(foe).hostile:
        play.add(e.FoeTurned(foe))
    if not play.state.round:
        play.add(e.RoundBegan(1))


def spend_action(play: Play, agent_id: str, foe: str = "") -> None:
    """In a fight an agent has one action a round. Turning on a foe starts one."""
    if foe:
        begin_fight(play, foe)
    if play.state.round:
        play.add(e.Acted(agent_id, foe))


def harm_foe(play: Play, foe: str, damage: int) -> None:
    """It drops at 0 HP."""
    damage = foe_rules.damage_taken(play, foe, damage)
    hp = max(0, play.state.threats[foe].hp - damage)
    play.add(e.FoeHarmed(foe, damage, hp, "standing" if hp else "dropped"))


def end_if_over(play: Play) -> None:
    """A fight lasts while anyone hostile stands."""
    if play.state.round and not play.state.hostiles:
        play.add(e.FightEnded())


def foes_act(play: Play) -> None:
    """The foes' turn, and then a new round."""
    begin_fight(play)
    foes_strike(play)
    next_round(play)


def foes_strike(play: Play) -> None:
    """Each foe flees, or makes the attacks that it has left, as written."""
    for foe in play.state.hostiles:
        threat = play.state.threats[foe.id]
        written = play.pack.foes.get(threat.kind)
        behaviour = written.behaviour if written else _UNWRITTEN
        if not threat.attacks_made and _flees(play, threat, behaviour):
            play.add(e.FoesLeft((foe.id,), "fled"))
            continue
        foe_rules.each_round(play, foe.id)
        for _ in range(threat.attacks - threat.attacks_made):
            if victim := _victim(play, foe.id, behaviour):
                foe_attacks(play, foe.id, victim)


def goes_on(play: Play) -> bool:
    """Whether both sides are still in it."""
    return bool(play.state.playing and play.state.hostiles and play.state.team)


def next_round(play: Play) -> None:
    """Begin another, if the fight goes on."""
    if goes_on(play):
        play.add(e.RoundBegan(play.state.round + 1))


def foe_attacks(play: Play, foe: str, victim: Agent, typed: str = "") -> None:
    """One attack, by the agents' own to-hit rule. These dice add no beats."""
    foe_rules.each_round(play, foe)
    face, need = play.throw("d20", typed).total, foe_rules.to_hit(play, foe, victim)
    verdict = attack_verdict(face, need, victim.stats.defence)
    damage = foe_rules.damage_dealt(play, foe, victim) if verdict == "hit" else 0
    hp = max(0, victim.hp - damage)
    play.add(e.FoeAttacked(foe, victim.id, face, verdict, damage, hp, need))
    if damage:
        foe_rules.after_hit(play, foe, victim.id, damage)
    body.check_vitals(play)


def _flees(play: Play, threat: Threat, behaviour: Behaviour) -> bool:
    if behaviour.flees == "alone":
        return len(play.state.hostiles) == 1 < sum(foe.hostile for foe in play.state.foes)
    if behaviour.flees == "half_hp":
        return 2 * threat.hp <= threat.max_hp
    return behaviour.flees == "hurt" and threat.hp < threat.max_hp


def _victim(play: Play, foe: str, behaviour: Behaviour) -> Agent | None:
    threat, wary = (
        play.state.threats[foe],
        amount_of(play.state, play.pack, foe, "ignores_the_still"),
    )
    # Harm must not eject an agent from under a crisis save that they still owe.
    present = [agent for agent in play.state.team if agent.status == "active"]
    seen = [
        agent
        for agent in present
        if agent.id in play.state.fighters or not (wary or can_use(play.pack, agent, "unnoticed"))
    ]
    if behaviour.targets in _KEENEST:
        return max(seen, key=_KEENEST[behaviour.targets], default=None)
    if behaviour.targets == "attacker":
        seen = [agent for agent in seen if agent.id == threat.attacker] or seen
    return play.dice.choice(seen) if seen else None


def _hold_back(play: Play, command: Command) -> None:
    play.add(e.Acted(play.actor(command).id, held_back=True))


HANDLERS: dict[str, Handler] = {
    "hold_back": _hold_back,
    "start_fight": lambda play, _: begin_fight(play),
    "foes_act": lambda play, _: foes_act(play),
}
