"""Writing features, quickly enough for training.

Compiled code sets a byte of a `bytearray` directly, and an item of any other array only through
Python. So a feature is written as the whole number above its fraction bar, and NumPy divides a
batch's at once.
"""

from typing import Final

from mypy_extensions import i64, mypyc_attr


@mypyc_attr(acyclic=True)
class Fractions:
    """Features that begin as zeros. `parts` are little-endian `uint16`, and writing begins at
    `start`. `wholes` and `names` are noted only if asked for, since they never change in a game.
    """

    def __init__(self, count: int, with_wholes: bool = False, with_names: bool = False) -> None:
        self.parts: Final = bytearray(2 * count)
        self.wholes: Final[list[int]] = [1] * count if with_wholes else []
        self.names: Final[list[str] | None] = [] if with_names else None
        self.start: i64 = 0

    def set_one(self, place: i64) -> None:
        self.parts[2 * (self.start + place)] = 1

    def numbers(self, count: int) -> list[float]:
        parts, wholes = self.parts, self.wholes
        return [(parts[2 * at] | parts[2 * at + 1] << 8) / wholes[at] for at in range(count)]


@mypyc_attr(acyclic=True, free_list_len=1)
class FeatureWriter:
    """Fills `Fractions` from left to right. Most features stay zero, and cost nothing.

    A name is prefixed with `seat`, counted on from the observer's, unless that is -1. A `{}` in it
    stands for `number`. Where there are `labels`, each has a feature, named `<name>=<label>`.
    """

    def __init__(self, zeros: object) -> None:
        assert isinstance(zeros, Fractions)
        self._parts: Final = zeros.parts
        self._wholes: Final = zeros.wholes
        self._notes_wholes: Final = len(zeros.wholes) > 0
        self._names: Final = zeros.names
        self._start: Final = zeros.start
        self.written: i64 = 0
        self.seat: i64 = -1
        self.number: i64 = 0

    def flag(self, name: str, true: bool) -> None:
        if true:
            self._set(self.written, 1)
        self._pass(name)

    def one_hot(self, name: str, labels: tuple[str, ...], index: i64) -> None:
        """All zero if `index` is negative."""
        if index >= 0:
            self._set(self.written + index, 1)
        self._pass_all(name, labels)

    def members(self, name: str, labels: tuple[str, ...], indices: list[int]) -> None:
        for index in indices:
            self._set(self.written + index, 1)
        self._pass_all(name, labels)

    def share(self, name: str, part: i64, whole: i64) -> None:
        """`part / whole`, and 1 at most. The options alone settle `whole`, which is under 2**16."""
        at = self.written
        if part > whole:
            part = whole
        if part > 0:
            self._set(at, part)
        if part > 255:
            self._parts[2 * (self._start + at) + 1] = part >> 8
        if self._notes_wholes:
            self._wholes[at] = whole
        self._pass(name)

    def shares(
        self, name: str, labels: tuple[str, ...], parts: i64, wholes: i64, bits: i64
    ) -> None:
        """One for each label, packed into `bits` each with the first lowest. None is above 1."""
        at, field = self.written, (1 << bits) - 1
        self._pass_all(name, labels)
        if self._notes_wholes:
            for place in range(i64(len(labels))):
                self._wholes[at + place] = wholes >> place * bits & field
        while parts:
            if parts & field:
                self._set(at, parts & field)
            parts >>= bits
            at += 1

    def _pass(self, name: str) -> None:
        self.written += 1
        if self._names is not None:
            self._name(name, ("",), "")

    def _pass_all(self, name: str, labels: tuple[str, ...]) -> None:
        self.written += len(labels)
        if self._names is not None:
            self._name(name, labels, "=")

    def _name(self, name: str, labels: tuple[str, ...], joint: str) -> None:
        assert self._names is not None
        whose = "" if self.seat < 0 else f"seat+{self.seat}."
        whole = whose + name.replace("{}", str(self.number)) + joint
        self._names.extend([whole + label for label in labels])

    def _set(self, place: i64, part: i64) -> None:
        # The masks spare the compiled code its checks for huge numbers.
        self._parts[2 * (self._start + place) & 0xFFFFFFFFFF] = part & 255
