"""How an earlier mission comes back in a later one."""

from typing import Annotated, Literal

from msgspec import Meta

from dreamtable.games.dreamscapes.schema.values import Aside, Id, Name, Prose, Tagged

Outcome = Literal["deleted", "spared", "third", "late"]
Company = Annotated[dict[Id, Annotated[int, Meta(ge=1, le=12)]], Meta(max_length=6)]


class Echo(Tagged, frozen=True):
    """A change to one `place`, for a table that has played the mission named by `after`.

    That mission must have had one of these `endings`, and the team must have `visited` that place
    in it. Either may be left out. `text` is read aloud after the place's own. `name`, `scene` and
    `foes` replace the place's name, text and foes, and `links` are added to its own. Where two
    echoes would replace the same thing, the first does.
    """

    after: Id
    place: Id
    endings: Annotated[tuple[Outcome, ...], Meta(max_length=4)] = ()
    visited: Id | None = None
    text: Aside = ""
    name: Name | None = None
    scene: Prose | None = None
    foes: Company | None = None
    links: Annotated[tuple[Id, ...], Meta(max_length=12)] = ()

    def __post_init__(self) -> None:
        if not (self.text or self.name or self.scene or self.links) and self.foes is None:
            raise ValueError("an echo needs `text`, `name`, `scene`, `foes` or `links`")
