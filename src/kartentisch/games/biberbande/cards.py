"""Biberbande's cards. Inside the engine a number card is its number."""

from typing import Final

SWAP: Final = 10
PEEK: Final = 11
TWICE: Final = 12
HIGHEST: Final = 9
SLOTS: Final = 4
ENDS: Final = (1, SLOTS)

NAMES: Final[tuple[str, ...]] = (*[str(number) for number in range(10)], "swap", "peek", "twice")
COPIES: Final[tuple[int, ...]] = (4, 4, 4, 4, 4, 4, 4, 4, 4, 9, 9, 7, 5)  # B1
DECK: Final = [card for card, copies in enumerate(COPIES) for _ in range(copies)]
