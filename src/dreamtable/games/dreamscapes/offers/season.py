"""The written missions that a table has still to play, as choices."""

from dreamtable.core.fields import Choice
from dreamtable.core.message import Text, joined, msg
from dreamtable.games.dreamscapes.dreams.topics import allowed_missions
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of


def unplayed(sitting: DreamSitting, played: tuple[str, ...]) -> list[Choice]:
    """In the season's order. Players are not told whose dream it is until its time has come."""
    written = allowed_missions(sitting.pack, sitting.ruled_out).items()
    left = {id: mission for id, mission in written if mission.title not in played}
    choices: list[Choice] = []
    for id, mission in left.items():
        label: Text = mission.title
        hint: Text = mission.dreamer
        echoed = {echo.after for echo in mission.echoes.values()}
        if not choices:
            label = (
                msg("Next: {title}", title=label) if played else msg("First: {title}", title=label)
            )
        elif earlier := [each.title for other, each in left.items() if other in echoed]:
            wait = msg("Best after {title}.", title=earlier[-1])
            hint = joined(hint, wait) if gm_of(sitting) else wait
        choices.append(Choice(id, label, hint))
    return choices
