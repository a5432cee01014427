"""Elo ratings from the shares that pairs have won, by the Bradley-Terry model."""

import math
import random
from collections.abc import Sequence
from itertools import pairwise
from statistics import quantiles

from kartentisch.analysis.league.deals import Pair
from kartentisch.analysis.results import Estimate

_SCALE = 400 / math.log(10)
_RESAMPLES = 200
_CLOSE = 1e-4

Ratings = dict[str, float]


def fit(pairs: list[Pair], deals: Sequence[Sequence[float]], zero: str) -> Ratings:
    """Each pair gets one drawn deal more, so that a bot which never wins has a rating."""
    names = list(dict.fromkeys(name for pair in pairs for name in pair))
    wins, count = dict.fromkeys(names, 0.0), len(deals) + 1
    for (one, other), shares in zip(pairs, zip(*deals, strict=True), strict=True):
        wins[one] += sum(shares) + 0.5
        wins[other] += count - sum(shares) - 0.5
    rivals = {name: [a if b == name else b for a, b in pairs if name in (a, b)] for name in names}
    strengths, change = dict.fromkeys(names, 1.0), 1.0
    while change > _CLOSE:
        change = 0.0
        for name in names:
            own = strengths[name]
            chances = [own / (own + strengths[rival]) for rival in rivals[name]]
            # Newton's step, for this one rating; a long one could overshoot.
            step = (wins[name] / count - sum(chances)) / sum([it * (1 - it) for it in chances])
            change = max(change, abs(step))
            strengths[name] *= math.exp(max(-1.0, min(step, 1.0)))
    return {
        name: round(_SCALE * math.log(it / strengths[zero]), 1) or 0.0
        for name, it in strengths.items()
    }


def resampled(pairs: list[Pair], deals: list[list[float]], zero: str) -> list[Ratings]:
    """From the deals drawn again, with replacement.

    A won and a lost one join them, or deals that all went one way would seem to leave no doubt.
    """
    rng, pool = random.Random(0), [*deals, [0.0] * len(pairs), [1.0] * len(pairs)]
    return [fit(pairs, rng.choices(pool, k=len(deals)), zero) for _ in range(_RESAMPLES)]


def rung_at(elo: float, anchors: dict[int, float]) -> float:
    """Between the anchors' rungs, and at an end for what lies beyond it."""
    rung = float(min(anchors))
    for (lower, below), (higher, above) in pairwise(sorted(anchors.items())):
        share = (elo - below) / (above - below) if above > below else float(elo >= above)
        rung += (higher - lower) * min(max(share, 0.0), 1.0)
    return rung


def estimate(value: float, again: list[float]) -> Estimate:
    low, *_, high = quantiles(again, n=40, method="inclusive")
    return Estimate(value, min(low, value), max(high, value))
