"""A face-down card, with what an attentive table knows about it."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from kartentisch.core.journal import NO_CARD
from kartentisch.games.biberbande.cards import HIGHEST, SLOTS

EVERYONE: Final = 0b1111111  # one bit more than there are seats, for the spectators
UNKNOWN_WORTH: Final = 5


@mypyc_attr(acyclic=True)
class Hidden:
    """A card in a row. All but `card` is public, and travels with it through swaps.

    `seen_by` has a bit for each seat that knows it, and `shuffle` numbers the shuffle it came
    out of. `ceiling` and `shunned` are its tells, which `tells.py` keeps.
    """

    def __init__(self, card: i64, seen_by: i64, shuffle: i64, ceiling: i64, shunned: bool) -> None:
        self.card = card
        self.seen_by = seen_by
        self.shuffle = shuffle
        self.ceiling = ceiling
        self.shunned = shunned

    def become(self, card: i64, seen_by: i64, shuffle: i64) -> None:
        """Stand for another card, which is quicker than making a new one."""
        self.card = card
        self.seen_by = seen_by
        self.shuffle = shuffle
        self.ceiling = HIGHEST
        self.shunned = False

    def known_to(self, seat: i64) -> bool:
        return self.seen_by >> seat & 1 == 1

    def worth_to(self, seat: i64) -> i64:
        """Its number if `seat` knows that, and otherwise what an unknown card comes to."""
        return self.card if self.known_to(seat) and self.card <= HIGHEST else UNKNOWN_WORTH

    def copy(self) -> "Hidden":
        return Hidden(self.card, self.seen_by, self.shuffle, self.ceiling, self.shunned)


def empty_row() -> list[Hidden]:
    return [Hidden(NO_CARD, 0, 0, HIGHEST, False) for _ in range(SLOTS)]
