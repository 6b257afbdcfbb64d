"""A rate limit: a burst at once, then one every so often."""

import math


class Throttle:
    def __init__(self, every: float, burst: int = 1) -> None:
        self._every = every
        self._credit = every * (burst - 1)
        self._booked_until = -math.inf

    @property
    def opens_at(self) -> float:
        return self._booked_until - self._credit

    def spend(self, now: float) -> None:
        self._booked_until = max(self._booked_until, now) + self._every

    def allows(self, now: float) -> bool:
        """Spends one if there is one to spend."""
        if now < self.opens_at:
            return False
        self.spend(now)
        return True

    def rested(self, now: float) -> bool:
        """Whether it is as good as new."""
        return now >= self._booked_until
