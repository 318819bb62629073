"""What the GM can do at any time: speak as Control, roll dice, keep notes, brief and plan."""

from dreamtable.core.fields import PROSE_LENGTH, Choice, boolean, choice, text
from dreamtable.core.memo import remembered
from dreamtable.core.message import msg
from dreamtable.core.offers import Offer, offer
from dreamtable.games.dreamscapes.dreams.topics import allowed
from dreamtable.games.dreamscapes.model.notebook import BLANK
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.plan import NO_PLAN, Plan
from dreamtable.games.dreamscapes.model.readers import Briefed, players, readers
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.model.words import EVERYONE
from dreamtable.games.dreamscapes.offers.gm.plan import planning
from dreamtable.games.dreamscapes.offers.parts import EXPRESSION, Named, pick
from dreamtable.games.dreamscapes.offers.sheet import noting

_ALL = (EVERYONE, msg("Everyone"))


def desk(state: State, sitting: DreamSitting) -> list[Offer]:
    """None of these needs a mission."""
    notes, plan = state.notebooks.get(sitting.host, BLANK), state.plans.get(sitting.host, NO_PLAN)
    briefed, rolls = tuple(state.briefed.items()), state.counts.gm_rolls
    return _desk(sitting, rolls, notes.written, briefed, readers(state, sitting), plan)


@remembered
def _desk(
    sitting: DreamSitting, rolls: int, notes: int, briefed: Briefed, readers: Named, plan: Plan
) -> list[Offer]:
    return [
        *_voice(sitting, rolls),
        *noting(notes, "gm"),
        *_briefings(sitting, briefed, readers),
        *planning(sitting, plan),
    ]


@remembered
def _voice(sitting: DreamSitting, rolls: int) -> list[Offer]:
    to = pick("to", msg("To"), [_ALL, *players(sitting)], EVERYONE)
    says = text("text", msg("Control says"), PROSE_LENGTH)
    secret = boolean("secret", msg("In secret"), default=True)
    return [
        offer("control", msg("Speak as Control"), says, to, place="gm"),
        offer("gm_roll", msg("Roll the GM's dice"), EXPRESSION, secret, moment=rolls, place="gm"),
    ]


@remembered
def _briefings(sitting: DreamSitting, given: Briefed, readers: Named) -> list[Offer]:
    briefings, briefed, offers = sitting.pack.briefings, dict(given), []
    holders = {id: sum(id in briefed.get(who, ()) for who, _ in readers) for id in briefings}
    staged = sorted(allowed(briefings, sitting.ruled_out).items(), key=lambda item: item[1].stage)
    unsent = [Choice(id, b.title, b.when) for id, b in staged if holders[id] < len(readers)]
    sent = [Choice(id, briefing.title) for id, briefing in briefings.items() if holders[id]]
    if unsent:
        offers.append(
            offer(
                "release_briefing",
                msg("Release a briefing"),
                choice("briefing", msg("Briefing"), unsent),
                pick("to", msg("To"), [_ALL, *readers], EVERYONE),
                hint=msg(
                    "They can read it at once. You can recall it, but not what they have read."
                ),
                final=True,
                place="gm",
            )
        )
    if sent:
        offers.append(
            offer(
                "recall_briefing",
                msg("Recall a briefing"),
                choice("briefing", msg("Briefing"), sent),
                pick("reader", msg("From"), [_ALL, *readers], EVERYONE),
                hint=msg("It leaves their file and their journal."),
                place="gm",
            )
        )
    return offers
