"""Moves, and the notation that names them."""

from importlib import import_module
from typing import Any, Final

from mypy_extensions import i64

from kartentisch.core.errors import IllegalMove, quote

SEAT_LETTERS: Final = "ABCDEF"


class Move:
    """A move or a signal. `str(move)` is its notation; each game's subclass adds typed fields.

    Every possible move exists exactly once, so equal moves are the same object. Get one from
    `legal_moves` rather than building it. Everyone witnesses it, so it names no hidden card.
    """

    def __init__(self, text: str, is_signal: bool = False) -> None:
        self._text: Final = text
        self.verb: Final = text.split()[0]
        self.is_signal: Final = is_signal
        self.action: i64 = -1
        """Its number in the environments, and its place in a view's mask."""
        self._veiled: Move | None = None
        """What the others witness in its place, if it names a card that stays hidden."""

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Move {self._text}>"

    def __reduce__(self) -> tuple[object, ...]:
        return find_move, (type(self).__module__, self._text)


def fields_of(move: Move) -> dict[str, Any]:
    """What the move means in its game: its public fields, its subclass's included."""
    names = [name for name in dir(move) if not name.startswith("_") and name != "action"]
    return {name: getattr(move, name) for name in names}


def find_move(module: str, text: str) -> Move:
    """The move that `text` names among the `NOTATION` of `module`."""
    notation: Notation = import_module(module).NOTATION
    return notation.parse(text)


class Notation:
    """All the moves of one game, in a fixed order, and the way from text to them."""

    def __init__(self, moves: list[Move], examples: list[str]) -> None:
        self.moves: Final = tuple(moves)
        for action, move in enumerate(moves):
            move.action = action
        self._examples: Final = examples
        self._by_text: Final = {str(move).lower(): move for move in moves}

    def parse(self, text: str) -> Move:
        """The move that `text` names, whatever its letter case and spacing."""
        words = text.lower().split()
        move = self._by_text.get(" ".join(words))
        if move is not None:
            return move
        alike = [example for example in self._examples if example.split()[:1] == words[:1]]
        examples = ", ".join([f"'{example}'" for example in alike or self._examples])
        raise IllegalMove(
            f"{quote(text)} is not a move of this game; moves are written like {examples}",
            "not_a_move",
            examples=examples,
        )
