"""What a row of top cards promises, as far as that can be told without the closeness tables."""

from typing import Final

from mypy_extensions import i64

from kartentisch.games.tippi_toppi.cards import (
    HIGHEST,
    KINDS,
    NAMES,
    PILES,
    colour,
    covered,
    fitting,
    top,
    value,
)
from kartentisch.games.tippi_toppi.tasks import Task
from kartentisch.games.tippi_toppi.variant import Variant

_CARDS: Final[i64] = len(NAMES)
_ONLY_AMONG: Final = [
    [(kinds / len(KINDS)) ** held for kinds in range(len(KINDS) + 1)] for held in range(7)
]


def misfits(row: i64) -> i64:
    """How many of the 28 different cards fit nowhere."""
    colours: i64 = 0
    values: i64 = 0
    for pile in range(i64(PILES)):
        colours |= 1 << colour(top(row, pile))
        values |= 1 << value(top(row, pile))
    return (4 - _bit_count(colours)) * (7 - _bit_count(values))


def _bit_count(byte: i64) -> i64:
    byte -= byte >> 1 & 0x55
    byte = (byte & 0x33) + (byte >> 2 & 0x33)
    return (byte + (byte >> 4)) & 15


def only_among(kinds: i64, held: i64) -> float:
    """The chance that `held` random cards are all among that many different ones."""
    return _ONLY_AMONG[held][kinds]


def peril_of(variant: Variant) -> float:
    """How bad it is that a player cannot play, where 1 is the end of the game."""
    return 0.2 if variant.skips else 1.0


def meets(task: Task, card: i64, row: i64) -> bool:
    """Whether some play of `card` meets the task."""
    piles = fitting(card, row)
    for pile in range(i64(PILES)):
        if piles >> pile & 1 and task.met(covered(row, pile, card)):
            return True
    return False


def set_of(cards: list[int]) -> i64:
    """A bit for each card."""
    bits: i64 = 0
    for card in cards:
        bits |= 1 << i64(card)
    return bits


def size_of(cards: i64) -> i64:
    size: i64 = 0
    for shift in range(i64(0), _CARDS, 8):
        size += _bit_count(cards >> shift & 255)
    return size


def fitters(shown: i64) -> i64:
    """The set of cards that fit on this one."""
    return 0xFE << shown - value(shown) | 0x01010101 << value(shown)


def playable(row: i64) -> i64:
    """The set of cards that fit somewhere."""
    return fitters(top(row, 0)) | fitters(top(row, 1)) | fitters(top(row, 2)) | fitters(top(row, 3))


def finishers(task: Task, row: i64, piles: i64 = 15) -> i64:
    """The set of cards that meet the task on one of the `piles`, which have a bit each."""
    cards: i64 = 0
    for pile in range(i64(PILES)):
        if piles >> pile & 1:
            # What fits is of the top card's colour or of its value.
            shown = top(row, pile)
            for card in range(shown - value(shown) + 1, shown - value(shown) + HIGHEST + 1):
                cards |= i64(task.met(covered(row, pile, card))) << card
            for card in range(value(shown), _CARDS, 8):
                cards |= i64(task.met(covered(row, pile, card))) << card
    return cards


def outlook(task: Task, row: i64, held: i64) -> float:
    """The chance that `held` random cards include one that meets the task."""
    return 1.0 - only_among(len(KINDS) - size_of(finishers(task, row)), held)
