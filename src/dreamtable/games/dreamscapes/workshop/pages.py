"""The printed pages that hold one part of a pack."""

from msgspec.structs import replace

from dreamtable.games.dreamscapes.printing.handouts import kit
from dreamtable.printing.kit import Kit, Order
from dreamtable.workshop.guide import Path


def kit_of(order: Order, path: Path) -> Kit:
    """A mission or a briefing is printed alone, and anything else with the pages that have it."""
    pack = order.pack
    match path:
        case ("missions", id) if id in pack.missions:
            return kit(replace(order, part="missions"), mission=pack.missions[id])
        case ("briefings", id) if id in pack.briefings:
            alone = replace(pack, briefings={id: pack.briefings[id]})
            return kit(replace(order, pack=alone, part="briefings"))
        case ("house_rules", *_):
            return kit(replace(order, part="players")).only("house_rules")
        case ("classes" | "heart", *_):
            return kit(replace(order, part="players"))
    return kit(replace(order, part="sheets"))
