"""A policy and a value that `benchmarks/expert.py` learns from the hard bot's own searches."""

import math
from typing import Final, cast

from mypy_extensions import i64

from kartentisch.bots.policy import Policy, best_first, play_on
from kartentisch.core.move import Move
from kartentisch.core.rng import Rng
from kartentisch.core.state import State
from kartentisch.games.tippi_toppi.bot.endgame import cards_left
from kartentisch.games.tippi_toppi.bot.heuristic import MET, Aim, Heuristic
from kartentisch.games.tippi_toppi.bot.listening import unplayed, unseen_by
from kartentisch.games.tippi_toppi.bot.outlook import misfits
from kartentisch.games.tippi_toppi.bot.rollouts import TippiToppiRollouts
from kartentisch.games.tippi_toppi.bot.yardstick import row_after
from kartentisch.games.tippi_toppi.cards import covered, fitting
from kartentisch.games.tippi_toppi.moves import TippiToppiMove
from kartentisch.games.tippi_toppi.rules import TippiToppiState
from kartentisch.games.tippi_toppi.view import TippiToppiView

POLICY_FEATURES: Final = 11
VALUE_FEATURES: Final = 10
_NEAR: Final = 35


class Apprentice(Policy):
    """The heuristic, and beyond it what the unseen cards and one's own could make of a row."""

    def __init__(self, heuristic: Heuristic, policy: list[float], value: list[float]) -> None:
        self.heuristic, self.policy, self.value = heuristic, policy, value
        self.then = Aim(heuristic.goals[-1])
        self.noted: list[float] | None = None
        self.pool: i64 = 0
        self._prospects: dict[int, float] = {}
        self._total = 0.0
        self._at: i64 = 0

    def choose(self, state: State, seat: i64, rng: Rng) -> Move:
        game = cast(TippiToppiState, state)
        self.heuristic.aim(game)
        moves, most = game.moves(seat), i64(-1 << 20)
        firsts: list[int] = []
        for move in moves:
            card = cast(TippiToppiMove, move)._card
            first = self.heuristic.score(game, seat, card, row_after(game, move))
            firsts.append(first)
            most = max(most, first)
        near = [at for at in range(len(moves)) if i64(firsts[at]) >= most - _NEAR]
        if len(near) == 1:
            return moves[near[0]]
        best, highest = near[0], -1e9
        for at in near:
            score = self.score(game, seat, moves[at], firsts[at])
            if score > highest:
                best, highest = at, score
        return moves[best]

    def first_sight(self, state: TippiToppiState, seat: i64, move: Move) -> int:
        self.heuristic.aim(state)
        card = cast(TippiToppiMove, move)._card
        return self.heuristic.score(state, seat, card, row_after(state, move))

    def score(self, state: TippiToppiState, seat: i64, move: Move, first_sight: i64) -> float:
        row, then, weights = row_after(state, move), self.then, self.policy
        then.at_the_rest(self.heuristic.now, row)
        now, key = then.worth(row), row
        for task in state.open_tasks:
            key = key << 6 | i64(task)
        # Within one search the unseen cards are taken as they are at its start.
        prospect = self._prospects.get(int(key)) if self.pool else None
        if prospect is None:
            prospect = self._prospect(row, now, self.pool or unseen_by(state, seat))
            if self.pool:
                self._prospects[int(key)] = prospect
        own = then.best_play(row, state.hands[seat], cast(TippiToppiMove, move)._card, b"")
        self._total, self._at = prospect, 8
        self._add(weights, float(first_sight) / 100.0)
        self._add(weights, float(max((own >> 7) - now, -100)) / 100.0)
        self._add(weights, float(then.fitting_cards))
        return self._total

    def _prospect(self, row: i64, now: i64, unseen: i64) -> float:
        then, weights = self.then, self.policy
        cards: i64 = 0
        stuck: i64 = 0
        gains: i64 = 0
        squares: i64 = 0
        finishing: i64 = 0
        for card in range(i64(1), 32):
            if not card & 7:
                continue
            count = unseen & 3
            unseen >>= 2
            if not count:
                continue
            piles, best = fitting(card, row), i64(-150)
            stuck += count * i64(piles == 0)
            while piles:
                bit = piles & -piles
                piles -= bit
                best = max(best, then.worth(covered(row, (bit >> 1) - (bit >> 3), card)) - now)
            cards += count
            gains += count * best
            squares += count * max(best, 0) * max(best, 0)
            finishing += count * i64(best > 50)
        each = 1.0 / float(max(cards, 1))
        risk = float(stuck) * each
        self._total, self._at = 0.0, 0
        self._add(weights, float(now) / 100.0)
        self._add(weights, float(self.heuristic.now.worth(row) - now) / 100.0)
        self._add(weights, risk)
        self._add(weights, risk * risk * risk * risk)
        self._add(weights, float(gains) * each / 100.0)
        self._add(weights, float(finishing) * each)
        self._add(weights, math.sqrt(float(squares) * each) / 100.0)
        self._add(weights, float(misfits(row)) / 28.0)
        return self._total

    def log_odds(self, state: TippiToppiState) -> float:
        """Of a win, in a world whose hands are known."""
        heuristic, weights = self.heuristic, self.value
        heuristic.aim(state)
        aim, effort = heuristic.now, float(state.task_pile.size())
        for task in state.open_tasks:
            effort += heuristic.goals[task].effort(state.row)
        cards, scale = float(cards_left(state)), math.sqrt(effort + 1.0)
        uses: i64 = 0
        for hand in state.hands:
            for card in hand:
                uses += aim.cost(card)
        best = aim.best_play(state.row, state.hands[state.turn], 0, b"") >> 7
        self._total, self._at = 0.0, 0
        self._add(weights, 1.0)
        self._add(weights, 1.0 / scale)
        self._add(weights, cards / scale)
        self._add(weights, effort / scale)
        self._add(weights, float(state.task_pile.size() + len(state.open_tasks)) / scale)
        self._add(weights, float(len(state.open_tasks)) / scale)
        self._add(weights, float(uses) / 100.0 / scale)
        self._add(weights, float(max(best - aim.worth(state.row), -100)) / MET / scale)
        self._add(weights, float(aim.fitting_cards) / scale)
        self._add(weights, float(misfits(state.row)) / 28.0 / scale)
        return self._total

    def _add(self, weights: list[float], feature: float) -> None:
        self._total += weights[self._at] * feature
        self._at += 1
        if self.noted is not None:
            self.noted.append(feature)


