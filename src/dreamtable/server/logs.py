"""A log that is safe to paste into a bug report."""

import logging

from aiohttp.http import HttpProcessingError

from dreamtable.core.text import printable
from dreamtable.server.worker import JobFault, place_of


class Discreet(logging.Formatter):
    """Leaves out what could quote a request: errors' own text, and other libraries' values.

    aiohttp repeats a header that it cannot read, token and all, and the text of an error may hold
    someone's words, or the seat behind an anonymous move.
    """

    def format(self, record: logging.LogRecord) -> str:
        ours = record.name.startswith("dreamtable")
        said = record.getMessage() if ours else str(record.msg).partition("\n")[0]
        line = f"{self.formatTime(record)} {record.levelname} {printable(said)}"
        error = record.exc_info[1] if record.exc_info else None
        if error is None:
            return line
        return f"{line}\n{error if isinstance(error, JobFault) else place_of(error)}"


def start_logging(level: str) -> None:
    """Log to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet())
    handler.addFilter(worth_telling)
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("dreamtable").setLevel(level.upper())


def worth_telling(record: logging.LogRecord) -> bool:
    """A request that was not HTTP has had its answer, and is no fault of the server's."""
    if record.name in ("aiohttp.internal", "aiohttp.websocket") and not record.exc_info:
        return False
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))
