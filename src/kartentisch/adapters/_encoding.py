"""A game as learning libraries want it: numbered actions, arrays and rewards."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kartentisch.core.checks import as_integer
from kartentisch.core.errors import IllegalMove, quote
from kartentisch.core.game import Game
from kartentisch.core.move import Move
from kartentisch.games.loading import new_game
from kartentisch.games.registry import levels_of, spec_of

_INT8, _FLOAT32 = np.dtype(np.int8), np.dtype(np.float32)
_PLAIN = (int, np.int64, np.int32)  # checking for any other kind of integer is slow


class Encoding:
    """One game at one player count with its options, played in turns and without signals."""

    def __init__(self, name: str, players: object, options: Mapping[str, object]) -> None:
        self.spec = spec_of(name)
        self.players, self.options = self.spec.check(players, options)
        if self.spec.clock(self.options) is not None:
            raise ValueError(
                f"with these options {self.spec.title} is played on the clock, without turns; "
                "the adapters need turns"
            )
        self._write_features = levels_of(name).bot.write_features
        self.moves = self.spec.notation.moves
        self.actions = {move: action for action, move in enumerate(self.moves)}
        self.features = len(self.deal(0).view(0).features())

    def __deepcopy__(self, memo: object) -> "Encoding":
        return self  # it never changes

    def __reduce__(self) -> tuple[object, ...]:
        return Encoding, (self.spec.name, self.players, self.options)

    def deal(self, seed: int) -> Game:
        options: dict[str, Any] = self.options
        return new_game(self.spec.name, self.players, seed=seed, **options)

    def move(self, action: Any) -> Move:
        number = int(action) if type(action) in _PLAIN else as_integer(action)
        if number is None or not 0 <= number < len(self.moves):
            span = f"0 to {len(self.moves) - 1}"
            raise IllegalMove(
                f"an action is a number from {span}, not {quote(action)}", "not_a_move"
            )
        return self.moves[number]

    def playable(self, action: Any) -> Move:
        """The move for `action`, for `Game.play` to judge, which would let a signal through."""
        move = self.move(action)
        if move.is_signal:
            raise IllegalMove(f"'{move}' is a signal, and the adapters have none", "not_now")
        return move

    def mask(self, moves: list[Move]) -> NDArray[np.int8]:
        mask, actions = np.zeros(len(self.moves), _INT8), self.actions
        cells = mask.data  # quicker to write to than the array
        for move in moves:
            cells[actions[move]] = 1
        return mask

    def observe(self, game: Game, seat: int) -> dict[str, Any]:
        numbers = np.zeros(self.features, _FLOAT32)
        self._write_features(game._state, seat, numbers.data)
        return {"observation": numbers, "action_mask": self.mask(game.legal_moves(seat))}

    def returns(self, scores: Sequence[int], winners: Sequence[int]) -> list[float]:
        """What a finished game is worth to each seat.

        Opponents get their share of the win less an even share, which sums to zero. A team gets
        the part of its goal that it reached: wins alone are too rare to learn from.
        """
        spec, players = self.spec, self.players
        if spec.cooperative:
            goal = int(self.options[spec.difficulty]) if spec.difficulty else spec.score_range[1]
            return [1.0 if winners else min(scores[0] / goal, 1.0)] * players
        return [(seat in winners) / len(winners) - 1 / players for seat in range(players)]
