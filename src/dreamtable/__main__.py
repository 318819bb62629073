"""`python -m dreamtable` is the `dreamtable` command."""

import sys

from dreamtable.cli import main

if __name__ == "__main__":
    sys.exit(main())
