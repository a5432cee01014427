"""A game as learning libraries want it: numbered actions, arrays and rewards. It is compiled."""

from array import array
from collections.abc import Mapping, Sequence
from typing import Any, Final

from mypy_extensions import i64

from kartentisch.core.checks import as_integer
from kartentisch.core.errors import IllegalMove, quote
from kartentisch.core.features import Fractions
from kartentisch.core.game import Game, begin
from kartentisch.core.rng import key_from
from kartentisch.core.shuffling import Dealer
from kartentisch.core.state import State
from kartentisch.games.registry import levels_of, spec_of


class Layout:
    """One game at one player count with its options, played in turns.

    With `signals`, one more action follows the moves, `silence`. And more features follow the
    game's own: whether the seat is asked to speak, then each seat's standing signals.
    """

    def __init__(
        self, name: str, players: object, options: Mapping[str, object], signals: bool = False
    ) -> None:
        self.spec: Final = spec_of(name)
        count, checked = self.spec.check(players, options)
        self.players: Final[i64] = count
        self.options: Final = checked
        self.signals: Final = signals
        self.moves: Final = self.spec.notation.moves
        self.silence: Final[i64] = len(self.moves)
        self.actions: Final[i64] = len(self.moves) + int(signals)
        self.scoring: Final = self.spec.scoring
        difficulty = self.spec.difficulty
        self._goal: Final = int(checked[difficulty]) if difficulty else self.spec.score_range[1]
        self._write: Final = levels_of(name).bot.write_features
        said = [move for move in self.moves if move.is_signal]
        self._places: Final = {signal: place for place, signal in enumerate(said)}
        sample = self.deal(0, witnessed=False).unchecked.state
        written = Fractions(levels_of(name).bot.most_features, with_wholes=True)
        self._own_features: Final[i64] = self._write(sample, 0, written)
        heard: i64 = 1 + self.players * len(said) if signals else 0
        self.features: Final[i64] = self._own_features + heard
        self.wholes: Final = array("f", written.wholes[: self._own_features] + [1] * heard)

    def feature_names(self) -> list[str]:
        names = self.deal(0).view(0).feature_names()
        said = [f"seat+{step}.says={it}" for step in range(self.players) for it in self._places]
        return [*names, "asked_to_speak", *said] if self.signals else names

    def deal(self, seed: int, witnessed: bool = True) -> Game:
        """As `new_game` does. A game that is not `witnessed` has no events and no record."""
        return begin(self.spec, self.players, self.options, Dealer(key_from(seed)), witnessed)

    def write(self, state: State, seat: i64, is_asked: bool, zeros: Fractions) -> None:
        """The seat's features."""
        self._write(state, seat, zeros)
        if self.signals:
            at = self._own_features
            if is_asked:
                zeros.set_one(at)
            for _ in range(self.players):
                for signal in state.standing_signals(seat):
                    zeros.set_one(at + 1 + self._places[signal])
                at, seat = at + len(self._places), state.after(seat)

    def worth(self, scores: Sequence[int], winners: Sequence[int], seat: int) -> float:
        """What a finished game is worth to a seat.

        Opponents get their share of the win less an even share, which sums to zero. A team gets
        the part of its goal that it reached: wins alone are too rare to learn from.
        """
        if self.scoring.cooperative:
            return 1.0 if winners else min(scores[0] / self._goal, 1.0)
        return self.scoring.share(seat, winners) - 1 / int(self.players)

    def returns(self, scores: Sequence[int], winners: Sequence[int]) -> list[float]:
        return [self.worth(scores, winners, seat) for seat in range(int(self.players))]

    def __deepcopy__(self, memo: object) -> "Layout":
        return self  # it never changes

    def __reduce__(self) -> tuple[object, ...]:
        return Layout, (self.spec.name, int(self.players), self.options, self.signals)


def in_turns(name: str, players: object, options: Mapping[str, object], signals: bool) -> Layout:
    """The layout for an environment, or a `ValueError` that says why there can be none."""
    layout = Layout(name, players, options, signals)
    title = layout.spec.title
    if layout.spec.clock(layout.options) is not None:
        raise ValueError(
            f"with these options {title} is played on the clock, without turns; "
            "the adapters need turns"
        )
    if signals and not any(layout.deal(seed).legal_signals(0) for seed in range(20)):
        raise ValueError(f"with these options nobody may speak in {title}, so leave out signals")
    return layout


def action_of(layout: Layout, action: Any) -> int:
    """Raises `IllegalMove` for what is not in the action space."""
    number = action if type(action) is int else as_integer(action)
    if number is None or not 0 <= number < layout.actions:
        span = f"0 to {layout.actions - 1}"
        raise IllegalMove(f"an action is a number from {span}, not {quote(action)}", "not_a_move")
    return number
