"""Where a table's shuffles come from."""

from collections.abc import Sequence
from random import SystemRandom

_SYSTEM = SystemRandom()


class Luck:
    """The operating system's randomness, so that there is no seed to leak."""

    def shuffle(self, cards: list[str], number: int) -> Sequence[str]:
        """The order of `cards` for a game's `number`-th shuffle."""
        return _SYSTEM.sample(cards, len(cards))

    def bot_seed(self, version: int) -> int | None:
        return None


class Shuffles:
    """One game's source of shuffles: what the log has `stored`, a given deal, or else `luck`."""

    __slots__ = ("_deals", "_luck", "stored")

    def __init__(self, luck: Luck, deals: Sequence[Sequence[str]] = ()) -> None:
        self._luck = luck
        self._deals = deals
        self.stored: list[Sequence[str]] = []

    def __call__(self, cards: list[str], number: int, deal: int | None) -> Sequence[str]:
        if self.stored:
            return self.stored.pop(0)
        if deal is not None and deal < len(self._deals):
            return self._deals[deal]
        return self._luck.shuffle(cards, number)
