"""The journal's words for what happens in Tears in Rain."""

from collections.abc import Iterator

from dreamtable.core.events import Event, Line
from dreamtable.core.text import counted
from dreamtable.games.tears import events as happened
from dreamtable.games.tears.candles import MILESTONES
from dreamtable.games.tears.oracles import APPARITIONS, TRIGGERS
from dreamtable.games.tears.state import TearsSitting, TearsState

ORDINALS = ("first", "second", "third")
_REMOVED = {APPARITIONS: "An apparition", TRIGGERS: "A trigger"}


def narrate(state: TearsState, sitting: TearsSitting, event: Event) -> Iterator[Line]:
    """The lines for an event. A card appears in none until its holder reveals it."""
    name, pack = sitting.names, sitting.pack
    match event:
        case happened.TurnBegan(number, round, crewmember, apparition):
            if (number - 1) % len(state.turns) == 0:
                yield Line("round", f"Round {round}: {MILESTONES[round - 1]}")
            cast = f"{name[crewmember]} is the {pack.dreamer}, {name[apparition]} the apparition"
            yield Line("scene", f"Scene {number}. {cast}.", data={"scene": number})
        case happened.SceneFramed(trigger, _, _, key_phrase, opening):
            apparition = state.scene.apparition
            yield Line("prompts", f"{name[apparition]} takes “{trigger}” and “{key_phrase}”.")
            if opening:
                yield Line("story", opening, apparition)
        case happened.Answered(answer):
            yield Line("character", answer, state.scene.crewmember)
        case happened.SceneJudged(seat, effort, beads, spent):
            dropped = f"{counted(beads, 'bead')}, {spent} in all"
            yield Line("beads", f"{name[seat]} judges the effort {effort}: {dropped}.")
        case happened.CandleGuttered(candle):
            yield Line("narration", pack.narrations.candles[candle - 1])
        case happened.CandleWentOut(seat, candle):
            yield Line("candle", f"{name[seat]} puts out the {ORDINALS[candle - 1]} candle.")
        case happened.CardChosen(seat):
            yield Line("card", f"{name[seat]} writes on a card and lays it face down.")
        case happened.Began(_, _, beads):
            yield Line("candle", f"Three candles are lit. {beads} beads lie in the bowl.")
        case happened.Ended(ending):
            yield Line("narration", getattr(pack.narrations, ending))
            yield Line("ending", f"The dream ends in {ending}.")
        case happened.Revealed(seat, card):
            yield Line("reveal", f"{name[seat]} turns over their card: {card}.")
        case happened.LastWordsSaid(seat, words):
            yield Line("last_words", words, seat)
        case happened.FactNoted(seat, _, fact):
            yield Line("fact", f"{name[seat]} adds to the shared card: {fact}")
        case happened.FactStruck(seat):
            yield Line("fact", f"{name[seat]} strikes a line from the shared card.")
        case happened.EntryRemoved(oracle):
            what = _REMOVED.get(oracle, "A key phrase")
            yield Line("safety", f"{what} has been taken out of the game.")
