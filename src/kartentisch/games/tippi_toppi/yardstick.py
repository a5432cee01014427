"""The yardstick: meet as many tasks as possible right now. It never changes."""

from typing import cast

from mypy_extensions import i64

from kartentisch.core.dice import Dice
from kartentisch.core.mind import Habit
from kartentisch.core.move import Move
from kartentisch.core.state import State
from kartentisch.games.tippi_toppi.cards import covered
from kartentisch.games.tippi_toppi.moves import TippiToppiMove
from kartentisch.games.tippi_toppi.rules import TippiToppiState
from kartentisch.games.tippi_toppi.tasks import TASKS


def row_after(state: TippiToppiState, move: Move) -> i64:
    play = cast(TippiToppiMove, move)
    return covered(state.row, play.pile - 1, play._card)


def tasks_met(state: TippiToppiState, move: Move) -> list[int]:
    row = row_after(state, move)
    return [task for task in state.open_tasks if TASKS[task].met(row)]


class Yardstick(Habit):
    def choose(self, state: State, seat: i64, dice: Dice) -> Move:
        return greediest(cast(TippiToppiState, state), state.moves(seat), dice)


def greediest(state: TippiToppiState, moves: list[Move], dice: Dice) -> Move:
    met = [len(tasks_met(state, move)) for move in moves]
    most = max(met)
    return dice.pick([move for at, move in enumerate(moves) if met[at] == most])
