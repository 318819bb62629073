"""One person plays each game to its end in Firefox and in WebKit."""

import asyncio
import json
from pathlib import Path

import pytest

from tests.support.engines import NotDone, firefox, webkit

MOVE = Path(__file__).with_name("obvious_move.js").read_text("utf-8").split("\n", 1)[1].strip(";\n")
ENDINGS = {"tears-in-rain": "Death|Slumber", "dreamscapes": "Debrief"}
MOST_MOVES = 1000
MOST_WAITS = 1500
PLAY_ALONE = """(() => {
  const button = document.querySelector('[data-cover="%s"] button:not(.primary)');
  button?.click();
  return Boolean(button);
})()"""


async def keep_trying(run, script, done):
    for _ in range(MOST_WAITS):
        try:
            if done(outcome := await run(script)):
                return outcome
        except NotDone as error:
            outcome = error
        await asyncio.sleep(0.02)
    pytest.fail(f"Stuck, {outcome}")


@pytest.mark.parametrize("engine", [firefox, webkit])
async def test_each_game_is_played_to_its_end(server, tmp_path, engine):
    async with engine(tmp_path, server.port) as (go, run):
        for game, ending in ENDINGS.items():
            await go("/")
            await keep_trying(run, PLAY_ALONE % game, bool)
            move, made = f"({MOVE})({json.dumps(ending)})", []
            while "ended" not in made:
                made.append(await keep_trying(run, move, lambda did: did[:7] != "waiting"))
                assert len(made) < MOST_MOVES and made[-1][:5] != "fault", made[-10:]
                # The first press leaves the front page.
                await keep_trying(run, "location.pathname", lambda path: path != "/")
            assert len(made) > 8, made
    assert "ERROR" not in server.log.read_text()
