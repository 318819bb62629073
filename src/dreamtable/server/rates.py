"""Limits on how often."""

from time import monotonic

from dreamtable.core.refusal import Refusal


class Rate:
    """Allows each sender `most` at once, and `most` more over each period."""

    def __init__(self, most: int, seconds: int, what: str) -> None:
        self._each, self._seconds = seconds / most, seconds
        self._message = f"Too many {what}: the limit is {most}. Wait a moment, then try again."
        # When each sender's allowance will be whole again.
        self._rested: dict[object, float] = {}

    def spend(self, sender: object) -> None:
        """Count one, or refuse."""
        now = monotonic()
        rested = max(self._rested.get(sender, now), now) + self._each
        if rested - now > self._seconds + 1e-6:
            raise Refusal("too_fast", self._message)
        self._rested[sender] = rested

    def refund(self, sender: object) -> None:
        """Take back the last one counted."""
        if sender in self._rested:
            self._rested[sender] -= self._each

    def forget_rested(self) -> None:
        """Free the memory of senders who have gone quiet."""
        now = monotonic()
        self._rested = {sender: when for sender, when in self._rested.items() if when > now}
