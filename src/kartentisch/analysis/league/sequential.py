"""Whether one bot is better than another, decided as soon as the deals so far allow.

It is the generalised sequential probability ratio test in its normal form, as Fishtest began with.
"""

import math
from dataclasses import dataclass
from typing import Literal

ERROR_RATE = 0.05

# Each counts as one deal, or a few equal results would seem to have no variance at all.
_PRIOR = (0.0, 0.25, 0.75, 1.0)
_BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)

Verdict = Literal["better", "not better", "undecided"]


@dataclass
class SequentialTest:
    """Between an even share of the wins, and one that is `margin` higher.

    If either is the truth, the verdict is wrong in `ERROR_RATE` of contests at most.
    """

    margin: float
    deals: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, share: float) -> None:
        self.deals += 1
        self.total += share
        self.squares += share**2

    @property
    def evidence(self) -> float:
        """The log-likelihood ratio as a share of its bound: at 1 or -1 the test stops."""
        count = self.deals + len(_PRIOR)
        mean = (self.total + sum(_PRIOR)) / count
        variance = (self.squares + sum(it**2 for it in _PRIOR)) / count - mean**2
        return self.margin * (self.total - self.deals * (1 + self.margin) / 2) / variance / _BOUND

    @property
    def verdict(self) -> Verdict:
        evidence = self.evidence
        return "better" if evidence >= 1 else "not better" if evidence <= -1 else "undecided"
