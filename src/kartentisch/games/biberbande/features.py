"""What a seat knows, as numbers for a learner.

Cards are one-hot over 0–9, swap, peek, twice (13), and all zero if unknown.

For each seat, this one first: four slots (card, known to its owner, ceiling / 9, shunned),
then total / 200, to move, knocked. Then top discard, drawn card, share of each card's
copies unseen (13), step (3), second chance, may knock, draw pile / 66, laps / 20 and
rounds to come / 20.
"""

from mypy_extensions import i64

from kartentisch.core.numbers import Numbers
from kartentisch.games.biberbande.cards import COPIES, HIGHEST, NAMES
from kartentisch.games.biberbande.rules import DRAWN, STEPS, BiberbandeState


def write_features(state: BiberbandeState, seat: i64, zeros: object) -> int:
    numbers = Numbers(zeros)
    kinds: i64 = len(NAMES)
    seen: i64 = 0  # four bits for each kind's count
    owner = seat
    for _ in range(state.players):
        for hidden in state.rows[owner]:
            known = hidden.known_to(seat)
            seen += i64(known) << hidden.card * 4
            numbers.one_hot(hidden.card if known else -1, kinds)
            numbers.flag(hidden.known_to(owner))
            numbers.share(hidden.ceiling, HIGHEST)
            numbers.flag(hidden.shunned)
        numbers.share(state.scores[owner], 200)
        numbers.flag(owner == state.turn and not state.over)
        numbers.flag(owner == state.knocker)
        owner = state.after(owner)
    drawn: i64 = state.drawn if state.step == DRAWN and seat == state.turn else -1
    numbers.one_hot(state.discards[-1], kinds)
    numbers.one_hot(drawn, kinds)
    if drawn >= 0:
        seen += i64(1) << drawn * 4
    for discard in state.discards:
        seen += i64(1) << i64(discard) * 4
    for card in range(kinds):
        copies: i64 = COPIES[card]
        numbers.share(copies - (seen >> card * 4 & 15), copies)
    numbers.one_hot(state.step, len(STEPS))
    numbers.flag(state.second_chance)
    numbers.flag(state.may_knock())
    numbers.share(state.draw_pile.size(), 66)
    numbers.share(state.turns, state.players * 20)
    numbers.share(state.rounds - state.round, 20)
    return numbers.written
