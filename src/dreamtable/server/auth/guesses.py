"""Limits on guessing, where one person's wrong guesses never stop another's right one."""

from contextlib import suppress
from ipaddress import IPv6Network

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.server.limits import Limits
from dreamtable.server.rates import Rate

HOURLY_IN_A_FLOOD = 3
ASKS_PER_HOUR = 20


class Guesses:
    """Past a limit a right guess is refused too, or the guesser would still learn which it was."""

    def __init__(self, limits: Limits) -> None:
        each, codes = limits.wrong_codes_per_minute, msg("Too many wrong codes in a minute.")
        self._codes = Rate(each, 60, codes)
        self._all_codes = Rate(limits.all_wrong_codes_per_minute, 60, codes)
        self._in_a_flood = Rate(
            HOURLY_IN_A_FLOOD,
            3600,
            msg("Too many wrong codes in an hour. Invite links still work."),
        )
        self.words = Rate(each, 60, msg("Too many tries at return words in a minute."))
        self.asks = Rate(ASKS_PER_HOUR, 3600, msg("Too many requests for a seat in an hour."))
        self.rates = (self._codes, self._in_a_flood, self.words, self.asks)

    def try_code(self, address: str, right: bool) -> None:
        """Count a wrong code. While everyone's allowance is spent, each network has a small one."""
        self._codes.check(address)
        try:
            self._all_codes.check(None)
            allowance, sender = self._all_codes, None
        except Refusal:
            allowance, sender = self._in_a_flood, _network(address)
            allowance.check(sender)
        if not right:
            self._codes.spend(address)
            allowance.spend(sender)


def _network(address: str) -> str:
    """One customer can have a /48 of IPv6, which is 65,536 of the /64s that count as addresses."""
    with suppress(ValueError):
        return str(IPv6Network(address).supernet(new_prefix=48))
    return address
