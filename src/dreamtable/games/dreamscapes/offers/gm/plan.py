"""The GM's offers to plan the missions to come. Nobody else learns of any of it."""

from dreamtable.core.fields import PROSE_LENGTH, Choice, choice, text
from dreamtable.core.memo import remembered
from dreamtable.core.message import msg
from dreamtable.core.offers import Offer, offer
from dreamtable.games.dreamscapes.dreams.topics import allowed_missions
from dreamtable.games.dreamscapes.model.options import GENERATED, DreamSitting
from dreamtable.games.dreamscapes.model.plan import MOST_PLANNED, Plan, Planned

_ENTRY = msg("Planned mission")


@remembered
def planning(sitting: DreamSitting, plan: Plan) -> list[Offer]:
    """An entry is named by its number, which no other ever gets."""

    def named(entry: Planned) -> Choice:
        mission = entry.mission_in(sitting.pack)
        return Choice(str(entry.number), mission.title if mission else entry.id)

    entries = [named(entry) for entry in plan.entries]
    written = allowed_missions(sitting.pack, sitting.ruled_out).items()
    missions = [Choice(GENERATED, msg("A new dream")), *(Choice(id, m.title) for id, m in written)]
    fields = [choice("mission", msg("Mission"), missions)]
    if entries:
        full = len(entries) >= MOST_PLANNED
        fields.append(choice("replacing", msg("In place of"), entries, required=full))
    moment = f"{plan.made}-{sum(entry.changes for entry in plan.entries)}"
    offers = [offer("plan_mission", msg("Plan a mission"), *fields, moment=moment, place="plan")]
    if entries:
        entry = choice("entry", _ENTRY, entries)
        note = text("text", msg("Your note"), PROSE_LENGTH, required=False)
        offers += [
            offer("note_plan", msg("Note on a planned mission"), entry, note, place="plan"),
            offer("drop_plan", msg("Take out of the plan"), entry, final=True, place="plan"),
        ]
    if len(entries) > 1:
        later, order = choice("entry", _ENTRY, entries[1:]), "-".join(c.value for c in entries)
        offers.append(
            offer("bring_forward", msg("Play it sooner"), later, moment=order, place="plan")
        )
    return offers
