"""The operating system's randomness, so that a table has no seed to leak."""

from collections.abc import Sequence
from random import SystemRandom

_SYSTEM = SystemRandom()


class SystemRandomness:
    def shuffle(self, cards: list[str], number: int) -> Sequence[str]:
        return _SYSTEM.sample(cards, len(cards))

    def bot_seed(self, version: int) -> int | None:
        return None
