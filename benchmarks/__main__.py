"""python -m benchmarks [PART ...]"""

import argparse
import os
import platform
from importlib import import_module

from benchmarks.report import print_table

PARTS = [
    "moves",
    "connections",
    "big_data",
    "phone",
    "battery",
    "taps",
    "buttons",
    "dice",
    "odds",
    "printing",
    "growth",
    "features",
    "campaign",
    "languages",
    "screens",
    "memory",
]

parser = argparse.ArgumentParser("benchmarks", description="Measure Dreamtable beside its peers.")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
parts = parser.parse_args().parts or PARTS
if unknown := set(parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()}; choose from {', '.join(PARTS)}")

# An installed copy has its bytecode. Without it, starting a process is mostly compiling.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

print(
    f"Python {platform.python_version()} on {platform.system()}, {os.cpu_count()} "
    f"{platform.machine()} cores. Load average at the start: {os.getloadavg()[0]:.2f}."
)
for part in parts:
    module = import_module(f"benchmarks.{part}")
    print(f"\n{part}: {module.__doc__}\n")
    print_table(module.measure())
