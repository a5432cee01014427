"""What a seat knows."""

from functools import singledispatch
from typing import Any, SupportsIndex, TypeVar

import msgspec

from kartentisch.core.checks import integer
from kartentisch.core.events import plain
from kartentisch.core.move import Move
from kartentisch.core.screen import Screen
from kartentisch.core.sketch import as_html, as_text

S = TypeVar("S", bound=Screen)


class View(msgspec.Struct, frozen=True, kw_only=True):
    """What a player with a perfect memory knows now. Each game's subclass adds its facts.

    A view is a value: it holds no reference to the game, and its size is bounded.
    """

    game: str
    players: int
    options: dict[str, int | str | bool]
    """Every option of the game, defaults included."""
    seat: int | None
    """Whose view it is; `None` for a spectator."""
    round: int
    """Counted from 1."""
    turn: int | None
    """The seat to move; `None` once the game is over, and where there are no turns."""
    scores: tuple[int, ...]
    is_over: bool
    winners: tuple[int, ...]
    legal_moves: list[Move]
    """Empty unless this seat may move now."""
    legal_signals: list[Move]

    def to_json(self) -> dict[str, Any]:
        """All of the view as plain JSON data, with moves in their notation."""
        return plain(self)

    def screen(self, aid: bool = False) -> Screen:
        """What a person in this seat is shown. The memory `aid` keeps known cards visible."""
        raise NotImplementedError

    def features(self) -> list[float]:
        """A seat's view as numbers from 0 to 1. Their count depends on the player count alone."""
        if self.seat is None:
            raise ValueError("features are a seat's, and this is a spectator's view")
        return features_of(self, False)[0]

    def feature_names(self) -> list[str]:
        """One for each of a seat's `features`. `seat+1` is the seat after the observer's."""
        return features_of(self, True)[1]

    def mask(self) -> list[bool]:
        """For each of the game's moves, by its `action`, whether it is among `legal_moves`."""
        mask = [False] * len(moves_of(self))
        for move in self.legal_moves:
            mask[move.action] = True
        return mask

    def move(self, action: SupportsIndex) -> Move:
        """The game's move with that `action`, legal or not."""
        moves = moves_of(self)
        return moves[integer("action", action, range(len(moves)))]

    def _screen(self, kind: type[S], **own: Any) -> S:
        """A screen with its `own` fields, and the view's for those that have the same name."""
        return kind(**{n: own[n] if n in own else getattr(self, n) for n in kind.__struct_fields__})

    def __hash__(self) -> int:
        return hash(msgspec.json.encode(self, enc_hook=str, order="sorted"))

    def __str__(self) -> str:
        return as_text(self.screen(aid=True), self.legal_moves)

    def _repr_html_(self) -> str:
        return as_html(self.screen(aid=True), self.legal_moves)


@singledispatch
def features_of(view: View, with_names: bool) -> tuple[list[float], list[str]]:
    """The registry fills this in, because a game's features are built on its view."""
    raise NotImplementedError


@singledispatch
def moves_of(view: View) -> tuple[Move, ...]:
    """Every move of the view's game. The registry fills this in too."""
    raise NotImplementedError
