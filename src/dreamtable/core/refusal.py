"""The one way to say no."""

from dreamtable.core.message import Text


class Refusal(Exception):
    """Input that was turned down, having changed nothing.

    `code` is a stable word for programs. `text` names the cause for a person, and holds only
    what the one who asked may know.
    """

    def __init__(self, code: str, text: Text) -> None:
        super().__init__(code, text)
        self.code = code
        self.text = text

    @property
    def message(self) -> str:
        """The cause, in English."""
        return str(self.text)

    def __str__(self) -> str:
        return self.message
