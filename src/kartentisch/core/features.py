"""Writing features into an array, quickly enough for training."""

from typing import Any

from mypy_extensions import i64

_ONE: Any = 1.0  # boxed once


class FeatureWriter:
    """Fills a buffer of zeros from left to right. Most features stay zero, and cost nothing."""

    def __init__(self, zeros: Any) -> None:
        self._out = zeros
        self.written: i64 = 0

    def flag(self, true: bool) -> None:
        self.one_hot(0 if true else -1, 1)

    def one_hot(self, index: i64, size: i64) -> None:
        """All zero if `index` is negative."""
        if index >= 0:
            self._out[self.written + index] = _ONE
        self.written += size

    def share(self, part: i64, whole: i64) -> None:
        """`part / whole`, and 1 at most."""
        if part:
            self._out[self.written] = _ONE if part >= whole else float(part) / float(whole)
        self.written += 1

    def members(self, indices: list[int], size: i64) -> None:
        for index in indices:
            self._out[self.written + index] = _ONE
        self.written += size
