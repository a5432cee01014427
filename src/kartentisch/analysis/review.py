"""Reviews: each decision of a game, judged on what its player could know at the time."""

import math
import time
from collections.abc import Mapping
from typing import Any, Literal

import msgspec

from kartentisch.bots.search import Lead, Trial, narrow_down
from kartentisch.core.errors import BadRecord
from kartentisch.core.events import plain
from kartentisch.core.move import Move
from kartentisch.core.rng import Rng, key_from
from kartentisch.core.view import View
from kartentisch.games.bots import bot
from kartentisch.games.loading import new_game, replay
from kartentisch.games.registry import levels_of, spec_of

# A mistake costs this much at least, in percentage points, and stands this far out of the noise.
NOTICEABLE = 2.0
STANDARD_ERRORS = 3.0
_ENOUGH_WORLDS = 30
_FEW = 3


class Decision(msgspec.Struct, frozen=True):
    """Figures are estimated percentage points of the seat's chance to win the game."""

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


class SeatReview(msgspec.Struct, frozen=True):
    seat: int
    decisions: int
    mistakes: int
    costliest: list[Decision]
    best: list[Decision]


class Review(msgspec.Struct, frozen=True):
    """Moves without a choice are left out, and so are signals."""

    decisions: list[Decision]
    seats: list[SeatReview]
    unit: str = "win_chance"

    def to_json(self) -> dict[str, Any]:
        return plain(self)


def review(record: Mapping[str, Any], *, think: float | None = None) -> Review:
    """Grade every decision of a finished game. Raises `BadRecord` for any other record.

    `think` is seconds per decision. Without it the work is fixed, and the review repeats exactly.
    """
    finished = replay(record)
    if not finished.is_over:
        message = "the game in this record is not finished, so it cannot be reviewed"
        raise BadRecord(message, "record_unfinished")
    spec, record = spec_of(finished.name), finished.record()
    game = new_game(spec.name, finished.players, shuffles=record["shuffles"], **record["options"])
    decisions, obvious = [], set()
    for index, (seat, text) in enumerate(record["moves"]):
        move = spec.notation.parse(text)
        if seat is not None and not move.is_signal and len(game.legal_moves(seat)) > 1:
            view = game.view(seat)
            decisions.append(_grade(index, view, move, think))
            if bot("easy", seed=index).choose(view) is move:
                obvious.add(index)
        game.play(move, seat)
    return Review(decisions, [_sum_up(seat, decisions, obvious) for seat in range(game.players)])


def _grade(index: int, view: View, move: Move, think: float | None) -> Decision:
    rollouts = levels_of(view.game).rollouts(view, Rng(key_from(index)))

    def half_of_the_effort() -> tuple[float, float]:
        if think is None:
            return int(rollouts.work) + int(rollouts.budget) / 2, math.inf
        return math.inf, time.perf_counter() + think / 2

    others = [other for other in rollouts.shortlist() if other is not move]
    others = others or [other for other in view.legal_moves if other is not move]
    trial = Trial(rollouts, others)
    narrow_down(trial, *half_of_the_effort())
    rival = trial.leader()
    # The best of many looks too good on the worlds that chose it, so the duel gets fresh ones.
    duel = Trial(rollouts, [move, rival])
    narrow_down(duel, *half_of_the_effort(), dropping=False)
    lead = duel.lead(rival, move) if duel.worlds >= _ENOUGH_WORLDS else Lead(0.0, 1.0)
    cost, error = 100 * lead.mean, 100 * lead.error
    clear = abs(cost) >= max(NOTICEABLE, STANDARD_ERRORS * error)
    mistake = clear and cost > 0
    return Decision(
        index=index,
        seat=view.seat or 0,
        move=str(move),
        better=str(rival) if mistake else None,
        cost=round(max(0.0, cost), 1),
        error=round(error, 1),
        gain=round(-cost, 1) if clear and cost < 0 else 0.0,
        grade="mistake" if mistake else "best" if cost < 0 else "fine",
    )


def _sum_up(seat: int, decisions: list[Decision], obvious: set[int]) -> SeatReview:
    own = [decision for decision in decisions if decision.seat == seat]
    mistakes = sorted((d for d in own if d.grade == "mistake"), key=lambda d: -d.cost)
    # Not knocking on a terrible row gains a lot, but is nothing to be proud of.
    best = sorted((d for d in own if d.gain), key=lambda d: (d.index in obvious, -d.gain))
    return SeatReview(seat, len(own), len(mistakes), mistakes[:_FEW], best[:_FEW])
