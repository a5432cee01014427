"""Every move of Biberbande."""

from typing import Final

from mypy_extensions import i64

from kartentisch.core.move import SEAT_LETTERS, Move, Notation
from kartentisch.games.biberbande.cards import SLOTS


class BiberbandeMove(Move):
    """`verb` is take, draw, keep, discard, peek, swap, twice, knock or pass.

    `slot` is the player's own slot, from 1, or 0 if the move names none. A swap also has the
    `other` player's seat and their `other_slot`; elsewhere these are -1 and 0.
    """

    def __init__(self, verb: str, slot: i64 = 0, other: i64 = -1, other_slot: i64 = 0) -> None:
        text = f"{verb} {slot}" if slot else verb
        super().__init__(f"{text} {SEAT_LETTERS[other]}{other_slot}" if other_slot else text)
        self.slot: Final = slot
        self.other: Final = other
        self.other_slot: Final = other_slot


def _for_each_slot(verb: str) -> list[Move]:
    return [BiberbandeMove(verb, slot + 1) for slot in range(SLOTS)]


DRAW: Final[Move] = BiberbandeMove("draw")
DISCARD: Final[Move] = BiberbandeMove("discard")
USE_TWICE: Final[Move] = BiberbandeMove("twice")
KNOCK: Final[Move] = BiberbandeMove("knock")
PASS: Final[Move] = BiberbandeMove("pass")
TAKES: Final = _for_each_slot("take")
KEEPS: Final = _for_each_slot("keep")
PEEKS: Final = _for_each_slot("peek")
SWAPS_WITH: Final[list[list[Move]]] = [
    [
        BiberbandeMove("swap", own + 1, other, theirs + 1)
        for own in range(SLOTS)
        for theirs in range(SLOTS)
    ]
    for other in range(len(SEAT_LETTERS))
]

NOTATION: Final = Notation(
    [DRAW, DISCARD, USE_TWICE, KNOCK, PASS, *TAKES, *KEEPS, *PEEKS]
    + [swap for swaps in SWAPS_WITH for swap in swaps],
    ["take 1", "draw", "keep 4", "discard", "peek 2", "swap 1 B3", "twice", "knock", "pass"],
)
