"""What each seat may do in Tears in Rain."""

from collections.abc import Iterator

from msgspec.structs import replace

from dreamtable.core import fields
from dreamtable.core.events import SeatId
from dreamtable.core.fields import NAME_LENGTH, PROSE_LENGTH, Choice, Field
from dreamtable.core.memo import once_each
from dreamtable.core.message import Text, msg, msg_as, plural
from dreamtable.core.offers import Group, Offer, offer
from dreamtable.games.tears import exchange
from dreamtable.games.tears.candles import BEADS, FALLOUT, MIN_PLAYERS
from dreamtable.games.tears.oracles import APPARITIONS, TRIGGERS, Oracle, phrase_lists, remaining
from dreamtable.games.tears.roles import alone, between_people, holds_a_card, to_move
from dreamtable.games.tears.safety import taken_out
from dreamtable.games.tears.script import Stance
from dreamtable.games.tears.state import Fact, TearsSitting, TearsState
from dreamtable.games.tears.voice import Story
from dreamtable.games.tears.wording import EFFORTS, STANCES

CHANCE = "chance"
MAX_FACTS = 100

_EFFORT_HINTS = {
    "positive": msg("The need was faced."),
    "neutral": msg("It was half faced."),
    "negative": msg("It was dodged or denied."),
}
_EFFORT = fields.choice(
    "effort",
    msg("Effort"),
    (
        Choice(
            effort,
            plural("{effort}: {n} bead", "{effort}: {n} beads", beads, effort=EFFORTS[effort]),
            _EFFORT_HINTS[effort],
        )
        for effort, beads in BEADS.items()
    ),
)
_VERDICTS = {effort: {"word": EFFORTS[effort], "beads": n} for effort, n in BEADS.items()}
# The replies are written to these senses, so they are true whatever words are used.
_FIRST_SENSES: dict[Stance, Text] = {
    "own": msg("You admit your part in it."),
    "deny": msg("You say it was not like that."),
    "ask": msg("You ask how it was for them."),
    "promise": msg("You say you will put it right."),
    "turn_away": msg("You will not talk about it."),
}
_LAST_SENSES: dict[Stance, Text] = {
    "own": msg("You take what has come of it as yours."),
    "deny": msg("You say this is not your doing."),
    "ask": msg("You ask what becomes of them now."),
    "promise": msg("You say it will be different from now on."),
    "turn_away": msg("You cannot stay for this."),
}
_OPENING = fields.text("opening", msg("How the scene opens"), PROSE_LENGTH, required=False)
_ANSWER = fields.text("answer", msg("Your answer"), PROSE_LENGTH, required=False)
_REPLY = fields.text("answer", msg("Your answer"), PROSE_LENGTH)
_NAME = fields.text(
    "name",
    msg("Their name"),
    NAME_LENGTH,
    required=False,
    hint=msg("If it has come back to you. They will answer to it."),
)
_MET = fields.remembered("met", msg("Visitors met in earlier games"))
_NOTE_FACT = offer(
    "note_fact", msg("Add to the shared card"), fields.text("text", msg("What we now know"))
)
_REVEAL = offer(
    "reveal",
    msg("Reveal your card"),
    group="turn",
    hint=msg("Everyone will see who your apparition was."),
    final=True,
)
_LAST_WORDS = offer(
    "last_words", msg("Say last words"), fields.text("text", msg("Last words"), PROSE_LENGTH)
)


def offers(state: TearsState, sitting: TearsSitting, seat: SeatId) -> list[Offer]:
    """Everything that this seat may do now, with the next thing to do first."""
    phase = state.phase
    found = _reveals(state, sitting, seat) if phase == "ended" else _card(state, sitting, seat)
    if phase == "scene" and seat == state.scene.crewmember:
        found += _answer(state, sitting)
    if seat in to_move(state, sitting):
        found += _turn_offers(state, sitting, seat)
    if phase == "ended" and seat not in state.last_words:
        found.append(_LAST_WORDS)
    if phase != "lobby" and len(state.facts) < MAX_FACTS:
        found.append(_NOTE_FACT)
    if state.facts:
        found.append(_strike_fact(state.facts))
    if phase != "ended" and state.removable:
        found.append(_remove_entry(state.removable))
    return found


def _card(state: TearsState, sitting: TearsSitting, seat: SeatId) -> list[Offer]:
    apparitions = state.oracles[APPARITIONS]
    if seat not in state.cards:
        if not holds_a_card(state, sitting, seat):
            return []
        group: Group = "game" if state.phase == "lobby" else "turn"
        label = msg("Choose your apparition")
        return [offer("choose_apparition", label, _cards(apparitions), group=group)]
    if taken_out(state, seat):
        hint = msg("Your apparition has been taken out of the game. Nobody is told if you change.")
        return [replace(_change_card(apparitions), hint=hint)]
    for scene in state.scenes:
        if scene.apparition == seat and scene.trigger:
            return []
    return [_change_card(apparitions)]


@once_each
def _cards(apparitions: Oracle) -> Field:
    return _picker("apparition", msg("Apparition"), apparitions)


