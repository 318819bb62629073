"""The ideas for getting past a foe, with nothing in them to say which is right."""

from dreamtable.core.fields import Choice, choice
from dreamtable.core.message import Text, joined, msg, plural
from dreamtable.core.offers import Offer, offer
from dreamtable.games.dreamscapes.model.foe_rules import notes_on
from dreamtable.games.dreamscapes.model.ideas import AN_ITEM, ideas_for
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import Figure, State
from dreamtable.games.dreamscapes.model.variant import (
    WATCHING,
    item_holder,
    passes_needed,
    strolling,
)
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES


def get_past(state: State, sitting: DreamSitting, foe: Figure) -> Offer:
    """The offer for one group of foes. Those whom nobody notices need no idea."""
    needed, fields = passes_needed(len(state.team)), []
    hint: Text = msg("Nobody will be noticed.")
    caption: Text = msg("No roll")
    if len(strolling(state, sitting.pack)) < needed:
        ideas = [
            Choice(idea.id, idea.text or msg("Slip by"), ATTRIBUTES[idea.attribute])
            for idea in ideas_for(state, sitting, foe.id)
        ]
        caption = plural("{n} idea", "{n} ideas", len(ideas))
        hint = joined(
            msg("The wrong idea costs a delay, and the foes attack.") if len(ideas) > 1 else None,
            plural(
                "With the right one, you roll to bring it off.",
                "With the right one, everyone rolls, and {n} must bring it off.",
                needed,
            ),
            WATCHING if strolling(state, sitting.pack) else None,
        )
        if holder := item_holder(state, sitting.pack):
            label = msg("{name} uses up “{item}”.", name=holder.name, item=holder.items[0])
            ideas.insert(0, Choice(AN_ITEM, label, msg("It cannot fail, and takes no roll.")))
        want = notes_on(state, sitting, foe).want
        signs = joined(foe.tell, msg("What it wants: {want}", want=want) if want else None)
        fields.append(choice("idea", foe.group, ideas, default=ideas[0].value, hint=signs))
    return offer(
        "get_past",
        msg("Get past {foes}", foes=foe.group),
        *fields,
        subject=foe.id,
        moment=f"{state.counts.rounds}-{state.counts.calls}",
        group="turn",
        hint=hint,
        data={"caption": caption},
        place="team",
        bright=True,
    )
