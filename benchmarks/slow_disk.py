"""`dreamtable`, as if each flush to disk took 5 ms longer."""

import sys
from time import sleep

from dreamtable.cli import main
from dreamtable.store.database import Database

ADDED_SECONDS = 0.005
commit = Database.commit


def commit_slowly(database, statements):
    commit(database, statements)
    sleep(ADDED_SECONDS)


if __name__ == "__main__":
    Database.commit = commit_slowly
    sys.exit(main(sys.argv[1:]))
