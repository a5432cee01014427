"""What a seat knows, as numbers for a learner.

A known hand and the unseen cards are shares of each card's two copies. Signals are left out.
"""

from typing import Final

from mypy_extensions import i64

from kartentisch.core.features import FeatureWriter
from kartentisch.games.tippi_toppi.cards import (
    DECK,
    KINDS,
    NAMES,
    PILES,
    heap_of,
    kind,
    packed,
    top,
)
from kartentisch.games.tippi_toppi.rules import TippiToppiState
from kartentisch.games.tippi_toppi.tasks import TASK_NAMES

_ALL_CARDS: Final[i64] = packed(DECK)
_KINDS: Final = tuple([NAMES[card] for card in KINDS])


def write_features(state: TippiToppiState, seat: i64, zeros: object) -> int:
    out = FeatureWriter(zeros)
    unseen = _ALL_CARDS - state.buried
    owner = seat
    for step in range(state.players):
        out.seat = step
        known = packed(state.hands[owner]) if owner == seat or state.variant.open_hands else 0
        unseen -= known
        out.shares("hand", _KINDS, known, _ALL_CARDS, 2)
        out.share("hand_size", len(state.hands[owner]), state.variant.hand)
        out.flag("to_move", owner == state.turn and not state.over and not state.variant.speed)
        owner = state.after(owner)
    out.seat = -1
    for pile in range(i64(PILES)):
        unseen -= heap_of(top(state.row, pile))
        out.number = pile + 1
        out.one_hot("pile{}", _KINDS, kind(top(state.row, pile)))
    out.shares("unseen", _KINDS, unseen, _ALL_CARDS, 2)
    out.members("open", TASK_NAMES, state.open_tasks)
    out.members("done", TASK_NAMES, state.done)
    out.share("task_pile", state.task_pile.size(), 50)
    out.share("draw_pile", state.draw_pile.size(), 56)
    return out.written


def prefetch(states: list[TippiToppiState]) -> int:
    total: i64 = 0
    for state in states:
        total += len(state.hands) + len(state.open_tasks) + len(state.done) + len(state.talk)
        total += state.variant.tasks + state.draw_pile.size() + state.task_pile.size()
    for state in states:
        total += state.draw_pile.prefetch() + state.scores[0]
        total += state.open_tasks[0] if state.open_tasks else 0
        for hand in state.hands:
            total += len(hand)
    for state in states:
        for hand in state.hands:
            total += hand[0] if hand else 0
    return total
