"""The turns that could still be taken back, and the request to do so."""

from dataclasses import dataclass, field
from typing import NamedTuple

from kartentisch.protocol.messages import UndoStatus


class Turn(NamedTuple):
    """A person's turn, and how far the game had got when it began."""

    seat: int
    person: int
    moves: int
    recorded: int
    """Moves and signals."""


@dataclass(slots=True)
class UndoRequest:
    seat: int
    status: UndoStatus = "open"
    agreed: set[int] = field(default_factory=set)
    """Devices."""


class Turns:
    """People's turns since the cards were last shuffled. Bots' moves go with the turn before."""

    __slots__ = ("_mover", "_one_move_each", "_turns")

    def __init__(self, one_move_each: bool) -> None:
        self._one_move_each = one_move_each
        self._turns: list[Turn] = []
        self._mover: int | None = None

    @property
    def last(self) -> Turn | None:
        return self._turns[-1] if self._turns else None

    def note(self, seat: int, person: int | None, moves: int, recorded: int) -> None:
        """A move is about to be made; by a bot if `person` is `None`."""
        if person is not None and (self._one_move_each or person != self._mover):
            self._turns.append(Turn(seat, person, moves, recorded))
        self._mover = person

    def forget(self, ends_turn: bool) -> None:
        """There is no way back past this point."""
        self._turns.clear()
        if ends_turn:
            self._mover = None

    def pop(self) -> Turn:
        self._mover = None
        return self._turns.pop()