@once_each
def _change_card(apparitions: Oracle) -> Offer:
    return offer("change_apparition", msg("Change your card"), _cards(apparitions))


@once_each
def _remove_entry(removable: tuple[Choice, ...]) -> Offer:
    entry = fields.choice("entry", msg("Entry"), removable)
    label = msg("Take an entry out of the game")
    return offer("remove_entry", label, entry, group="safety", anonymous=True)


def _reveals(state: TearsState, sitting: TearsSitting, seat: SeatId) -> list[Offer]:
    if seat in sitting.stand_ins:
        return []
    found = [_REVEAL] if seat in state.cards and seat not in state.revealed else []
    for holder in state.cards:
        if holder in sitting.stand_ins and holder in sitting.seats and holder not in state.revealed:
            name = (
                state.visitors[holder].name if holder in state.visitors else sitting.names[holder]
            )
            label = msg("Turn over a card: {name}", name=name)
            cards = (Choice(entry.value, entry.text) for entry in state.oracles[APPARITIONS])
            guess = fields.choice("guess", msg("Who do you think it was?"), cards, required=False)
            found.append(offer("turn_over", label, guess, subject=holder, group="turn", final=True))
    return found


def _answer(state: TearsState, sitting: TearsSitting) -> Iterator[Offer]:
    scene = state.scene
    if scene.crewmember in sitting.stand_ins:
        if scene.answer is None:
            yield offer("answer", msg("Answer"), moment=scene.number, group="turn")
    elif between_people(state, sitting):
        # By post, the table's own box carries the whole dialogue.
        if scene.answer is None and not sitting.by_post:
            group: Group = "turn" if scene.opening else "game"
            yield offer("answer", msg("Answer"), _REPLY, moment=scene.number, group=group)
    elif story := exchange.listener(state, sitting):
        asks = (_ANSWER, *_naming(state, sitting), _doing(story, sitting))
        moment = f"{scene.number}-{scene.visitor}"
        yield offer("answer", msg("Answer"), *asks, moment=moment, group="turn")


def _naming(state: TearsState, sitting: TearsSitting) -> tuple[Field, ...]:
    story = exchange.listener(state, sitting)
    return (_NAME,) if story and not state.visitors[story.seat].given else ()


def _doing(story: Story, sitting: TearsSitting) -> Field:
    if story.decisions:
        decisions = (Choice(str(n), each.choice) for n, each in enumerate(story.decisions, 1))
        return fields.choice("doing", msg("What do you decide?"), decisions)
    senses = _LAST_SENSES if story.milestone == FALLOUT else _FIRST_SENSES
    stances = (Choice(each, STANCES[each], senses[each]) for each in story.replies(sitting))
    return fields.choice("doing", msg("What are you doing?"), stances)


def _turn_offers(state: TearsState, sitting: TearsSitting, seat: SeatId) -> Iterator[Offer]:
    match state.phase:
        case "lobby" if len(sitting.seats) >= MIN_PLAYERS:
            yield offer("start", msg("Light the candles"), *_to_begin(sitting), group="turn")
        case "framing" if seat in state.cards:
            lists = phrase_lists(sitting.options["key_phrases"], state.lit)
            yield offer(
                "frame_scene",
                msg("Begin the scene"),
                _picker("trigger", msg("Trigger"), state.oracles[TRIGGERS]),
                _picker("key_phrase", msg("Key phrase"), *(state.oracles[name] for name in lists)),
                _OPENING,
                moment=state.scene.number,
                group="turn",
            )
        case "scene":
            scene = state.scene
            unanswered = seat == scene.crewmember and not (scene.answer or scene.reply)
            asks = (_EFFORT, _ANSWER, *_naming(state, sitting)) if unanswered else (_EFFORT,)
            yield offer(
                "judge",
                msg("End the scene"),
                *asks,
                moment=scene.number,
                group="turn",
                data=_VERDICTS,
            )
        case "candle":
            label = msg("Put out the candle")
            yield offer("extinguish", label, moment=state.next_candle, group="turn")


def _to_begin(sitting: TearsSitting) -> Iterator[Field]:
    if not alone(sitting):
        players = [Choice(seat, sitting.names[seat]) for seat in sitting.seats]
        players.append(Choice(CHANCE, msg("Let chance pick")))
        yield fields.choice("first", msg("Who dreams first"), players, default=sitting.seats[0])
    if sitting.stand_ins:
        yield _MET


def _picker(name: str, label: Text, *oracles: Oracle) -> Field:
    entries = [Choice(entry.value, entry.text) for oracle in oracles for entry in remaining(oracle)]
    hint = msg("Leave it out to let chance pick.")
    return fields.choice(name, label, entries, required=False, hint=hint)


def _strike_fact(facts: tuple[Fact, ...]) -> Offer:
    line = fields.choice(
        "fact", msg_as("of writing", "Line"), (Choice(str(f.number), f.text) for f in facts)
    )
    return offer("strike_fact", msg("Strike from the card"), line)
