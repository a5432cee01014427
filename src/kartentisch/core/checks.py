"""Checks on values that come from outside."""

from operator import index
from typing import Protocol, SupportsIndex

from kartentisch.core.errors import quote


class Unchecked(Protocol):
    """No value has this type. In a union it keeps compiled code from raising `TypeError`."""

    def _never(self) -> None: ...


def as_integer(value: object) -> int | None:
    """`value` as a plain `int` if it is an integer (NumPy's count, booleans do not)."""
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        return None
    try:
        return int(index(value))
    except TypeError:  # a NumPy array has __index__ whatever it holds
        return None


def integer(name: str, value: object, allowed: range | None = None) -> int:
    """`value` as a plain `int`, or a `ValueError` that says what `name` accepts."""
    number = value if type(value) is int else as_integer(value)
    if number is None or (allowed is not None and number not in allowed):
        span = "" if allowed is None else f" from {allowed[0]} to {allowed[-1]}"
        raise ValueError(f"{name} must be a whole number{span}, not {quote(value)}")
    return number
