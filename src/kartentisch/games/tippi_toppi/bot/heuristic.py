"""The hard bot's heuristic for Tippi Toppi: get close to the open tasks, and keep useful cards."""

from functools import cache
from typing import Final, cast

from mypy_extensions import i64

from kartentisch.bots.policy import Policy
from kartentisch.core.move import Move
from kartentisch.core.rng import Rng
from kartentisch.core.state import State
from kartentisch.games.tippi_toppi.bot.closeness import Table, tables
from kartentisch.games.tippi_toppi.bot.outlook import misfits, only_among, peril_of
from kartentisch.games.tippi_toppi.cards import KINDS, NAMES, PILES, covered, fitting, row_of
from kartentisch.games.tippi_toppi.moves import layings
from kartentisch.games.tippi_toppi.rules import TippiToppiState
from kartentisch.games.tippi_toppi.variant import Variant

MET: Final = 255
_UNIT: Final = 100  # scores are whole numbers, and an average task is worth this
_AVERAGE_USE: Final = 128
_SAMPLED_ROWS: Final = 160
_NO_PLAY: Final = -1 << 20
_PLAY_BITS: Final = 7  # a score carries its card and pile below it, so `max` picks all three


class Weights:
    """`benchmarks/tune.py` tunes them."""

    done: float = 0.39
    hardness: float = 1.84
    sharpness: float = 0.14
    risk: float = 10.50
    cramped: float = 0.35
    thrift: float = 0.25
    lookahead: float = 0.60
    near: float = 0.60
    own_stuck: float = 3.01
    own_spare: float = 0.09


class Goal:
    """One task: its closeness to every row, what each closeness is worth, and each card's use."""

    def __init__(self, table: Table, weights: Weights) -> None:
        self.likenesses, self._closeness = table
        sample = bytes(map(self._closeness.__getitem__, _sample(self.likenesses)))
        average = sum(sample) / len(sample)
        self.hardness = max(0.1, 1.0 + weights.hardness * (0.4 - average / MET))
        worths = [near / MET + weights.sharpness * (near / MET) ** 2 for near in range(MET)]
        worths.append(1.0 + weights.done)
        self.worths = self._closeness.translate(_as_bytes([self.hardness * w for w in worths]))
        # A card's use is how much closer than the average a row is that shows it.
        uses = [_AVERAGE_USE] * len(NAMES)
        for at, card in enumerate(KINDS):
            closer = sum(sample[at :: len(KINDS)]) / _SAMPLED_ROWS - average
            uses[card] = max(0, min(_AVERAGE_USE + round(self.hardness * closer), 255))
        self.uses = bytes(uses)

    def closeness(self, row: i64) -> i64:
        return self._closeness[_likeness(self.likenesses, row)]

    def worth(self, row: i64) -> i64:
        return self.worths[_likeness(self.likenesses, row)]

    def effort(self, row: i64) -> float:
        """The work left, where an average new task takes 1."""
        return self.hardness * (1.0 - float(self.closeness(row)) / MET) / 0.6


def _likeness(likenesses: bytes, row: i64) -> i64:
    at = (row & 0xFFFFF) << 1  # the mask tells the compiler that no index is negative
    return i64(likenesses[at]) | i64(likenesses[at + 1]) << 8


@cache
def _sample(likenesses: bytes) -> list[int]:
    """The likenesses of some random rows, each with every card in turn on one of its piles."""
    rng = Rng(bytes(16))
    rows = [row_of([rng.pick(KINDS) for _ in range(PILES)]) for _ in range(_SAMPLED_ROWS)]
    return [
        _likeness(likenesses, covered(row, at % PILES, card))
        for at, row in enumerate(rows)
        for card in KINDS
    ]


def _as_bytes(scores: list[float]) -> bytes:
    return bytes([max(0, min(round(_UNIT * score), 255)) for score in scores])


