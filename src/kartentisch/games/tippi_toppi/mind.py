"""How bots think about one decision in Tippi Toppi."""

import math
from typing import Final, cast

from mypy_extensions import i64

from kartentisch.core.dice import Dice
from kartentisch.core.mind import Habit, Mind, Reason, best_first
from kartentisch.core.move import Move
from kartentisch.core.state import State
from kartentisch.games.tippi_toppi.cards import fitting
from kartentisch.games.tippi_toppi.closeness import prepare, tables_if_quick
from kartentisch.games.tippi_toppi.clues import Clue, clues_in
from kartentisch.games.tippi_toppi.knowledge import Worlds
from kartentisch.games.tippi_toppi.moves import CANS, TippiToppiMove
from kartentisch.games.tippi_toppi.outlook import meets, misfits, only_among, outlook
from kartentisch.games.tippi_toppi.rules import TippiToppiState
from kartentisch.games.tippi_toppi.tasks import TASK_NAMES, TASKS
from kartentisch.games.tippi_toppi.thumb import WEIGHTS, Goal, Thumb, goals_of
from kartentisch.games.tippi_toppi.view import TippiToppiView
from kartentisch.games.tippi_toppi.yardstick import greediest, row_after, tasks_met

# How a good team fares from a position: plays needed for each task, and for the last few, which
# leave less to choose from; how much that varies; and its risk of getting stuck at each play.
_PLAYS_PER_TASK: Final = 2.05
_PLAYS_TO_FINISH: Final = 4.0
_SPREAD: Final = 0.8
_HAZARD: Final = 0.004

_FORGIVEN: Final = 0.2
_PER_WISH: Final = 0.02  # the winning chance that it gives up to go for a task that was asked for

_GOALS: Final[list[Goal]] = []


class TippiToppiMind(Mind):
    def __init__(self, view: TippiToppiView, dice: Dice) -> None:
        super().__init__(view, dice, horizon=10, budget=_budget(view))
        self.legal_moves = view.legal_moves
        self.worlds = Worlds(view, dice)
        self.known = self.worlds.known
        self.heard = [said for said in self.known.talk if said.seat != self.seat]
        wishes = [said.signal.task for said in self.heard if said.signal.says == "go"]
        self.wished = [task for task in self.known.open_tasks if TASK_NAMES[task] in wishes]
        self.clues: list[Clue] = []
        self.thumb: Thumb

    def world(self) -> State:
        return self.worlds.deal()

    def yardstick(self) -> Move:
        return greediest(self.known, self.legal_moves, self.dice)

    def easy(self) -> Move:
        """Meets a task when it spots one, and otherwise just keeps the game going."""
        moves = self._considerate_moves()
        if self.dice.chance() < 0.9 and any(tasks_met(self.known, move) for move in moves):
            return greediest(self.known, moves, self.dice)
        one, other = self.dice.pick(moves), self.dice.pick(moves)
        return one if self._promise(one) >= self._promise(other) else other

    def medium(self) -> Move:
        moves = self._considerate_moves()
        return best_first(moves, [self._promise(move) for move in moves])[0]

    def signal(self) -> Move | None:
        state = self.known
        if state.players == 1 or (state.turn == self.seat and not state.variant.speed):
            return None
        hand = state.hands[self.seat]
        doable = [t for t in state.open_tasks if any(meets(t, card, state.row) for card in hand)]
        said = [said.signal for said in state.talk if said.seat == self.seat]
        if not doable or state.variant.open_hands or any(CANS[task] in said for task in doable):
            return None
        return CANS[min(doable, key=lambda task: outlook(task, state.row))]

    def reason(self, move: Move) -> Reason:
        play = cast(TippiToppiMove, move)
        state, row = self.known, row_after(self.known, move)
        values: dict[str, int | str] = {"place": play.pile}
        met = tasks_met(state, move)
        if met:
            return "meets", {**values, "count": len(met)}
        if any(meets(task, card, row) for task in state.open_tasks for card in self._rest(play)):
            return "prepares_own", values
        if any(outlook(task, row) > outlook(task, state.row) for task in state.open_tasks):
            return "prepares", values
        return "keeps_going", values

    def ready(self, wait: bool) -> bool:
        tables = prepare() if wait else tables_if_quick()
        if tables:
            _GOALS[:] = _GOALS or goals_of(tables, WEIGHTS)
            self.thumb = Thumb(WEIGHTS, _GOALS)
            self.clues = clues_in(self.known, self.worlds.hidden, self.worlds.unseen)
        return bool(tables)

    def shortlist(self) -> list[Move]:
        moves = self._considerate_moves()
        state, thumb = self.known, self.thumb
        thumb.aim(state.open_tasks)
        scores = [
            float(thumb.score(state, self.seat, cast(TippiToppiMove, m)._card, row_after(state, m)))
            for m in moves
        ]
        return best_first(moves, scores)

    def likely_world(self) -> State:
        return self.worlds.deal_with(self.clues)

    def habits(self) -> list[Habit]:
        habits: list[Habit] = [self.thumb]
        return habits * self.known.players

    def try_out(self, moves: list[Move]) -> list[float]:
        chances = super().try_out(moves)
        for task in self.wished:
            for at, move in enumerate(moves):
                chances[at] -= _PER_WISH * _GOALS[task].effort(row_after(self.known, move))
        return chances

    def win_chance(self, state: State) -> float:
        game = cast(TippiToppiState, state)
        if game.ending == "all_done":
            return 1.0
        effort = float(game.task_pile.size())
        for task in game.open_tasks:
            effort += _GOALS[task].effort(game.row)
        cards = _cards_left(game)
        needed = _PLAYS_PER_TASK * effort + _PLAYS_TO_FINISH
        margin = (float(cards) - needed) / (_SPREAD * math.sqrt(needed))
        chance = math.exp(-_HAZARD * needed) / (1.0 + math.exp(min(-margin, 50.0)))
        if not game.over:
            return chance
        # Getting stuck later on is partly the rule of thumb's fault, which a search would avoid.
        return chance * _FORGIVEN if 0 < cards < _cards_left(self.known) - 1 else 0.0

    def _considerate_moves(self) -> list[Move]:
        """The moves off the piles that others asked for, unless those have the only good ones."""
        asked = [said.signal.pile for said in self.heard]
        moves = self.legal_moves
        off = [move for move in moves if cast(TippiToppiMove, move).pile not in asked]
        if any(tasks_met(self.known, move) for move in off):
            return off
        return (off + [move for move in moves if tasks_met(self.known, move)]) or moves

    def _rest(self, play: TippiToppiMove) -> list[int]:
        hand = self.known.hands[self.seat].copy()
        hand.remove(play._card)
        return hand

    def _promise(self, move: Move) -> float:
        """The play's worth, looking one play further at most."""
        state, row = self.known, row_after(self.known, move)
        follower = state.after(self.seat)
        rest = self._rest(cast(TippiToppiMove, move))
        next_hand = rest if follower == self.seat else [c for c in state.hands[follower] if c]
        score = -8.0 * only_among(misfits(row))
        if next_hand and not any(fitting(card, row) for card in next_hand):
            score -= 3.0
        for task in state.open_tasks:
            if TASKS[task].met(row):
                score += 1.0
                continue
            worth = (0.2 if next_hand else 0.6) * outlook(task, row)
            worth += 0.6 * any(meets(task, card, row) for card in next_hand)
            worth += 0.2 * any(meets(task, card, row) for card in rest)
            for said in self.heard:
                if said.signal.task == TASK_NAMES[task]:
                    worth *= 1.5
            score += min(worth, 0.9)
        return score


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
