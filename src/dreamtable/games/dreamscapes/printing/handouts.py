"""Which sheets go to whom."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from dreamtable.core.house_rules import house_sheets
from dreamtable.core.message import msg
from dreamtable.core.pictures import Picture, pictures_in, with_pictures
from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.model.agent import AgentFile, Stats
from dreamtable.games.dreamscapes.printing.echoes import echo_sheets
from dreamtable.games.dreamscapes.printing.gm_sheets import gm_sheets, in_order
from dreamtable.games.dreamscapes.printing.missions import mission_sheet
from dreamtable.games.dreamscapes.printing.playbooks import playbook
from dreamtable.games.dreamscapes.printing.player_words import BRIEFING
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.pack import Briefing
from dreamtable.games.dreamscapes.view import Handout
from dreamtable.printing.kit import Kit, Order, Part
from dreamtable.printing.pictures import picture_sheets
from dreamtable.printing.typesetting import Sheet

Agents = Sequence[tuple[AgentFile, Stats]]

TEMPLATE = "games/dreamscapes/printing/templates/handouts.typ"
_WITH_PLAYBOOKS = {"all", "players", "blank"}
_WITH_MISSIONS = {"all", "gm", "missions"}


def kit(
    order: Order,
    agents: Agents = (),
    mission: Mission | None = None,
    released: Sequence[Handout] | None = None,
) -> Kit:
    """Playbooks, briefings, the GM's sheets and missions, or the part of them that is ordered.

    `agents` take the place of the blank playbooks, and `mission` of the pack's own. Where no part
    is ordered, they are printed alone. Given the briefings `released` to a player, it holds only
    those and the playbooks.
    """
    if released is not None:
        playbooks = () if order.part == "briefings" else _playbooks(order, agents)
        return _kit(order, [*playbooks, *_briefings(released)])
    pack = order.pack
    given: list[Part] = ["players"] if agents else []
    given += ["missions"] if mission else []
    parts = {order.part} if order.part else set(given or ["all"])
    sheets: list[Sheet] = []
    pictured: list[object] = []
    if parts & _WITH_PLAYBOOKS:
        sheets += _playbooks(order, agents)
    if parts & {"all", "gm", "briefings"}:
        sheets += _briefings(in_order(pack))
    if parts & {"all", "gm", "sheets"}:
        sheets += gm_sheets(pack, order.options)
        if not parts & _WITH_PLAYBOOKS:
            sheets += house_sheets(pack.house_rules)
        pictured.append(pack.foes)
    if parts & _WITH_MISSIONS:
        missions = [mission] if mission else pack.missions.values()
        sheets += echo_sheets(pack, missions)
        sheets += [mission_sheet(pack, each) for each in missions]
        ids = [id for each in missions for place in each.places.values() for id in place.foes]
        pictured += [*missions, *(pack.foes.get(id) for id in ids)]
    return _kit(order, [*sheets, *picture_sheets(pictures_in(pictured))])


def order_for(order: Order, view: Mapping[str, Any]) -> Order:
    """A seat's pages. Only its own view says what has been released to it."""
    if order.part == "blank":
        return order
    private = view["private"]
    if private and private.screen:
        part = order.part or "gm"
        team = [(agent.file, agent.stats) for agent in view["agents"]]
        mission = private.screen.mission
        # What the part leaves out is left out here, so that the same pages have the same order.
        own: dict[str, Any] = {"agents": team} if team and part in _WITH_PLAYBOOKS else {}
        own |= {"mission": mission} if mission and part in _WITH_MISSIONS else {}
        return replace(order, part=part, own=own)
    if order.part not in (None, "players", "briefings"):
        raise Refusal(
            "forbidden", msg("Those pages are the GM's. Ask for `players` or `briefings`.")
        )
    mine, released = (private.agents, private.briefings) if private else ((), ())
    agents = [(agent.file, agent.stats) for agent in view["agents"] if agent.id in mine]
    if not agents and not released and order.part != "briefings":
        return replace(order, part="players")
    return replace(order, own={"agents": agents, "released": released})


def _kit(order: Order, sheets: list[Sheet]) -> Kit:
    if not sheets:
        raise Refusal("bad_part", msg("There are no briefings to print."))
    # Images have sides of their own, so the others need not carry them to Typst.
    sheets = with_pictures(sheets, lambda each: Picture(each.alt, id="0" * 32))
    return Kit(TEMPLATE, order.pack.title, sheets)


def _playbooks(order: Order, agents: Agents) -> Iterator[Sheet]:
    agents = () if order.part == "blank" else agents
    for file, stats in agents:
        yield from playbook(order.pack, order.options, file.playbook, (file, stats))
    for class_id in () if agents else order.pack.classes:
        yield from playbook(order.pack, order.options, class_id)
    yield from house_sheets(order.pack.house_rules)


def _briefings(briefings: Iterable[Briefing | Handout]) -> Iterator[Sheet]:
    # Never `when` or `stage`: a briefing is handed across the table.
    for each in briefings:
        yield {
            "kind": "briefing",
            "name": each.title,
            "stamp": each.stamp,
            "text": each.text,
            "say": BRIEFING,
        }
        yield from picture_sheets([each.picture])
