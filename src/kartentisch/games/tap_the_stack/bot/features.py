"""What a seat knows, as numbers for a learner.

A heap, such as a known hand, is the share of each kind's copies that is in it.
"""

from typing import Final

from mypy_extensions import i64

from kartentisch.core.features import FeatureWriter
from kartentisch.games.tap_the_stack.cards import (
    DECK,
    NAMES,
    PILES,
    bag,
    packed,
    size,
)
from kartentisch.games.tap_the_stack.rules import STEPS, TapTheStackState

_ALL_CARDS: Final[i64] = packed(DECK)
_KINDS: Final = NAMES[1:]  # no card has the number 0


def write_features(state: TapTheStackState, seat: i64, zeros: object) -> int:
    out = FeatureWriter(zeros)
    seen = state.stack + state.gone
    owner = seat
    for step in range(state.players):
        out.seat = step
        player = state.seats[owner]
        known = player.hand if owner == seat or state.over else player.shown
        seen += known
        _heap(out, "hand", known)
        out.share("hand_size", size(player.hand), 114)
        for pile in range(i64(PILES)):
            out.number = pile + 1
            top = player.visible_top(pile)
            seen += bag(top) if top else 0
            out.one_hot("pile{}.top", _KINDS, top - 1)
            out.share("pile{}.height", player.height(pile), 4)
        out.flag("tapped_out", player.tapped_out)
        out.flag("to_move", owner == state.turn and not state.over)
        out.share("score", state.scores[owner], state.limit)
        owner = state.after(owner)
    out.seat = -1
    _heap(out, "stack", state.stack)
    out.one_hot("top", _KINDS, state.top - 1 if state.stack else -1)
    _heap(out, "unseen", _ALL_CARDS - seen)
    out.one_hot("step", STEPS, state.step)
    out.flag("owes", state.owes)
    return out.written


def _heap(out: FeatureWriter, name: str, cards: i64) -> None:
    out.shares(name, _KINDS, cards >> 4, _ALL_CARDS >> 4, 4)


def prefetch(states: list[TapTheStackState]) -> int:
    total: i64 = 0
    for state in states:
        total += len(state.seats) + state.step + state.scores[0]
    for state in states:
        for player in state.seats:
            total += player.hand + player.face_down & 1
    return total
