"""What a dream lets the team do: its law, its oddities, and what may be put to the target.

All of this is ours, and none of it changes a roll. For example:

    [missions.mr-gravy.law_move]
    label = "Call “Fainites!”"
    text = "Everything with a claim on you crosses its fingers, and stands aside."
    effect = "pass"

    [missions.mr-gravy.places.range.oddity]
    sign = "The bomb has a little door in it."
    label = "Climb inside"
    text = "It is warm, and perfectly safe."
    effect = "calm"
    price = "delay"

    [[missions.mr-gravy.target.questions]]
    ask = "“Who signs her passport?”"
    answer = "“I do. She said it was only until she felt better.”"
    about = "career"

    [missions.mr-gravy.target.third_way]
    label = "Wake the girl"
    text = "Let Hester give the speech, with Mr Gravy to turn the pages."
    needs = ["career"]
    epilogue = "She loses her place twice, and is believed."
"""

from typing import Annotated, Literal

from msgspec import Meta

from dreamtable.games.dreamscapes.schema.values import Aside, Attribute, Id, Name, Part, Prose

Effect = Literal["pass", "calm", "mend", "time", "clue", "scout", "ward", "insight"]
Price = Literal["delay", "tick", "beats", "harm"]


class Move(Part, frozen=True):
    """Something that works only in this dream. `label` is on the button, and `text` is read aloud
    when it works. Players are told its effect and price beforehand.

    | `effect` | |
    | --- | --- |
    | pass | The foes here let the team by. It is the only one offered while foes stand. |
    | calm | Everyone's Heart Rate falls. |
    | mend | Everyone regains HP. |
    | time | The clock goes back a tick. |
    | clue | A clue from elsewhere in the dream comes to light. |
    | scout | The team sees who and what is in the places ahead. |
    | ward | The next hazard passes the team by. |
    | insight | The next foes met give away one idea that would not work on them. |

    The `price` is a "delay" (a few make a tick), a whole "tick", or "beats" or "harm" for whoever
    does it. With an `attribute` they must also roll it, and the price is paid either way.
    """

    label: Name
    text: Prose
    effect: Effect
    price: Price | None = None
    attribute: Attribute | None = None


class Oddity(Move, frozen=True):
    """A place's own move, good for one try. `sign` is read aloud after the place's text."""

    sign: Aside = ""


class Question(Part, frozen=True):
    """Something to `ask` the target before deciding. Both halves are read aloud.

    One that is `about` a secret opens once a clue to it is found, and its answer counts as another.
    """

    ask: Prose
    answer: Prose
    about: Id | None = None


class ThirdWay(Part, frozen=True):
    """Neither deleting nor sparing. It opens once the team knows every secret that it `needs`.

    `label` and `text` are shown beside the other two fates, and `epilogue` is read at the debrief.
    """

    label: Name
    text: Prose
    needs: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=10)]
    epilogue: Prose


Questions = Annotated[tuple[Question, ...], Meta(max_length=8)]
