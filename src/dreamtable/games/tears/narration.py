"""The journal's words for what happens in Tears in Rain."""

from collections.abc import Iterator

from dreamtable.core.events import Event, Line, SeatId
from dreamtable.core.message import Text, msg, plural
from dreamtable.games.tears import events as happened
from dreamtable.games.tears.oracles import APPARITIONS, TRIGGERS
from dreamtable.games.tears.speech import as_heading
from dreamtable.games.tears.state import TearsSitting, TearsState
from dreamtable.games.tears.wording import MILESTONES, STANCES

_ENDINGS = {"death": msg("The dream ends in death."), "slumber": msg("The dream ends in slumber.")}
_REMOVED = {
    APPARITIONS: msg("An apparition has been taken out of the game."),
    TRIGGERS: msg("A trigger has been taken out of the game."),
}


def narrate(state: TearsState, sitting: TearsSitting, event: Event) -> Iterator[Line]:
    """The lines for an event. A card appears in none until it is turned over."""
    name, pack = sitting.names, sitting.pack
    match event:
        case happened.TurnBegan(number, round, crewmember, apparition):
            if (number - 1) % len(state.turns) == 0:
                milestone = MILESTONES[round - 1]
                yield Line("round", msg("Round {n}: {milestone}", n=round, milestone=milestone))
            cast = msg(
                "Scene {n}. {name} is the {dreamer}, {apparition} the apparition.",
                n=number,
                name=name[crewmember],
                dreamer=pack.dreamer,
                apparition=name[apparition],
            )
            yield Line("scene", cast, data={"scene": number})
        case happened.SceneFramed(trigger, _, _, phrase, opening):
            apparition = state.scene.apparition
            taken = msg(
                "{name} takes “{trigger}” and “{phrase}”.",
                name=name[apparition],
                trigger=trigger,
                phrase=phrase,
            )
            yield Line("prompts", taken)
            if opening:
                yield Line("story", opening, apparition)
        case happened.Answered(answer):
            yield Line("character", answer, state.scene.crewmember)
        case happened.SceneJudged(seat):
            yield Line("beads", _verdict(name[seat], event))
        case happened.CandleGuttered(candle):
            yield Line("narration", pack.narrations.candles[candle - 1])
        case happened.CandleWentOut(seat, candle):
            yield Line("candle", _put_out(name[seat], candle))
        case happened.CardChosen(seat):
            yield Line(
                "card", msg("{name} writes on a card and lays it face down.", name=name[seat])
            )
        case happened.CardReplaced(seat):
            yield Line("card", msg("You change your card. Nobody else is told."), to=(seat,))
        case happened.Began(_, _, beads):
            lit = plural(
                "Three candles are lit. {n} bead lies in the bowl.",
                "Three candles are lit. {n} beads lie in the bowl.",
                beads,
            )
            yield Line("candle", lit)
        case happened.Ended(ending):
            yield Line("narration", getattr(pack.narrations, ending))
            yield Line("ending", _ENDINGS[ending])
        case happened.Revealed(seat, card):
            yield _reveal(state, name[seat], seat, card)
        case happened.LastWordsSaid(seat, words):
            yield Line("last_words", words, seat)
        case happened.FactNoted(seat, _, fact):
            noted = msg("{name} adds to the shared card: {fact}", name=name[seat], fact=fact)
            yield Line("fact", noted)
        case happened.FactStruck(seat):
            yield Line("fact", msg("{name} strikes a line from the shared card.", name=name[seat]))
        case happened.EntryRemoved(oracle):
            other = msg("A key phrase has been taken out of the game.")
            yield Line("safety", _REMOVED.get(oracle, other))
        case _:
            yield from _of_stand_ins(state, sitting, event)


def _of_stand_ins(state: TearsState, sitting: TearsSitting, event: Event) -> Iterator[Line]:
    name = sitting.names
    match event:
        case happened.Spoke("answer") if state.scene.answer:
            yield Line("character", state.scene.answer, state.scene.crewmember)
        case happened.Spoke("opening" | "reply" as part):
            scene = state.scene
            yield Line("story", getattr(scene, part), scene.apparition, speaker=scene.speaker)
        case happened.Named(_, given):
            dreamer = name[state.scene.crewmember]
            yield Line("doing", msg("{name} names them: {given}.", name=dreamer, given=given))
        case happened.StanceTaken(stance):
            dreamer = name[state.scene.crewmember]
            yield Line(
                "doing", msg("{name} answers: {stance}.", name=dreamer, stance=STANCES[stance])
            )
        case happened.Decided(choice):
            dreamer = name[state.scene.crewmember]
            yield Line("doing", msg("{name} decides: {choice}.", name=dreamer, choice=choice))
        case happened.Recast(seat):
            yield Line(
                "card", msg("{name} lays that card aside and draws another.", name=name[seat])
            )
        case happened.Gathered() if state.gathering:
            yield Line("gathering", state.gathering)
        case happened.Guessed(seat, holder, card):
            who = state.visitors[holder].name if holder in state.visitors else name[holder]
            guess = msg("{name} thinks that {who} was {card}.", name=name[seat], who=who, card=card)
            yield Line("doing", guess)
        case happened.Recognised(seat):
            yield Line("gathering", state.recognitions[seat], redacted=msg("A guess is answered."))


def _reveal(state: TearsState, name: Text, seat: SeatId, card: str) -> Line:
    if seat in state.visitors:
        name = as_heading(state.visitors[seat].name)
    return Line(
        "reveal",
        msg("{name} turns over their card: {card}.", name=name, card=card),
        redacted=msg("{name} turns over their card.", name=name),
    )


def _verdict(name: str, event: happened.SceneJudged) -> Text:
    match event.effort:
        case "positive":
            return plural(
                "{name} judges the effort positive: {n} bead, {spent} in all.",
                "{name} judges the effort positive: {n} beads, {spent} in all.",
                event.beads,
                name=name,
                spent=event.spent,
            )
        case "neutral":
            return plural(
                "{name} judges the effort neutral: {n} bead, {spent} in all.",
                "{name} judges the effort neutral: {n} beads, {spent} in all.",
                event.beads,
                name=name,
                spent=event.spent,
            )
    return plural(
        "{name} judges the effort negative: {n} bead, {spent} in all.",
        "{name} judges the effort negative: {n} beads, {spent} in all.",
        event.beads,
        name=name,
        spent=event.spent,
    )


def _put_out(name: str, candle: int) -> Text:
    return (
        msg("{name} puts out the first candle.", name=name),
        msg("{name} puts out the second candle.", name=name),
        msg("{name} puts out the third candle.", name=name),
    )[candle - 1]
