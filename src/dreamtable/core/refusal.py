"""The one way to say no."""


class Refusal(Exception):
    """Input that was turned down, having changed nothing.

    `code` is a stable word for programs. `message` names the cause for a person, and holds
    only what the one who asked may know.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
