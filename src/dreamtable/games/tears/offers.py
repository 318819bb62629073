"""What each seat may do in Tears in Rain."""

from collections.abc import Iterator

from dreamtable.core import fields
from dreamtable.core.events import SeatId
from dreamtable.core.fields import PROSE_LENGTH, Choice, Field
from dreamtable.core.offers import Group, Offer, offer
from dreamtable.core.text import counted
from dreamtable.games.tears.candles import BEADS, MIN_PLAYERS
from dreamtable.games.tears.oracles import APPARITIONS, TRIGGERS, Oracle, phrase_lists, remaining
from dreamtable.games.tears.roles import alone, holds_a_card, to_move
from dreamtable.games.tears.state import Fact, TearsSitting, TearsState

CHANCE = "chance"
MAX_FACTS = 100

_LEFT_TO_CHANCE = "Leave it out to let chance pick."
_EFFORTS = {
    "positive": "The need was faced.",
    "neutral": "It was half faced.",
    "negative": "It was dodged or denied.",
}
_EFFORT = fields.choice(
    "effort",
    "Effort",
    (
        Choice(effort, f"{effort.capitalize()}: {counted(beads, 'bead')}", _EFFORTS[effort])
        for effort, beads in BEADS.items()
    ),
)
_OPENING = fields.text("opening", "How the scene opens", PROSE_LENGTH, required=False)
_ANSWER = fields.text("answer", "Your answer", PROSE_LENGTH, required=False)
_NOTE_FACT = offer("note_fact", "Add to the shared card", fields.text("text", "What we now know"))
_REVEAL = offer("reveal", "Reveal your card", group="turn")
_LAST_WORDS = offer("last_words", "Say last words", fields.text("text", "Last words", PROSE_LENGTH))


def offers(state: TearsState, sitting: TearsSitting, seat: SeatId) -> list[Offer]:
    """Everything that this seat may do now, with the next thing to do first."""
    found = list(_card_offers(state, sitting, seat))
    if seat in to_move(state, sitting):
        found += _turn_offers(state, sitting, seat)
    elif _stand_in_must_answer(state, sitting, seat):
        answer = fields.text("answer", "Answer", PROSE_LENGTH)
        found.append(offer("answer", "Answer", answer, moment=state.scene.number, group="turn"))
    if state.phase == "ended" and seat not in state.last_words:
        found.append(_LAST_WORDS)
    if state.phase != "lobby" and len(state.facts) < MAX_FACTS:
        found.append(_NOTE_FACT)
    if state.facts:
        found.append(_strike_fact(state.facts))
    if state.phase != "ended" and state.removable:
        entry = fields.choice("entry", "Entry", state.removable)
        label = "Take an entry out of the game"
        found.append(offer("remove_entry", label, entry, group="safety", anonymous=True))
    return found


def _card_offers(state: TearsState, sitting: TearsSitting, seat: SeatId) -> Iterator[Offer]:
    if state.phase == "ended":
        if seat in state.cards and seat not in state.revealed:
            yield _REVEAL
    elif seat not in state.cards:
        if holds_a_card(state, sitting, seat):
            cards = _picker("apparition", "Apparition", state.oracles[APPARITIONS])
            group: Group = "game" if state.phase == "lobby" else "turn"
            yield offer("choose_apparition", "Choose your apparition", cards, group=group)
    elif not any(scene.apparition == seat and scene.trigger for scene in state.scenes):
        cards = _picker("apparition", "Apparition", state.oracles[APPARITIONS])
        yield offer("change_apparition", "Change your card", cards)


def _turn_offers(state: TearsState, sitting: TearsSitting, seat: SeatId) -> Iterator[Offer]:
    match state.phase:
        case "lobby" if len(sitting.seats) >= MIN_PLAYERS:
            yield offer("start", "Light the candles", *_who_begins(sitting), group="turn")
        case "framing" if seat in state.cards:
            lists = phrase_lists(sitting.options["key_phrases"], state.lit)
            yield offer(
                "frame_scene",
                "Begin the scene",
                _picker("trigger", "Trigger", state.oracles[TRIGGERS]),
                _picker("key_phrase", "Key phrase", *(state.oracles[name] for name in lists)),
                _OPENING,
                moment=state.scene.number,
                group="turn",
            )
        case "scene":
            asks = (_EFFORT, _ANSWER) if seat == state.scene.crewmember else (_EFFORT,)
            yield offer("judge", "End the scene", *asks, moment=state.scene.number, group="turn")
        case "candle":
            yield offer("extinguish", "Put out the candle", moment=state.next_candle, group="turn")


def _stand_in_must_answer(state: TearsState, sitting: TearsSitting, seat: SeatId) -> bool:
    return (
        state.phase == "scene"
        and seat in sitting.stand_ins
        and seat == state.scene.crewmember
        and state.scene.answer is None
    )


def _who_begins(sitting: TearsSitting) -> Iterator[Field]:
    if not alone(sitting):
        players = [Choice(seat, sitting.names[seat]) for seat in sitting.seats]
        players.append(Choice(CHANCE, "Let chance pick"))
        yield fields.choice("first", "Who dreams first", players, default=sitting.seats[0])


def _picker(name: str, label: str, *oracles: Oracle) -> Field:
    entries = [Choice(entry.value, entry.text) for oracle in oracles for entry in remaining(oracle)]
    return fields.choice(name, label, entries, required=False, hint=_LEFT_TO_CHANCE)


def _strike_fact(facts: tuple[Fact, ...]) -> Offer:
    choices = (Choice(str(fact.number), fact.text) for fact in facts)
    return offer("strike_fact", "Strike from the card", fields.choice("fact", "Line", choices))
