"""What a seat knows, as numbers for a learner.

A card is all zeros if it is unknown. Under a limit, the rounds to come are a guess.
"""

from typing import Final

from mypy_extensions import i64

from kartentisch.core.features import FeatureWriter
from kartentisch.games.biberbande.cards import DECK, HIGHEST, NAMES, packed
from kartentisch.games.biberbande.rules import DRAWN, STEPS, BiberbandeState

_ALL_CARDS: Final[i64] = packed(DECK)


def write_features(state: BiberbandeState, seat: i64, zeros: object) -> int:
    out = FeatureWriter(zeros)
    seen: i64 = 0  # four bits for each kind's count
    owner = seat
    for step in range(state.players):
        out.seat = step
        out.number = 0
        for hidden in state.rows[owner]:
            out.number += 1
            known = hidden.known_to(seat)
            seen += i64(known) << hidden.card * 4
            out.one_hot("slot{}.card", NAMES, hidden.card if known else -1)
            out.flag("slot{}.known_to_owner", hidden.known_to(owner))
            out.share("slot{}.ceiling", hidden.ceiling, HIGHEST)
            out.flag("slot{}.shunned", hidden.shunned)
        out.share("score", state.scores[owner], 200)
        out.flag("to_move", owner == state.turn and not state.over)
        out.flag("knocked", owner == state.knocker)
        owner = state.after(owner)
    out.seat = -1
    drawn: i64 = state.drawn if state.step == DRAWN and seat == state.turn else -1
    out.one_hot("discard", NAMES, state.discards[-1])
    out.one_hot("drawn", NAMES, drawn)
    if drawn >= 0:
        seen += i64(1) << drawn * 4
    for discard in state.discards:
        seen += i64(1) << i64(discard) * 4
    out.shares("unseen", NAMES, state.variant.packed_deck - seen, _ALL_CARDS, 4)
    out.one_hot("step", STEPS, state.step)
    out.flag("second_chance", state.second_chance)
    out.flag("may_knock", state.may_knock())
    out.share("draw_pile", state.draw_pile.size(), 66)
    out.share("laps", state.turns, state.players * 20)
    out.share("rounds_to_come", state.rounds_to_come(), 20)
    return out.written


def prefetch(states: list[BiberbandeState]) -> int:
    total: i64 = 0
    for state in states:
        total += len(state.rows) + len(state.discards) + state.draw_pile.size()
    for state in states:
        total += state.draw_pile.prefetch() + state.discards[-1] + state.scores[0]
        for row in state.rows:
            total += len(row)
    for state in states:
        for row in state.rows:
            for hidden in row:
                total += hidden.ceiling
    return total
