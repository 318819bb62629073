"""Letting only one process write to a database, or checkpoint it, at a time.

SQLite's own locks should see to that. But before 3.51.3 (and the mended 3.50.7 and 3.44.6), a
checkpoint that races another connection's write can corrupt a database with a write-ahead log.
"""

from pathlib import Path

from filelock import FileLock

_POLL_SECONDS = 0.005


class WriteLock:
    """Re-entrant, for one thread at a time. Waiting longer than `seconds` is a `TimeoutError`."""

    def __init__(self, file: Path, seconds: float) -> None:
        self._next, self._writing = (
            FileLock(file.with_suffix(suffix), seconds, thread_local=False)
            for suffix in (".next.lock", ".write.lock")
        )
        self._depth = 0

    def acquire(self) -> None:
        """Wait behind whoever is waiting already, so that a busy server starves nobody."""
        if not self._depth:
            with self._next.acquire(poll_interval=_POLL_SECONDS):
                self._writing.acquire(poll_interval=_POLL_SECONDS)
        self._depth += 1

    def release(self, *_: object) -> None:
        """Undo one `acquire`."""
        self._depth -= 1
        if not self._depth:
            self._writing.release()

    __enter__, __exit__ = acquire, release
