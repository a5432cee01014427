"""The levels that need no search."""

from typing import Final, cast

from mypy_extensions import i64

from kartentisch.bots.policy import Policy, best_first
from kartentisch.core.move import Move
from kartentisch.core.rng import Rng
from kartentisch.core.state import State
from kartentisch.games.tippi_toppi.bot.listening import Guess, unseen_by, wished_for
from kartentisch.games.tippi_toppi.bot.outlook import finishers, peril_of, playable, set_of
from kartentisch.games.tippi_toppi.bot.requests import considerate_moves
from kartentisch.games.tippi_toppi.bot.yardstick import greediest, hand_after, row_after, tasks_met
from kartentisch.games.tippi_toppi.cards import fitting
from kartentisch.games.tippi_toppi.knowledge import Worlds
from kartentisch.games.tippi_toppi.rules import TippiToppiState
from kartentisch.games.tippi_toppi.view import TippiToppiView

# In tasks: leaving the next player with no card that fits, and a task that they can finish.
STUCK: Final = 8.0
WITHIN_REACH: Final = 0.6
_WISHED: Final = 1.25


def yardstick(view: TippiToppiView, rng: Rng) -> Move:
    return greediest(Worlds(view, rng).known, view.legal_moves, rng)


def easy(view: TippiToppiView, rng: Rng) -> Move:
    """Meets a task when it spots one, and otherwise just keeps the game going."""
    state, seat = Worlds(view, rng).known, view.seat or 0
    moves = considerate_moves(state, seat, view.legal_moves)
    if rng.chance() < 0.9 and any(tasks_met(state, move) for move in moves):
        return greediest(state, moves, rng)
    one, other = rng.pick(moves), rng.pick(moves)
    guess = _next_hand(state, seat)
    return max(one, other, key=lambda move: _promise(state, seat, move, guess))


def medium(view: TippiToppiView, rng: Rng) -> Move:
    return Medium().choose(Worlds(view, rng).known, view.seat or 0, rng)


class Medium(Policy):
    def choose(self, state: State, seat: i64, rng: Rng) -> Move:
        game = cast(TippiToppiState, state)
        moves = considerate_moves(game, seat, game.moves(seat))
        guess = _next_hand(game, seat)
        return best_first(moves, [_promise(game, seat, move, guess) for move in moves])[0]


def _next_hand(state: TippiToppiState, seat: i64) -> Guess:
    is_hidden = state.players > 1 and not state.variant.open_hands
    talk = state.talk if is_hidden else []
    guess = Guess(state, talk, state.after(seat), unseen_by(state, seat) if talk else 0)
    guess.trust *= float(is_hidden)
    return guess


def _promise(state: TippiToppiState, seat: i64, move: Move, guess: Guess) -> float:
    """The play's worth, looking one play further at most."""
    row, follower = row_after(state, move), state.after(seat)
    rest = hand_after(state, seat, move)
    shown = state.hands[follower] if state.variant.open_hands else []
    next_hand = rest if follower == seat else shown
    peril = peril_of(state.variant)
    score = -STUCK * peril * guess.misses(playable(row))
    if next_hand and not any(fitting(card, row) for card in next_hand):
        score -= 3.0 * (1.0 if follower == seat else peril)
    wished = wished_for(state, seat, [guess]) if state.talk else []
    for at in state.open_tasks:
        task = state.variant.all_tasks[at]
        if task.met(row):
            score += 1.0
            continue
        cards = finishers(task, row)
        worth = (0.2 if next_hand else WITHIN_REACH) * (1.0 - guess.misses(cards))
        worth += WITHIN_REACH * float(cards & set_of(next_hand) != 0)
        worth += 0.2 * float(cards & set_of(rest) != 0)
        score += min(worth * (_WISHED if at in wished else 1.0), 0.9)
    return score
