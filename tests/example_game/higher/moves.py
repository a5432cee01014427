"""The cards and the moves of Higher."""

from typing import Final

from kartentisch.core.move import Move, Notation

NAMES: Final[tuple[str, ...]] = tuple([str(number) for number in range(1, 17)])
DECK: Final = list(range(len(NAMES)))


class HigherMove(Move):
    def __init__(self, card: str) -> None:
        super().__init__(f"lay {card}")
        self.card: Final = card


LAYS: Final[list[Move]] = [HigherMove(name) for name in NAMES]
NOTATION: Final = Notation(LAYS, ["lay 7"])