class Aim:
    """Four goals at once. Rollouts spend most of their time here."""

    def __init__(self, nothing: Goal) -> None:
        self.a = self.b = self.c = self.d = self.nothing = nothing
        self.thrift: i64 = 0  # the sixty-fourths of a card's use that playing it costs
        self.fitting_cards: i64 = 0

    def at(self, goals: list[Goal], tasks: list[int]) -> None:
        self.a = goals[tasks[0]]
        self.b = goals[tasks[1]] if len(tasks) > 1 else self.nothing
        self.c = goals[tasks[2]] if len(tasks) > 2 else self.nothing
        self.d = goals[tasks[3]] if len(tasks) > 3 else self.nothing

    def at_the_rest(self, aim: "Aim", row: i64) -> None:
        """At those goals of `aim` that the row does not meet."""
        self.a = self.nothing if aim.a.closeness(row) == MET else aim.a
        self.b = self.nothing if aim.b.closeness(row) == MET else aim.b
        self.c = self.nothing if aim.c.closeness(row) == MET else aim.c
        self.d = self.nothing if aim.d.closeness(row) == MET else aim.d
        self.thrift = aim.thrift

    def worth(self, row: i64) -> i64:
        return self.a.worth(row) + self.b.worth(row) + self.c.worth(row) + self.d.worth(row)

    def cost(self, card: i64) -> i64:
        use = i64(self.a.uses[card]) + i64(self.b.uses[card])
        use += i64(self.c.uses[card]) + i64(self.d.uses[card])
        return (use - 4 * _AVERAGE_USE) * self.thrift >> 6

    def best_play(self, row: i64, hand: list[int], played: i64, risks: bytes) -> i64:
        """The best score with its play, of a hand less one `played` card. Sets `fitting_cards`."""
        a, b, c, d = self.a, self.b, self.c, self.d
        like_a, like_b, like_c, like_d = a.likenesses, b.likenesses, c.likenesses, d.likenesses
        of_a, of_b, of_c, of_d = a.worths, b.worths, c.worths, d.worths
        best: i64 = _NO_PLAY << _PLAY_BITS
        self.fitting_cards = 0
        for held in hand:
            card: i64 = held
            if card == played:
                played = 0
                continue
            piles, cost = fitting(card, row), self.cost(card & 31)
            self.fitting_cards += i64(piles != 0)
            while piles:
                pile = _lowest_pile(piles)
                piles &= piles - 1
                after = covered(row, pile, card)
                score = i64(of_a[_likeness(like_a, after)]) + i64(of_b[_likeness(like_b, after)])
                score += i64(of_c[_likeness(like_c, after)]) + i64(of_d[_likeness(like_d, after)])
                if len(risks):
                    score -= i64(risks[misfits(after)])
                best = max(best, score - cost << _PLAY_BITS | card << 2 | pile)
        return best


def _lowest_pile(piles: i64) -> i64:
    bit = piles & -piles
    return (bit >> 1) - (bit >> 3)


