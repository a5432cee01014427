"""What bots need from a game: its ways of thinking about one decision."""

import math

from mypy_extensions import i64

from kartentisch.core.dice import Dice
from kartentisch.core.move import Move
from kartentisch.core.shuffling import Shuffler
from kartentisch.core.state import State
from kartentisch.core.view import View

Reason = tuple[str, dict[str, int | str]]
"""The key of a sentence, `hint.<key>` in the game's catalogue, and what fills its blanks."""


class Habit:
    """A quick way to play, as imagined players have it. It reads only what its seat knows."""

    def choose(self, state: State, seat: i64, dice: Dice) -> Move:
        raise NotImplementedError


def play_on(state: State, habits: list[Habit], dice: Dice, limit: i64) -> i64:
    """Let each seat follow its habit, for `limit` moves at most. Returns how many were made."""
    made: i64 = 0
    while not state.over and made < limit:
        seat = state.next_mover(dice)
        state.play(seat, habits[seat].choose(state, seat, dice))
        made += 1
    return made


class Mind:
    """Made from one view and nothing else, so that no bot can cheat.

    A search tries moves in `horizon`-move rollouts until `work` reaches `budget`.
    """

    def __init__(self, view: View, dice: Dice, horizon: i64, budget: i64) -> None:
        self.seat: i64 = view.seat or 0
        self.dice = dice
        self.horizon = horizon
        self.budget = budget
        self.work: i64 = 0
        self._luck = Shuffler(Dice(bytes(16)))

    def world(self) -> State:
        """A complete state, at random, that fits everything the view knows."""
        raise NotImplementedError

    def yardstick(self) -> Move:
        """The fixed player that strength is measured against. It never changes."""
        raise NotImplementedError

    def easy(self) -> Move:
        """A young child's move: sensible, but forgetful and short-sighted."""
        raise NotImplementedError

    def medium(self) -> Move:
        """The rule of thumb's move."""
        raise NotImplementedError

    def signal(self) -> Move | None:
        """A true signal that is worth giving now."""
        return None

    def reason(self, move: Move) -> Reason:
        """What is true of `move` and speaks for it, from what the seat's screen shows."""
        raise NotImplementedError

    def ready(self, wait: bool) -> bool:
        """Whether the methods below can be used. With `wait`, see to it that they can."""
        return True

    def shortlist(self) -> list[Move]:
        """The moves worth a search, the most promising first."""
        raise NotImplementedError

    def likely_world(self) -> State:
        """Like `world`, but leaning toward what the others' choices suggest, and ending early."""
        raise NotImplementedError

    def habits(self) -> list[Habit]:
        """A guess, at random, at how each seat plays."""
        raise NotImplementedError

    def win_chance(self, state: State) -> float:
        """The seat's chance to win the whole game, where a rollout has stopped."""
        raise NotImplementedError

    def try_out(self, moves: list[Move]) -> list[float]:
        """The winning chance after each move, all in one likely world and with the same luck."""
        world, habits, luck = self.likely_world(), self.habits(), self._luck
        world.shuffler = luck
        chances: list[float] = []
        for move in moves:
            luck.dice.follow(self.dice)
            state = world.copy()
            state.play(self.seat, move)
            self.work += 5 + play_on(state, habits, luck.dice, self.horizon)
            chances.append(self.win_chance(state))
        self.dice.follow(luck.dice)
        return chances


def lowest_wins(totals: list[int], seat: i64, spread: float) -> float:
    """The seat's chance to end lowest, if luck will still move the totals by about `spread`."""
    own = totals[seat]
    odds = 0.0
    for total in totals:
        odds += math.exp(min(float(own - total) / spread, 50.0))
    return 1.0 / odds


def best_first(moves: list[Move], scores: list[float]) -> list[Move]:
    return [moves[at] for at in sorted(range(len(moves)), key=lambda at: -scores[at])]
