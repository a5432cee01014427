"""What the search needs to know about Tippi Toppi."""

import math
from typing import Final, cast

from mypy_extensions import i64

from kartentisch.bots.policy import Policy, best_first, play_on
from kartentisch.bots.rollouts import Rollouts
from kartentisch.core.move import Move
from kartentisch.core.rng import Rng
from kartentisch.core.state import State
from kartentisch.games.tippi_toppi.bot.beliefs import guesses_of, likely_world
from kartentisch.games.tippi_toppi.bot.endgame import Endgame, cards_left
from kartentisch.games.tippi_toppi.bot.heuristic import heuristic_for
from kartentisch.games.tippi_toppi.bot.listening import wished_for
from kartentisch.games.tippi_toppi.bot.requests import considerate_moves
from kartentisch.games.tippi_toppi.bot.yardstick import row_after
from kartentisch.games.tippi_toppi.knowledge import Worlds
from kartentisch.games.tippi_toppi.moves import TippiToppiMove
from kartentisch.games.tippi_toppi.rules import TippiToppiState
from kartentisch.games.tippi_toppi.view import TippiToppiView

# How a good team fares from a position: plays needed for each task, and for the last few, which
# leave less to choose from; how much that varies; and its risk of getting stuck at each play.
_PLAYS_PER_TASK: Final = 2.05
_PLAYS_TO_FINISH: Final = 4.0
_SPREAD: Final = 0.8
_HAZARD: Final = 0.004

# With so many cards left the rest is solved: at once, and when a rollout gets there.
_SOLVED: Final = (7, 6)
_SOLVED_ALONE: Final = (5, 5)  # a hand that stays full has more orders

_NEAR_MISS: Final = 0.15  # a narrow loss counts for a little, so that a team keeps trying
_FORGIVEN: Final = 0.2
_PER_WISH: Final = 0.01  # the winning chance that it gives up to go for a task that was asked for
_TOLD: Final = 0.6  # how often signals tell the next player what matters of the hand after theirs


class TippiToppiRollouts(Rollouts):
    def __init__(self, view: TippiToppiView, rng: Rng) -> None:
        super().__init__(view, rng, horizon=10, budget=_budget(view))
        self.caution = 0.5  # the heuristic is far weaker than the search
        self.legal_moves = view.legal_moves
        self.worlds = Worlds(view, rng)
        self.known = self.worlds.known
        self.cards = cards_left(self.known) + view.draw_pile  # `known` has no draw pile
        self.guesses = guesses_of(self.worlds, self.seat)
        self.wished = wished_for(self.known, self.seat, self.guesses)
        self.heuristic = heuristic_for(self.known.variant)
        self.goals = self.heuristic.goals
        variant = self.known.variant
        self.is_talking = (
            bool(self.worlds.hidden) and variant.talk != "silent" and not variant.speed
        )
        self._solved: dict[object, int] = {}

    def shortlist(self) -> list[Move]:
        moves = considerate_moves(self.known, self.seat, self.legal_moves)
        state, heuristic = self.known, self.heuristic
        heuristic.aim(state)
        scores = [
            float(
                heuristic.score(
                    state, self.seat, cast(TippiToppiMove, m)._card, row_after(state, m)
                )
            )
            for m in moves
        ]
        return best_first(moves, scores)

    def likely_world(self) -> State:
        return likely_world(self.worlds, self.guesses)

    def policies(self) -> list[Policy]:
        policies: list[Policy] = [self.heuristic]
        return policies * self.known.players

    def try_out(self, moves: list[Move]) -> list[float]:
        chances = super().try_out(moves)
        for task in self.wished:
            for at, move in enumerate(moves):
                chances[at] -= _PER_WISH * self.goals[task].effort(row_after(self.known, move))
        return chances

    def play_out(self, state: State, policies: list[Policy], luck: Rng) -> float:
        """The last plays often decide the game, and the heuristic makes them badly."""
        game = cast(TippiToppiState, state)
        # So a play is worth more if it leaves the partner a way to prepare the one after.
        if self.is_talking and not game.over and luck.chance() < _TOLD:
            game.play(game.turn, self.heuristic.choose_told(game))
            self.work += 3
        cards = cards_left(game)
        at_once, in_passing = _SOLVED_ALONE if game.players == 1 else _SOLVED
        plays = 0 if cards <= at_once else cards - in_passing
        if game.variant.speed or game.variant.skips or plays > self.horizon:
            return super().play_out(state, policies, luck)
        self.work += play_on(state, policies, luck, plays)
        if game.over:
            return self.win_chance(state)
        left = self._fewest_left(game)
        return _NEAR_MISS * math.pow(0.75, left) if left else 1.0

    def _fewest_left(self, state: TippiToppiState) -> i64:
        """Few cards make few different worlds, so each is solved once."""
        key = (state.row, *state.open_tasks, *state.task_pile.cards(), -1, *state.draw_pile.cards())
        position = (key, tuple([tuple(hand) for hand in state.hands]))
        if position not in self._solved:
            endgame = Endgame(state)
            self._solved[position] = endgame.fewest_left(state.row)
            self.work += endgame.positions // 8
        self.work += 10
        return self._solved[position]

    def win_chance(self, state: State) -> float:
        game = cast(TippiToppiState, state)
        if game.ending == "all_done":
            return 1.0
        effort = float(game.task_pile.size())
        for task in game.open_tasks:
            effort += self.goals[task].effort(game.row)
        cards = cards_left(game)
        needed = _PLAYS_PER_TASK * effort + _PLAYS_TO_FINISH
        margin = (float(cards) - needed) / (_SPREAD * math.sqrt(needed))
        chance = math.exp(-_HAZARD * needed) / (1.0 + math.exp(min(-margin, 50.0)))
        if not game.over:
            return chance
        # Getting stuck later on is partly the heuristic's fault, which a search would avoid.
        return chance * _FORGIVEN if 0 < cards < self.cards - 1 else 0.0


def _budget(view: TippiToppiView) -> i64:
    if view.players == 1 or view.options["open_hands"]:
        return 25_000  # knowing the next hand makes each imagined play better, and slower
    # Two players hold the fewest cards between them, so their choices matter most.
    return 160_000 if view.players == 2 else 110_000
