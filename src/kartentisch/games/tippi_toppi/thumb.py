"""Rules of thumb for Tippi Toppi: how good is the row that a play leaves?"""

from typing import Final, cast

from mypy_extensions import i64

from kartentisch.core.dice import Dice
from kartentisch.core.mind import Habit
from kartentisch.core.move import Move
from kartentisch.core.state import State
from kartentisch.games.tippi_toppi.cards import KINDS, PILES, colour, covered, fitting, top, value
from kartentisch.games.tippi_toppi.moves import TIMEUP, layings
from kartentisch.games.tippi_toppi.rules import TippiToppiState
from kartentisch.games.tippi_toppi.tasks import TASKS

MET: Final = 255


def misfits(row: i64) -> i64:
    """How many of the 28 different cards fit nowhere."""
    colours: i64 = 0
    values: i64 = 0
    for pile in range(i64(PILES)):
        colours |= 1 << colour(top(row, pile))
        values |= 1 << value(top(row, pile))
    return (4 - _bit_count(colours)) * (7 - _bit_count(values))


def _bit_count(byte: i64) -> i64:
    byte -= byte >> 1 & 0x55
    byte = (byte & 0x33) + (byte >> 2 & 0x33)
    return (byte + (byte >> 4)) & 15


def stuck_risk(row: i64) -> float:
    """The chance that four random cards all fit nowhere."""
    share = float(misfits(row)) / 28.0
    return share * share * share * share


def meets(task: i64, card: i64, row: i64) -> bool:
    """Whether some play of `card` meets the task."""
    piles = fitting(card, row)
    for pile in range(i64(PILES)):
        if piles >> pile & 1 and TASKS[task].met(covered(row, pile, card)):
            return True
    return False


def outlook(task: i64, row: i64) -> float:
    """The chance that four random cards include one that meets the task. Needs no table."""
    missing = 1.0 - float(len([card for card in KINDS if meets(task, card, row)])) / 28.0
    return 1.0 - missing * missing * missing * missing


class Weights:
    """They come from `benchmarks/tune.py`."""

    done: float = 0.39
    hardness: float = 1.84
    sharpness: float = 0.14
    risk: float = 10.50
    cramped: float = 0.35
    lookahead: float = 0.71
    own_stuck: float = 3.01
    own_spare: float = 0.09


class Thumb(Habit):
    """Plays toward the row that is closest to the open tasks, by the closeness tables."""

    def __init__(self, weights: Weights, tables: list[bytes], averages: list[float]) -> None:
        self.w = weights
        self.tables = tables
        self.worths = [1.0 + weights.hardness * (0.4 - average) for average in averages]

    def choose(self, state: State, seat: i64, dice: Dice) -> Move:
        game = cast(TippiToppiState, state)
        best, most = TIMEUP, -1e9
        previous: i64 = 0
        for held in game.hands[seat]:
            card: i64 = held
            piles = fitting(card, game.row) if card != previous else 0
            previous = card
            for pile in range(i64(PILES)):
                if piles >> pile & 1:
                    score = self.score(game, seat, card, covered(game.row, pile, card))
                    if score > most:
                        best, most = layings(card, 1 << pile)[0], score
        return best

    def score(self, state: TippiToppiState, seat: i64, card: i64, row: i64) -> float:
        """How good it is that `seat` plays `card` and leaves `row`."""
        w = self.w
        here = self.appeal(state.open_tasks, row, row)
        follower = state.after(seat)
        if follower != seat and not state.variant.open_hands:
            share = float(misfits(row)) / 28.0
            return here - w.risk * share * share * share * share - w.cramped * share
        # The next hand is known, so look at what it can make of the row.
        reply = here - w.own_stuck
        spare = 0.0
        skip = card if follower == seat else 0
        for held in state.hands[follower]:
            second: i64 = held
            if second == skip:
                skip = 0
                continue
            piles = fitting(second, row)
            spare += float(piles != 0)
            for pile in range(i64(PILES)):
                if piles >> pile & 1:
                    reply = max(
                        reply, self.appeal(state.open_tasks, row, covered(row, pile, second))
                    )
        return here + w.lookahead * (reply - here) + w.own_spare * spare - w.risk * stuck_risk(row)

    def appeal(self, tasks: list[int], before: i64, row: i64) -> float:
        """The tasks' weighted closeness to `row`; those that `before` meets count as done."""
        w = self.w
        total = 0.0
        for open_task in tasks:
            task: i64 = open_task
            table = self.tables[task]
            closeness = MET if table[before] == MET else i64(table[row])
            near = float(closeness) / MET
            total += self.worths[task] * (
                1.0 + w.done if closeness == MET else near + w.sharpness * near * near
            )
        return total


WEIGHTS: Final = Weights()
