"""Whether a signal of Tippi Toppi is true. It asks the rules alone, and nothing of the bots."""

from typing import Any

import kartentisch as kt
from kartentisch.games.tippi_toppi.cards import COLOURS, NAMES, PILES, covered, fitting
from kartentisch.games.tippi_toppi.tasks import TASK_NAMES


def is_true(game: kt.Game, seat: int, signal: Any) -> bool:
    """`go` promises a card that finishes the task after another play; `leave`, a play elsewhere."""
    view: Any = game.view(seat)
    state: Any = game.unchecked.state

    def rows_after(row: int, cards: tuple[str, ...]) -> list[int]:
        numbers = set(map(NAMES.index, cards))
        plays = [(pile, card) for card in numbers for pile in range(PILES)]
        return [covered(row, at, card) for at, card in plays if fitting(card, row) >> at & 1]

    if signal.says == "have":
        colours = [card[:-1] for card in view.hand if card[:-1] in COLOURS]
        return signal.colour in colours or signal.value in [int(card[-1]) for card in view.hand]
    if signal.pile:
        meant = [
            it
            for at, it in enumerate(view.piles, 1)
            if (at == signal.pile) == (signal.says == "want")
        ]
        return any(card[:-1] == it[:-1] or card[-1] == it[-1] for card in view.hand for it in meant)
    task = state.variant.all_tasks[TASK_NAMES.index(signal.task)]
    rows = [state.row] if signal.says == "can" else rows_after(state.row, view.unseen)
    return any(task.met(after) for row in rows for after in rows_after(row, view.hand))
