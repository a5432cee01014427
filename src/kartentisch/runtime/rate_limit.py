"""A token bucket."""

from time import monotonic


class RateLimit:
    """Lets `count` things through at once, and refills evenly over `seconds`."""

    __slots__ = ("_at", "_count", "_left", "_per_second")

    def __init__(self, count: int, seconds: float = 60) -> None:
        self._count = count
        self._per_second = count / seconds
        self._left = float(count)
        self._at = monotonic()

    def left(self) -> float:
        now = monotonic()
        self._left = min(self._count, self._left + (now - self._at) * self._per_second)
        self._at = now
        return self._left

    def take(self) -> bool:
        if self.left() < 1:
            return False
        self._left -= 1
        return True

    def give_back(self) -> None:
        self._left += 1

    def is_full(self) -> bool:
        return self.left() >= self._count
