"""How `dreamtable odds` prints the answer to each question."""

from dreamtable.cli.bars import print_bars
from dreamtable.cli.output import say
from dreamtable.core.text import listing
from dreamtable.games.tears.api import ODDS as ODDS
from dreamtable.games.tears.questions import TearsAnswer, tears


def _tears(answer: TearsAnswer) -> None:
    say(
        f"Candles go out at {listing(map(str, answer.candles))} beads",
        "Verdicts: " + ", ".join(f"{share} {name}" for name, share in answer.verdicts.items()),
        "",
    )
    deaths = {f"Death in scene {scene}": it for scene, it in answer.death_by_scene.items()}
    print_bars("Ending", {**deaths, "Slumber": answer.slumber})


SHOWN = {tears: _tears}
