"""Data folders that would take too long to fill by playing."""

from contextlib import closing
from itertools import islice
from secrets import token_bytes, token_hex

from benchmarks.load import LINE
from dreamtable.catalogue import game_named
from dreamtable.core.text import Words
from dreamtable.server.auth.keys import new_links
from dreamtable.store import changes
from dreamtable.store.checksums import new_move
from dreamtable.store.codec import codec_for
from dreamtable.store.folder import Folder
from dreamtable.store.rows import RECEIPT_HALF
from dreamtable.table.events import Said

_ROWS_A_STATEMENT = 500


def lengthen(data, id, lines):
    """Add lines of talk to a stored table."""
    with closing(Folder(data)) as folder:
        database = folder.open()
        table = database.table(id)
        last = database.moves(table.number)[-1]
        said = codec_for(game_named(table.game)).encode([Said("s1", Words(LINE))])
        moves = (
            new_move(
                table.number, last.seq + n, "s1", token_bytes(2 * RECEIPT_HALF), last.at, *said
            )
            for n in range(1, lines + 1)
        )
        batches = iter(lambda: list(islice(moves, _ROWS_A_STATEMENT)), [])
        database.commit(list(map(changes.add_moves, batches)))


def multiply(data, tables):
    """Copy a folder's only table until there are so many."""
    with closing(Folder(data)) as folder:
        database = folder.open()
        (first,) = database.tables()
        pack = database.pack(first.pack)
        moves, statements = database.moves(first.number), []
        for number in range(first.number + 1, first.number + tables):
            id = token_hex(8)
            copy = first._replace(number=number, id=id, **new_links(id)._asdict())
            statements += changes.add_table(copy, pack)
            statements.append(changes.add_moves([m._replace(table_number=number) for m in moves]))
        database.commit(statements)
