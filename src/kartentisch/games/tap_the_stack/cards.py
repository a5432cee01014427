"""Tap the Stack's cards, and bags of them.

A number card is its number. A bag is a heap of cards without order, packed into one integer
with four bits for each kind's count, so that `+` and `-` pour cards in and out.
"""

from typing import Final

from mypy_extensions import i64

HIGHEST: Final = 12
TAP_IN: Final = 13
TAP_OUT: Final = 14
PILES: Final = 4
HAND: Final = 11

NAMES: Final[tuple[str, ...]] = (*[str(number) for number in range(HIGHEST + 1)], "in", "out")
COPIES: Final[tuple[int, ...]] = (0, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 11, 7)  # T1
DECK: Final = [card for card, copies in enumerate(COPIES) for _ in range(copies)]


def points(card: i64) -> i64:  # T19
    if card <= HIGHEST:
        return card
    return 20 if card == TAP_IN else 30


def bag(card: i64, copies: i64 = 1) -> i64:
    return copies << card * 4


def count(cards: i64, card: i64) -> i64:
    return cards >> card * 4 & 15


def size(cards: i64) -> i64:
    pairs = (cards & 0x0F0F0F0F0F0F0F0F) + (cards >> 4 & 0x0F0F0F0F0F0F0F0F)
    pairs += pairs >> 32
    pairs += pairs >> 16
    return (pairs + (pairs >> 8)) & 255


def kinds(cards: i64) -> i64:
    """How many different cards the bag has."""
    return size((cards | cards >> 1 | cards >> 2 | cards >> 3) & 0x0111111111111111)


def up_to(cards: i64, number: i64) -> i64:
    """The part of the bag that fits on `number`."""
    return cards & (bag(number + 1) - 1)


def packed(cards: list[int]) -> i64:
    total: i64 = 0
    for card in cards:
        total += bag(card)
    return total


def unpacked(cards: i64) -> list[int]:
    """The bag's cards, lowest first."""
    return [card for card in range(1, TAP_OUT + 1) for _ in range(count(cards, card))]
