"""What a review finds."""

from typing import Any, Literal

import msgspec

from kartentisch.core.events import plain
from kartentisch.core.narration import Phrase

Basis = Literal["win_chance", "points"]


class Decision(msgspec.Struct, frozen=True):
    """`cost`, `error` and `gain` are estimated percentage points of the chance to win the game."""

    index: int
    """Into the record's `moves`, from 0."""
    seat: int
    move: str
    better: str | None
    """Given only for a mistake."""
    cost: float
    """Against the best other move; 0 if that is no better."""
    error: float
    """The standard error of `cost` or `gain`."""
    gain: float
    """Over the best other move; 0 unless it stands out of the noise."""
    grade: Literal["best", "fine", "mistake"]
    points_cost: float = 0.0
    """Like `cost`, in the game's own points, as are the next two."""
    points_error: float = 0.0
    points_gain: float = 0.0
    basis: Basis = "win_chance"
    """What the grade rests on: `points` where they tell the moves apart and the chance does not."""


class TurningPoint(msgspec.Struct, frozen=True):
    """A mistake beside the better move, or a good choice beside the next best."""

    decision: Decision
    other_move: str
    played: Phrase
    other: Phrase
    why: Phrase
    screen: dict[str, Any]
    """The table before the move, with the cards that its player had seen and no others."""


class Unsaid(msgspec.Struct, frozen=True):
    """A signal that `seat` could have given before the record's `moves[index]`."""

    index: int
    seat: int
    signal: str
    said: Phrase
    why: Phrase
    screen: dict[str, Any]
    """The table as that seat saw it then."""


class SeatReview(msgspec.Struct, frozen=True):
    seat: int
    decisions: int
    mistakes: int
    costliest: list[Decision]
    best: list[Decision]


class Review(msgspec.Struct, frozen=True):
    """Moves without a choice are left out, and signals are not graded."""

    decisions: list[Decision]
    seats: list[SeatReview]
    unit: str = "win_chance"
    turning_points: list[TurningPoint] = []
    """Three at most, in order of play."""
    unsaid: Unsaid | None = None
    """The first time that a person's silence cost a task."""

    def to_json(self) -> dict[str, Any]:
        return plain(self)
