"""A server's workers print for months."""

import subprocess
import sys

PRINTING = """
from random import Random
from resource import RUSAGE_SELF, getrusage

from dreamtable.games.dreamscapes.dreams.generator import generate
from dreamtable.packs import builtin
from dreamtable.games.dreamscapes.printing.handouts import TEMPLATE
from dreamtable.games.dreamscapes.printing.missions import mission_sheet
from dreamtable.printing.kit import Kit

pack = builtin("dreamscapes")
for seed in range(10):
    Kit(TEMPLATE, "", [mission_sheet(pack, generate(pack, Random(seed)))]).pdf("a4")
    print(getrusage(RUSAGE_SELF).ru_maxrss)
"""


def test_earlier_documents_do_not_stay_in_memory():
    # Through a shell, because a process starts with the high-water mark of the one that ran it.
    shell = ["sh", "-c", '"$@"; true', "sh", sys.executable, "-c", PRINTING]
    first, *_, last = map(int, subprocess.check_output(shell).split())
    assert last < 1.6 * first
