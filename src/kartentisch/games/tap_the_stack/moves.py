"""Every move of Tap the Stack."""

from typing import Final

from mypy_extensions import i64

from kartentisch.core.move import SEAT_LETTERS, Move, Notation
from kartentisch.core.narration import Phrase, phrase
from kartentisch.games.tap_the_stack.cards import HIGHEST, PILES

SELF: Final = -1
_MASKS: Final = 1 << PILES
_HAND_COUNTS: Final = 9


class TapTheStackMove(Move):
    """`verb` is play, tapin, tapout, skip, cancel, pickup, flip, add, done or aim.

    The move uses `from_hand` cards of the hand and the tops of the table `piles`, counted from 1.
    `number` is what a `play` lays, and otherwise 0. `other` is the seat that a Tap Out is given
    to, and otherwise -1.
    """

    def __init__(
        self, text: str, number: i64 = 0, from_hand: i64 = 0, mask: i64 = 0, other: i64 = SELF
    ) -> None:
        super().__init__(text)
        self.number: Final = number
        self.from_hand: Final = from_hand
        self.piles: Final = tuple([pile + 1 for pile in range(PILES) if int(mask) >> pile & 1])
        self.other: Final = other


def _laying(verb: str, number: int) -> list[TapTheStackMove]:
    moves: list[TapTheStackMove] = []
    for from_hand in range(_HAND_COUNTS):
        for mask in range(_MASKS):
            words = [verb] + ([f"h{from_hand}"] if from_hand else [])
            words += [f"t{pile + 1}" for pile in range(PILES) if mask >> pile & 1]
            moves.append(TapTheStackMove(" ".join(words), number, from_hand, mask))
    return moves


def _from_each_place(verb: str, suffix: str = "", other: int = SELF) -> list[Move]:
    """The move from the hand, then from table piles 1 to 4."""
    moves: list[Move] = [TapTheStackMove(f"{verb} h{suffix}", 0, 1, 0, other)]
    for pile in range(PILES):
        moves.append(TapTheStackMove(f"{verb} t{pile + 1}{suffix}", 0, 0, 1 << pile, other))
    return moves


_TARGETS: Final = ["self", *SEAT_LETTERS]
_PLAYS: Final = [m for number in range(HIGHEST + 1) for m in _laying(f"play {number}", number)]
_ADDS: Final = _laying("add", 0)

PICKUP: Final[Move] = TapTheStackMove("pickup")
SKIP: Final[Move] = TapTheStackMove("skip")
DONE: Final[Move] = TapTheStackMove("done")
TAP_INS: Final = _from_each_place("tapin")
CANCELS: Final = _from_each_place("cancel")
FLIPS: Final = _from_each_place("flip")[1:]
# These two start with `self`, so the seat's number plus one is the index.
TAP_OUTS: Final = [_from_each_place("tapout", f" {to}", at - 1) for at, to in enumerate(_TARGETS)]
AIMS: Final[list[Move]] = [
    TapTheStackMove(f"aim {to}", other=at - 1) for at, to in enumerate(_TARGETS)
]


def laying(number: i64, from_hand: i64, mask: i64) -> Move:
    """The `play` of `number`, or for 0 the `add`. `mask` has a bit for each table pile."""
    at = from_hand * _MASKS + mask
    return _PLAYS[number * _HAND_COUNTS * _MASKS + at] if number else _ADDS[at]


def _possible(number: int, most: int) -> list[Move]:
    return [
        laying(number, from_hand, mask)
        for from_hand in range(_HAND_COUNTS)
        for mask in range(_MASKS)
        if 0 < from_hand + mask.bit_count() <= most
    ]


def wording(move: TapTheStackMove) -> Phrase:
    is_for_self = move.verb in ("tapout", "aim") and move.other == SELF
    laid = move.from_hand + len(move.piles)
    values = {"number": move.number, "count": laid, "other": move.other}
    return phrase(f"move.{move.verb}{'.self' if is_for_self else ''}", values)


NOTATION: Final = Notation(
    [PICKUP, SKIP, DONE, *TAP_INS, *CANCELS, *FLIPS, *AIMS]
    + [move for moves in TAP_OUTS for move in moves]
    + _possible(0, 7)
    + [move for number in range(1, HIGHEST + 1) for move in _possible(number, 8)],
    [
        *["play 7 h2 t1 t3", "tapin h", "tapout t2 self", "tapout h C", "skip", "cancel h"],
        *["pickup", "flip t2", "add h2 t1", "done", "aim self", "aim C"],
    ],
)