class ApprenticeRollouts(TippiToppiRollouts):
    """The apprentice orders the moves, makes each rollout's first plays, and judges its end."""

    def __init__(
        self, view: TippiToppiView, rng: Rng, policy: list[float], value: list[float], plays: i64
    ) -> None:
        super().__init__(view, rng)
        self.apprentice = Apprentice(self.heuristic, policy, value)
        self.apprentice.pool = unplayed(self.known)
        self.plays = plays
        self.is_judging = True

    def shortlist(self) -> list[Move]:
        moves, state, apprentice = super().shortlist(), self.known, self.apprentice
        scores = [
            apprentice.score(state, self.seat, move, apprentice.first_sight(state, self.seat, move))
            for move in moves
        ]
        return best_first(moves, scores)

    def play_out(self, state: State, policies: list[Policy], luck: Rng) -> float:
        if cards_left(cast(TippiToppiState, state)) > 6 + self.plays:
            own: list[Policy] = [self.apprentice]
            self.work += 6 * play_on(state, own * state.players, luck, self.plays)
        return super().play_out(state, policies, luck)

    def win_chance(self, state: State) -> float:
        game = cast(TippiToppiState, state)
        if not self.is_judging or game.ending == "all_done":
            return super().win_chance(state)
        self.work += 2
        chance = 1.0 / (1.0 + math.exp(min(-self.apprentice.log_odds(game), 50.0)))
        if not game.over:
            return chance
        return chance * 0.2 if 0 < cards_left(game) < self.cards - 1 else 0.0
