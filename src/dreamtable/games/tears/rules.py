"""What follows from each move in Tears in Rain."""

from collections.abc import Iterator
from functools import reduce
from random import Random

from dreamtable.core.events import Event, SeatId
from dreamtable.core.offers import Command
from dreamtable.games.tears import candles, casting, exchange, safety
from dreamtable.games.tears import events as happened
from dreamtable.games.tears.offers import CHANCE
from dreamtable.games.tears.options import marks_of
from dreamtable.games.tears.oracles import TRIGGERS, phrase_lists, remaining
from dreamtable.games.tears.roles import turns_from
from dreamtable.games.tears.state import TearsSitting, TearsState, evolve


def decide(
    state: TearsState, sitting: TearsSitting, seat: SeatId, command: Command, dice: Random
) -> Iterator[Event]:
    """The events of a move that was on offer."""
    match command.kind:
        case "frame_scene":
            yield from _frame_scene(state, sitting, seat, command, dice)
        case "judge":
            beads = candles.BEADS[command.text("effort")]
            judged = happened.SceneJudged(seat, command.text("effort"), beads, state.spent + beads)
            answer = command.words("answer")
            said: list[Event] = [happened.Answered(answer)] if answer else []
            if name := command.words("name"):
                said.append(happened.Named(state.scene.apparition, name))
            yield from _move_on(state, sitting, dice, *said, judged)
        case "extinguish":
            out = happened.CandleWentOut(seat, state.next_candle, state.lit - 1)
            yield from _move_on(state, sitting, dice, out)
        case "choose_apparition" | "change_apparition":
            card = command.text("apparition") or casting.draw_card(state, sitting, seat, dice)
            unnoticed = safety.taken_out(state, seat)
            yield (happened.CardReplaced if unnoticed else happened.CardChosen)(seat, card)
        case "start":
            yield from safety.ruled_out_entries(state, sitting)
            yield from _start(sitting, command, dice)
        case "answer":
            yield from exchange.answer(state, sitting, command, dice)
        case "turn_over":
            yield from exchange.turn_over(state, sitting, seat, command, dice)
        case "reveal":
            yield happened.Revealed(seat, state.cards[seat])
        case "last_words":
            yield happened.LastWordsSaid(seat, command.words("text"))
        case "note_fact":
            yield happened.FactNoted(seat, state.facts_noted + 1, command.words("text"))
        case "strike_fact":
            yield happened.FactStruck(seat, int(command.text("fact")))
        case "remove_entry":
            oracle, _, value = command.text("entry").partition(":")
            yield (removed := happened.EntryRemoved(oracle, value))
            yield from safety.recast(evolve(state, removed), sitting, dice)


def _start(sitting: TearsSitting, command: Command, dice: Random) -> Iterator[Event]:
    first, met = command.text("first"), tuple(command.text("met").split())
    turns = turns_from(sitting, dice.choice(sitting.seats) if first == CHANCE else first)
    marks = candles.marks_for(marks_of(sitting.options), len(turns))
    yield happened.Began(turns, marks, candles.bowl(len(turns)), met)
    yield _turn(turns, 0)


def _turn(turns: tuple[tuple[SeatId, SeatId], ...], played: int) -> Event:
    round, place = divmod(played, len(turns))
    return happened.TurnBegan(played + 1, round + 1, *turns[place], candles.HANDFUL)


def _move_on(
    state: TearsState, sitting: TearsSitting, dice: Random, *events: Event
) -> Iterator[Event]:
    """These events, and then the candle, the ending or the turn that they lead to."""
    yield from events
    state = reduce(evolve, events, state)
    if state.lit > candles.candles_lit(state.spent, state.marks):
        yield happened.CandleGuttered(state.next_candle)
    elif ending := candles.ending(state.lit, len(state.scenes), len(state.turns)):
        yield happened.Ended(ending)
        yield from exchange.gather(state, sitting, ending, dice)
    else:
        yield _turn(state.turns, len(state.scenes))


def _frame_scene(
    state: TearsState, sitting: TearsSitting, seat: SeatId, command: Command, dice: Random
) -> Iterator[Event]:
    framed = _frame(state, sitting, command, dice)
    if seat not in sitting.stand_ins:
        yield framed
        return
    # An undo, or a stored game, may have left it holding something that it should not.
    events = [*safety.recast(state, sitting, dice), framed]
    yield from events
    yield from exchange.open_scene(reduce(evolve, events, state), sitting, dice)


def _frame(state: TearsState, sitting: TearsSitting, command: Command, dice: Random) -> Event:
    phrases = {
        entry.value: (name, entry.text)
        for name in phrase_lists(sitting.options["key_phrases"], state.lit)
        for entry in remaining(state.oracles[name])
    }
    trigger = command.text("trigger") or dice.choice(remaining(state.oracles[TRIGGERS])).value
    value = command.text("key_phrase") or dice.choice(list(phrases))
    name, phrase = phrases[value]
    return happened.SceneFramed(trigger, name, value, phrase, command.words("opening") or None)
