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
for seeds in {documents}:
    sheets = [mission_sheet(pack, generate(pack, Random(seed))) for seed in seeds]
    Kit(TEMPLATE, "", sheets).pdf("a4")
    print(getrusage(RUSAGE_SELF).ru_maxrss)
"""


def peaks(documents):
    # Through a shell, because a process starts with the high-water mark of the one that ran it.
    code = PRINTING.format(documents=documents)
    shell = ["sh", "-c", '"$@"; true', "sh", sys.executable, "-c", code]
    return list(map(int, subprocess.check_output(shell).split()))


def test_earlier_documents_do_not_stay_in_memory():
    first, *_, last = peaks([[seed] for seed in range(10)])
    assert last < 1.6 * first


def test_more_missions_need_no_more_memory():
    few, many = peaks([range(8), range(32)])
    assert many < 1.3 * few
