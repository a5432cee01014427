"""What the others have asked for, and why a bot does not always oblige."""

from typing import cast

from mypy_extensions import i64

from kartentisch.bots.coach import Reason
from kartentisch.core.move import Move
from kartentisch.core.rng import Rng
from kartentisch.games.tippi_toppi.bot.yardstick import row_after, tasks_met
from kartentisch.games.tippi_toppi.cards import fitting
from kartentisch.games.tippi_toppi.knowledge import Worlds
from kartentisch.games.tippi_toppi.moves import TippiToppiMove
from kartentisch.games.tippi_toppi.rules import TippiToppiState
from kartentisch.games.tippi_toppi.talk import Said
from kartentisch.games.tippi_toppi.view import TippiToppiView


def asked_for(talk: list[Said], seat: i64) -> list[int]:
    """The piles that others want for themselves, or want left alone."""
    return [said.signal.pile for said in talk if said.seat != seat and said.signal.pile]


def considerate_moves(state: TippiToppiState, seat: i64, moves: list[Move]) -> list[Move]:
    """The moves off the piles that others asked for, unless those have the only good ones."""
    asked = asked_for(state.talk, seat)
    if not asked:
        return moves
    off = [move for move in _off(asked, moves) if not _strands(state, seat, move)]
    if any(tasks_met(state, move) for move in off):
        return off
    return off + [move for move in moves if tasks_met(state, move)] if off else moves


def excuse(view: TippiToppiView, move: TippiToppiMove) -> Reason | None:
    """It names no card, and tells no more of the hand than the play itself does."""
    if not view.signals:
        return None
    state, seat = Worlds(view, Rng(bytes(16))).known, view.seat or 0
    asked = asked_for(state.talk, seat)
    if move.pile not in asked:
        return None
    if move not in considerate_moves(state, seat, view.legal_moves):
        return "too_late", {}
    if tasks_met(state, move):
        return "meets", {}
    if _off(asked, view.legal_moves):
        return "strands", {"other": int(state.after(seat))}
    return "no_choice", {}


def _off(piles: list[int], moves: list[Move]) -> list[Move]:
    return [move for move in moves if cast(TippiToppiMove, move).pile not in piles]


def _strands(state: TippiToppiState, seat: i64, move: Move) -> bool:
    """Whether all can see that the move would lose the game at once."""
    variant, row = state.variant, row_after(state, move)
    if not variant.open_hands or variant.skips or variant.speed or tasks_met(state, move):
        return False
    return not any(fitting(card, row) for card in state.hands[state.after(seat)])