class Heuristic(Policy):
    """Holds the open tasks in hand, so one heuristic serves one thread."""

    def __init__(self, weights: Weights, goals: list[Goal], variant: Variant) -> None:
        self.goals = goals
        self.now, self.then = Aim(goals[-1]), Aim(goals[-1])
        # The more players there are, the likelier a task is gone before a kept card's turn comes.
        self.thrifts = [round(weights.thrift * 256 / (2 + max(2, seats))) for seats in range(5)]
        self.lookahead: i64 = round(weights.lookahead * 64)
        self.near: i64 = round(weights.near * _UNIT)
        self.own_stuck: i64 = round(weights.own_stuck * _UNIT)
        self.own_spare: i64 = round(weights.own_spare * _UNIT)
        risk = weights.risk * peril_of(variant)
        risks = [risk * only_among(n, variant.hand) + weights.cramped * n / 28 for n in range(19)]
        self.risks = _as_bytes(risks)

    def choose(self, state: State, seat: i64, rng: Rng) -> Move:
        game = cast(TippiToppiState, state)
        self.aim(game)
        if _knows_next_hand(game):
            best = self._best_of_two(game, seat)
        else:
            best = self.now.best_play(game.row, game.hands[seat], 0, self.risks)
        return layings(best >> 2 & 31, i64(1) << (best & 3))[0]

    def choose_told(self, state: TippiToppiState) -> Move:
        """The play of somebody whom the next player has told all that matters."""
        self.aim(state)
        best = self._best_of_two(state, state.turn)
        return layings(best >> 2 & 31, i64(1) << (best & 3))[0]

    def favourite_pile(self, state: TippiToppiState, seat: i64) -> int:
        """Where a seat would play if it were its turn, counted from 0; -1 if nothing fits."""
        best = self.now.best_play(state.row, state.hands[seat], 0, self.risks)
        return best & 3 if self.now.fitting_cards else -1

    def aim(self, state: TippiToppiState) -> None:
        self.now.at(self.goals, state.open_tasks)
        self.now.thrift = self.thrifts[state.players]

    def score(self, state: TippiToppiState, seat: i64, card: i64, row: i64) -> i64:
        """How good it is, for the tasks aimed at, that `seat` plays `card` and leaves `row`."""
        score = self._at_first_sight(card, row)
        return score + self._reply(state, seat, card, row) if _knows_next_hand(state) else score

    def as_the_next_sees_it(self, state: TippiToppiState, card: i64, row: i64) -> float:
        """In tasks: how good it is that the player to move leaves `row`, given the next hand."""
        score = (
            self.now.worth(row) - self.now.cost(card) + self._reply(state, state.turn, card, row)
        )
        return float(score) / _UNIT

    def _at_first_sight(self, card: i64, row: i64) -> i64:
        return self.now.worth(row) - self.now.cost(card) - i64(self.risks[misfits(row)])

    def _reply(self, state: TippiToppiState, seat: i64, card: i64, row: i64) -> i64:
        """What the next hand can make of the row."""
        follower, then = state.after(seat), self.then
        then.at_the_rest(self.now, row)
        best = then.best_play(row, state.hands[follower], card if follower == seat else 0, b"")
        gain = max((best >> _PLAY_BITS) - then.worth(row), -self.own_stuck)
        return self.own_spare * then.fitting_cards + (gain * self.lookahead >> 6)

    def _best_of_two(self, state: TippiToppiState, seat: i64) -> i64:
        """Only the plays that come near the best at first sight are worth a look at the reply."""
        hand = state.hands[seat]
        least = self.now.best_play(state.row, hand, 0, self.risks) >> _PLAY_BITS
        # A partner draws no card first, so all of those plays might leave them stuck.
        least = least - self.near if state.players == 1 else _NO_PLAY
        best: i64 = _NO_PLAY << _PLAY_BITS
        for held in hand:
            card: i64 = held
            piles = fitting(card, state.row)
            while piles:
                pile = _lowest_pile(piles)
                piles &= piles - 1
                row = covered(state.row, pile, card)
                score = self._at_first_sight(card, row)
                if score >= least:
                    score += self._reply(state, seat, card, row)
                    best = max(best, score << _PLAY_BITS | card << 2 | pile)
        return best


def _knows_next_hand(state: TippiToppiState) -> bool:
    return state.players == 1 or state.variant.open_hands


def goals_of(each: list[Table], weights: Weights) -> list[Goal]:
    """A goal for each task, and last one that is worth nothing, for the gaps near the end."""
    likenesses, closeness = each[0]
    return [Goal(table, weights) for table in [*each, (likenesses, bytes(len(closeness)))]]


WEIGHTS: Final = Weights()


@cache
def _goals(positions: str) -> list[Goal]:
    return goals_of(tables(positions), WEIGHTS)


def heuristic_for(variant: Variant) -> Heuristic:
    return Heuristic(WEIGHTS, _goals(variant.positions), variant)
