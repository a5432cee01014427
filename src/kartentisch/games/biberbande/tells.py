"""What a player's choices give away. No rule depends on it, but every view shows it.

It is never certain: a card's `ceiling` is the most that it is worth if its owners chose sensibly.
"""

from mypy_extensions import i64

from kartentisch.games.biberbande.cards import HIGHEST
from kartentisch.games.biberbande.row import UNKNOWN_WORTH, Hidden


def note_discard(row: list[Hidden], seat: i64, card: i64) -> None:
    """`seat` throws away the card that it drew."""
    if card <= HIGHEST:
        _note_let_go(row, seat, card)


def note_exchange(row: list[Hidden], seat: i64, new: Hidden, old_worth: i64) -> None:
    """`seat` has put `new` into its row, so it is lower than the card that it replaced."""
    _note_let_go(row, seat, old_worth)
    new.ceiling = old_worth - 1 if old_worth else 0


def note_swap(row: list[Hidden], seat: i64, given: Hidden) -> None:
    """`seat` is about to swap `given` away."""
    if given.known_to(seat):
        given.shunned = True
    else:
        _note_let_go(row, seat, UNKNOWN_WORTH)


def _note_let_go(row: list[Hidden], seat: i64, worth: i64) -> None:
    """The cards that `seat` knows and holds on to seem no higher than what it let go."""
    for hidden in row:
        if hidden.known_to(seat) and hidden.ceiling > worth:
            hidden.ceiling = worth
