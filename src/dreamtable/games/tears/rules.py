"""What follows from each move in Tears in Rain."""

from collections.abc import Iterator
from random import Random

from dreamtable.core.events import Event, SeatId
from dreamtable.core.offers import Command
from dreamtable.games.tears import candles
from dreamtable.games.tears import events as happened
from dreamtable.games.tears.offers import CHANCE
from dreamtable.games.tears.options import marks_of
from dreamtable.games.tears.oracles import APPARITIONS, TRIGGERS, phrase_lists, remaining
from dreamtable.games.tears.roles import alone, turns_from
from dreamtable.games.tears.state import TearsSitting, TearsState


def decide(
    state: TearsState, sitting: TearsSitting, seat: SeatId, command: Command, dice: Random
) -> Iterator[Event]:
    """The events of a move that was on offer."""
    match command.kind:
        case "frame_scene":
            yield _frame(state, sitting, command, dice)
        case "judge":
            if answer := command.words("answer"):
                yield happened.Answered(answer)
            beads = candles.BEADS[command.text("effort")]
            yield happened.SceneJudged(seat, command.text("effort"), beads, state.spent + beads)
            yield _what_next(state, state.spent + beads, state.lit)
        case "extinguish":
            yield happened.CandleWentOut(seat, state.next_candle, state.lit - 1)
            yield _what_next(state, state.spent, state.lit - 1)
        case "choose_apparition" | "change_apparition":
            card = command.text("apparition") or _draw_card(state, sitting, dice)
            yield happened.CardChosen(seat, card)
        case "start":
            yield from _start(sitting, command.text("first"), dice)
        case "answer":
            yield happened.Answered(command.words("answer"))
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
            yield happened.EntryRemoved(oracle, value)


def _start(sitting: TearsSitting, first: SeatId, dice: Random) -> Iterator[Event]:
    turns = turns_from(sitting, dice.choice(sitting.seats) if first == CHANCE else first)
    marks = candles.marks_for(marks_of(sitting.options), len(turns))
    yield happened.Began(turns, marks, candles.bowl(len(turns)))
    yield _turn(turns, 0)


def _turn(turns: tuple[tuple[SeatId, SeatId], ...], played: int) -> Event:
    round, place = divmod(played, len(turns))
    return happened.TurnBegan(played + 1, round + 1, *turns[place], candles.HANDFUL)


def _what_next(state: TearsState, spent: int, lit: int) -> Event:
    if lit > candles.candles_lit(spent, state.marks):
        return happened.CandleGuttered(candles.CANDLES - lit + 1)
    if ending := candles.ending(lit, len(state.scenes), len(state.turns)):
        return happened.Ended(ending)
    return _turn(state.turns, len(state.scenes))


def _draw_card(state: TearsState, sitting: TearsSitting, dice: Random) -> str:
    cards = [entry.text for entry in state.oracles[APPARITIONS]]
    # Alone, one should meet three different people. Among players, that would leak a card.
    dealt = [state.cards.get(seat) for seat in sitting.stand_ins] if alone(sitting) else []
    return dice.choice([card for card in cards if card not in dealt] or cards)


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
