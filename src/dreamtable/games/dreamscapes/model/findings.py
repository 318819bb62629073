"""The wording of what a team with no GM finds out for itself."""

from dreamtable.core.message import Text, joined, listed, msg
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.state import Finding


def want(event: e.WantLearnt) -> Finding:
    """What a resident wants."""
    return Finding("aside", event.name, msg("And what does it want? {want}", want=event.want))


def report(event: e.Scouted) -> Finding:
    """A scout's report, place by place."""
    if event.by == "wiretap":
        return Finding("aside", msg("On the line"), joined(*map(_heard, event.sightings)))
    heading = msg("What lies ahead") if event.by == "dream" else msg("Through the wall")
    return Finding("aside", heading, joined(*map(_seen, event.sightings)))


def _seen(sighting: e.Sighting) -> Text:
    place, foes = sighting.place, listed(sighting.found)
    if sighting.found and sighting.danger:
        return msg("{place}: {foes}, and something that will need a save.", place=place, foes=foes)
    if sighting.danger:
        return msg("{place}: something that will need a save.", place=place)
    if sighting.found:
        return msg("{place}: {foes}.", place=place, foes=foes)
    return msg("{place}: nobody, and nothing amiss.", place=place)


def _heard(sighting: e.Sighting) -> Text:
    if not sighting.found:
        return msg("{place}: only the dialling tone.", place=sighting.place)
    questions = listed(msg("“{question}”", question=question) for question in sighting.found)
    return msg("{place}: talk that bears on {questions}", place=sighting.place, questions=questions)
