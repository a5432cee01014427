"""Tippi Toppi's number cards, and the row of top cards.

A card is eight times its colour plus its value. A row packs four cards into one integer, five
bits each with pile 1 lowest, so that a row can index a table.
"""

from typing import Final

from mypy_extensions import i64

COLOURS: Final[tuple[str, ...]] = ("green", "orange", "pink", "purple")
HIGHEST: Final = 7
PILES: Final = 4
HAND: Final = 4

NAMES: Final[tuple[str, ...]] = tuple([f"{c}{value}" for c in COLOURS for value in range(8)])
KINDS: Final = [card for card in range(len(NAMES)) if card & 7]
DECK: Final = [card for card in KINDS for _ in range(2)]  # P1

_EACH_PILE: Final = 0b00001_00001_00001_00001


def colour(card: i64) -> i64:
    return card >> 3


def value(card: i64) -> i64:
    return card & 7


def kind(card: i64) -> i64:
    """The card's place among the 28 different ones."""
    return colour(card) * HIGHEST + value(card) - 1


def heap_of(card: i64) -> i64:
    """A heap has two bits for each kind's count, so that `+` and `-` pour cards in and out."""
    return i64(1) << kind(card) * 2


def copies(heap: i64, card: i64) -> i64:
    return heap >> kind(card) * 2 & 3


def packed(cards: list[int]) -> i64:
    heap: i64 = 0
    for card in cards:
        heap += heap_of(card)
    return heap


def count_of(heap: i64) -> i64:
    count: i64 = 0
    while heap:
        count += heap & 3
        heap >>= 2
    return count


def unpacked(heap: i64) -> list[int]:
    return [card for card in KINDS for _ in range(copies(heap, card))]


def top(row: i64, pile: i64) -> i64:
    """The top card of `pile`, counted from 0."""
    return row >> pile * 5 & 31


def covered(row: i64, pile: i64, card: i64) -> i64:
    """The row after `card` is laid on `pile`."""
    return row ^ (top(row, pile) ^ card) << pile * 5


def row_of(cards: list[int]) -> i64:
    return cards[0] | cards[1] << 5 | cards[2] << 10 | cards[3] << 15


def same_colour(card: i64, row: i64) -> i64:
    """A bit for each pile that shows the card's colour, pile 1 lowest."""
    differs = row ^ card * _EACH_PILE
    return _gathered(~(differs >> 3 | differs >> 4))


def same_value(card: i64, row: i64) -> i64:
    differs = row ^ card * _EACH_PILE
    return _gathered(~(differs | differs >> 1 | differs >> 2))


def fitting(card: i64, row: i64) -> i64:  # P5
    """A bit for each pile that `card` fits on."""
    return same_colour(card, row) | same_value(card, row)


def _gathered(bits: i64) -> i64:
    """Each pile's lowest bit, side by side. Asking all four piles at once avoids branches."""
    return (bits & _EACH_PILE) * 0x1111 >> 12 & 15
