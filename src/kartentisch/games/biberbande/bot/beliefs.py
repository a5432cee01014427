"""What the others' choices suggest about hidden cards."""

from mypy_extensions import i64

from kartentisch.core.journal import NOBODY
from kartentisch.games.biberbande.cards import HIGHEST
from kartentisch.games.biberbande.knowledge import Worlds
from kartentisch.games.biberbande.row import UNKNOWN_WORTH, Hidden
from kartentisch.games.biberbande.rules import BiberbandeState


class LikelyWorlds(Worlds):
    """Deals, mostly, cards that their owners' choices suggest."""

    def pick(self, pool: list[int], hidden: Hidden) -> i64:
        while True:
            at = self.rng.below(len(pool))
            card: i64 = pool[at]
            worth = card if card <= HIGHEST else UNKNOWN_WORTH
            weight = 1.0 if worth <= hidden.ceiling else 0.02
            if hidden.shunned:
                weight *= float(worth + 1) / float(max(worth, hidden.ceiling) + 1)
            if self.rng.chance() < weight:
                return at


def fit_with_knocking(state: BiberbandeState, viewer: i64) -> float:
    """People knock on a row that looks low to them, and pass on one that does not.

    Returns how well a world fits that, from 0 to 1.
    """
    weight = 1.0
    for seat, row in enumerate(state.rows):
        worth: i64 = 0
        for hidden in row:
            worth += hidden.worth_to(seat)
        if seat == viewer or any(hidden.shunned for hidden in row):
            continue
        if seat == state.knocker:
            weight *= 1.0 if worth <= 10 else max(0.05, 1.0 - 0.3 * float(worth - 10))
        elif state.knocker == NOBODY and state.turns >= 2 * state.players - 1:
            weight *= 1.0 if worth > 10 else max(0.1, 0.6 - 0.15 * float(10 - worth))
    return max(weight, 0.02)
