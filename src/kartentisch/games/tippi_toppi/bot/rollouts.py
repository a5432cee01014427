"""What the search needs to know about Tippi Toppi."""

import math
from functools import cache
from typing import Final, cast

from mypy_extensions import i64

from kartentisch.bots.policy import Policy, best_first
from kartentisch.bots.rollouts import Rollouts
from kartentisch.core.move import Move
from kartentisch.core.rng import Rng
from kartentisch.core.state import State
from kartentisch.games.tippi_toppi.bot.beliefs import clues_in, likely_world
from kartentisch.games.tippi_toppi.bot.closeness import tables
from kartentisch.games.tippi_toppi.bot.heuristic import WEIGHTS, Goal, Heuristic, goals_of
from kartentisch.games.tippi_toppi.bot.levels import considerate_moves, heard_by
from kartentisch.games.tippi_toppi.bot.yardstick import row_after
from kartentisch.games.tippi_toppi.knowledge import Worlds
from kartentisch.games.tippi_toppi.moves import TippiToppiMove
from kartentisch.games.tippi_toppi.rules import TippiToppiState
from kartentisch.games.tippi_toppi.tasks import TASK_NAMES
from kartentisch.games.tippi_toppi.view import TippiToppiView

# How a good team fares from a position: plays needed for each task, and for the last few, which
# leave less to choose from; how much that varies; and its risk of getting stuck at each play.
_PLAYS_PER_TASK: Final = 2.05
_PLAYS_TO_FINISH: Final = 4.0
_SPREAD: Final = 0.8
_HAZARD: Final = 0.004

_FORGIVEN: Final = 0.2
_PER_WISH: Final = 0.02  # the winning chance that it gives up to go for a task that was asked for


@cache
def _goals() -> list[Goal]:
    return goals_of(tables(), WEIGHTS)


class TippiToppiRollouts(Rollouts):
    def __init__(self, view: TippiToppiView, rng: Rng) -> None:
        super().__init__(view, rng, horizon=10, budget=_budget(view))
        self.legal_moves = view.legal_moves
        self.worlds = Worlds(view, rng)
        self.known = self.worlds.known
        heard = heard_by(self.known, self.seat)
        wishes = [said.signal.task for said in heard if said.signal.says == "go"]
        self.wished = [task for task in self.known.open_tasks if TASK_NAMES[task] in wishes]
        self.clues = clues_in(self.known, self.worlds.hidden, self.worlds.unseen)
        self.goals = _goals()
        self.heuristic = Heuristic(WEIGHTS, self.goals)

    def shortlist(self) -> list[Move]:
        moves = considerate_moves(self.known, self.seat, self.legal_moves)
        state, heuristic = self.known, self.heuristic
        heuristic.aim(state.open_tasks)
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
        return likely_world(self.worlds, self.clues)

    def policies(self) -> list[Policy]:
        policies: list[Policy] = [self.heuristic]
        return policies * self.known.players

    def try_out(self, moves: list[Move]) -> list[float]:
        chances = super().try_out(moves)
        for task in self.wished:
            for at, move in enumerate(moves):
                chances[at] -= _PER_WISH * self.goals[task].effort(row_after(self.known, move))
        return chances

    def win_chance(self, state: State) -> float:
        game = cast(TippiToppiState, state)
        if game.ending == "all_done":
            return 1.0
        effort = float(game.task_pile.size())
        for task in game.open_tasks:
            effort += self.goals[task].effort(game.row)
        cards = _cards_left(game)
        needed = _PLAYS_PER_TASK * effort + _PLAYS_TO_FINISH
        margin = (float(cards) - needed) / (_SPREAD * math.sqrt(needed))
        chance = math.exp(-_HAZARD * needed) / (1.0 + math.exp(min(-margin, 50.0)))
        if not game.over:
            return chance
        # Getting stuck later on is partly the heuristic's fault, which a search would avoid.
        return chance * _FORGIVEN if 0 < cards < _cards_left(self.known) - 1 else 0.0


def _budget(view: TippiToppiView) -> i64:
    if view.players == 1 or view.options["open_hands"]:
        return 25_000  # knowing the next hand makes each imagined play better, and slower
    # Two players hold the fewest cards between them, so their choices matter most.
    return 160_000 if view.players == 2 else 60_000


def _cards_left(state: TippiToppiState) -> i64:
    cards = state.draw_pile.size()
    for hand in state.hands:
        cards += len(hand)
    return cards
