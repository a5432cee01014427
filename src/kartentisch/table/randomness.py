"""Where a table's shuffles come from."""

from collections.abc import Sequence
from typing import Protocol


class Randomness(Protocol):
    def shuffle(self, cards: list[str], number: int) -> Sequence[str]:
        """The order of `cards` for a game's `number`-th shuffle."""

    def bot_seed(self, version: int) -> int | None:
        """The seed of a bot's decision in that position, if it is to have one."""


class Shuffles:
    """One game's source of shuffles: what the log has `stored`, a given deal, or else chance."""

    __slots__ = ("_deals", "_randomness", "stored")

    def __init__(self, randomness: Randomness, deals: Sequence[Sequence[str]] = ()) -> None:
        self._randomness = randomness
        self._deals = deals
        self.stored: list[Sequence[str]] = []

    def __call__(self, cards: list[str], number: int, deal: int | None) -> Sequence[str]:
        if self.stored:
            return self.stored.pop(0)
        if deal is not None and deal < len(self._deals):
            return self._deals[deal]
        return self._randomness.shuffle(cards, number)
