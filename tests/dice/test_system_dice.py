"""The dice that `dreamtable.roll` uses when it is given no seed."""

import os
import random
import subprocess
import sys

import pytest

from dreamtable import roll
from dreamtable.library import rolling

FORKING = """
import os
from dreamtable import roll
roll("d6")
child = os.fork()
print(roll("20d100").faces, flush=True)
if child:
    os.wait()
"""


@pytest.mark.parametrize("sides", [1, 2, 6, 20, 100, 255, 256])
def test_every_face_has_as_many_draws_as_any_other(sides, monkeypatch):
    draws = iter([255, *range(255)])
    monkeypatch.setattr(rolling, "_DRAWS", 256)
    monkeypatch.setattr(rolling, "urandom", lambda _: bytes([next(draws)]))
    faces = []
    with pytest.raises(StopIteration):
        while True:
            faces.append(roll(f"d{sides}").total)
    assert sorted(faces) == sorted([*range(1, sides + 1)] * (256 // sides))


def test_seeding_pythons_own_generator_does_not_fix_them():
    def seeded():
        random.seed(1)
        return roll("20d100").faces

    assert seeded() != seeded()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows cannot fork")
def test_a_forked_process_rolls_its_own():
    one, other = subprocess.check_output([sys.executable, "-c", FORKING]).splitlines()
    assert one != other
