"""Limits on how often."""

from time import monotonic

from dreamtable.core.message import Text, joined, msg
from dreamtable.core.refusal import Refusal


class Rate:
    """Allows each sender `most` at once, and `most` more over each period.

    `too_many` is the sentence that starts a refusal.
    """

    def __init__(self, most: int, seconds: int, too_many: Text) -> None:
        self._each, self._seconds = seconds / most, seconds
        self._message = joined(
            too_many, msg("The limit is {n}. Wait a moment, then try again.", n=most)
        )
        # When each sender's allowance will be whole again.
        self._rested: dict[object, float] = {}

    def check(self, sender: object) -> float:
        """Refuse a sender with no allowance left. Gives when one more would be paid off."""
        now = monotonic()
        rested = max(self._rested.get(sender, now), now) + self._each
        if rested - now > self._seconds + 1e-6:
            raise Refusal("too_fast", self._message)
        return rested

    def spend(self, sender: object) -> None:
        """Count one, or refuse."""
        self._rested[sender] = self.check(sender)

    def forget_rested(self) -> None:
        """Free the memory of senders who have gone quiet."""
        now = monotonic()
        self._rested = {sender: when for sender, when in self._rested.items() if when > now}
