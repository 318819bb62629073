"""Lines, veils and ruled-out topics, and what the app can honestly promise about each."""

from random import Random

from msgspec import Struct

from dreamtable.core import fields
from dreamtable.core.events import Event, Line
from dreamtable.core.fields import Choice
from dreamtable.core.game import AnyGame
from dreamtable.core.memo import remembered
from dreamtable.core.message import Text, joined, msg
from dreamtable.core.offers import Command, Offer, offer
from dreamtable.core.refusal import Refusal
from dreamtable.core.topics import PackTopics, Topic, Topics, in_order, label_of, named, topics_in
from dreamtable.table import events as happened
from dreamtable.table.membership import MAX_BOUNDARIES, Membership, evolve

COMMANDS = ("set_boundary", "rule_out")

_KINDS = (
    Choice("line", msg("Line"), msg("Never in the story.")),
    Choice("veil", msg("Veil"), msg("Only off stage.")),
)
_BOUNDARY = (
    fields.text("text", msg("Subject")),
    fields.choice("kind", msg("Kind"), _KINDS, default="line"),
)
_LASTING = msg("The game will not bring up what you tick, for as long as this table lasts.")


class Drawn(Struct, frozen=True, gc=False):
    """A line or a veil, the `topics` that it was matched to, and a `note` that says so."""

    kind: str
    text: str
    topics: Topics
    note: Text


class Safety(Struct, frozen=True, gc=False):
    """The topics that are `ruled_out`, and a `note` on what the app cannot keep out."""

    ruled_out: tuple[Choice, ...]
    note: Text


def offers(membership: Membership, playing: bool) -> tuple[Offer, ...]:
    """The free text, and the checklist if the pack has tags. Nobody can use them up."""
    return _offers(membership.topics, membership.sitting.ruled_out, playing)


@remembered
def _offers(known: PackTopics, ruled_out: frozenset[str], playing: bool) -> tuple[Offer, ...]:
    warning = known.in_play if playing and known.tagged else ""
    label = msg("Add a line or a veil")
    typed = offer("set_boundary", label, *_BOUNDARY, group="safety", hint=warning, anonymous=True)
    # Those already ruled out stay listed, so that two people can tick at once.
    boxes = [
        fields.boolean(_field_name(topic), label_of(topic), default=topic in ruled_out)
        for topic in _on_checklist(known)
    ]
    label, hint = msg("Rule out topics"), joined(_LASTING, warning)
    ticked = offer("rule_out", label, *boxes, group="safety", hint=hint, anonymous=True)
    return (typed, ticked) if boxes else (typed,)


def decide(
    game: AnyGame, membership: Membership, play: object, command: Command, dice: Random
) -> list[Event]:
    """The table takes note, and then the game puts away what is no longer wanted."""
    ruled_out = membership.sitting.ruled_out
    event: happened.TableEvent
    if command.kind == "set_boundary":
        text = command.words("text")
        event = happened.BoundarySet(command.text("kind"), text, topics_in(text))
    else:
        ticked = (t for t in _on_checklist(membership.topics) if command.flag(_field_name(t)))
        event = happened.RuledOut(tuple(topic for topic in ticked if topic not in ruled_out))
        if not event.topics:
            raise Refusal("bad_value", msg("Tick a topic that is not ruled out already."))
    sitting = evolve(membership, event).sitting
    if sitting.ruled_out == ruled_out:
        return [event]
    return [event, *game.avoid_topics(play, sitting, dice)]


def narrate(membership: Membership, event: happened.BoundarySet | happened.RuledOut) -> Line:
    """What the table is told, with nobody's name."""
    if isinstance(event, happened.RuledOut):
        told = msg("Someone has ruled out {topics}.", topics=named(event.topics))
        return Line("safety", joined(told, _untagged(membership.topics)))
    if event.kind == "line":
        told = msg("Someone has drawn a line: {subject}", subject=event.text)
    else:
        told = msg("Someone has drawn a veil: {subject}", subject=event.text)
    if event.topics is None:
        return Line("safety", told)
    return Line("safety", joined(told, _promise(membership.topics, event.topics), between="\n"))


def drawn(membership: Membership) -> tuple[Drawn, ...]:
    """The lines and veils, as everyone sees them."""
    return tuple(
        Drawn(each.kind, each.text, each.topics, _promise(membership.topics, each.topics))
        for each in membership.boundaries
    )


def safety_view(membership: Membership) -> Safety:
    """The ruled-out topics, as everyone sees them."""
    known = membership.topics
    full = len(membership.boundaries) == MAX_BOUNDARIES
    return Safety(
        tuple(Choice(topic, label_of(topic)) for topic in in_order(membership.sitting.ruled_out)),
        joined(
            _unavoidable(known.unavoidable),
            _untagged(known),
            msg("Earlier lines and veils still hold, and are in the journal.") if full else None,
        ),
    )


def _on_checklist(known: PackTopics) -> Topics:
    return in_order(known.tagged - known.unavoidable)


def _field_name(topic: Topic) -> str:
    return topic.replace("-", "_")


def _promise(known: PackTopics, topics: Topics) -> Text:
    if known.untagged and not known.tagged:
        return joined(_unavoidable(known.unavoidable.intersection(topics)), _untagged(known))
    if not topics:
        return msg(
            "This matches no topic that the app knows, so the app cannot keep it out. "
            "That is up to the people here."
        )
    avoided = set(topics) - known.unavoidable
    return joined(
        msg("The app leaves out what is tagged {topics}.", topics=named(avoided))
        if avoided
        else "",
        _unavoidable(known.unavoidable.intersection(topics)),
        _untagged(known),
    )


def _unavoidable(topics: frozenset[Topic]) -> Text:
    if not topics:
        return ""
    return msg("This game cannot be played without {topics}.", topics=named(topics))


def _untagged(known: PackTopics) -> Text:
    if not known.untagged:
        return ""
    if known.tagged:
        return msg(
            "Part of this table's pack is not tagged by topic, so anything may come up there."
        )
    return msg(
        "This table's pack is not tagged by topic, so the app cannot keep anything out. "
        "That is up to the people here."
    )
