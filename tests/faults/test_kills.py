"""A few of the kills that benchmarks/kills.py makes a hundred of."""

from benchmarks.kills import measure
from tests.support.data import sql


async def test_no_acknowledged_move_is_lost_or_doubled_by_a_kill(tmp_path):
    tally = await measure(tmp_path, kills=3, tables=4)
    assert (tally.kills, tally.lost, tally.twice, tally.unopened) == (3, 0, 0, 0)
    assert tally.acknowledged > 3 * tally.tables and tally.in_flight


async def test_the_script_would_notice_a_loss(tmp_path):
    def lose_moves():
        sql(tmp_path, "DELETE FROM moves WHERE seq > 3")

    assert (await measure(tmp_path, kills=1, tables=1, after_kill=lose_moves)).lost
