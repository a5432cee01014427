"""Games with the cards where a test wants them."""

import kartentisch as kt
from kartentisch.core.spec import stacked
from kartentisch.games.biberbande.cards import DECK, NAMES


def dealt(*rows, discard="9", draws="", **options):
    rows = rows or ("1 2 3 4", "5 6 7 8")
    order = stacked(DECK, NAMES, " ".join([*rows, discard, draws]))
    return kt.new_game("biberbande", len(rows), seed=1, shuffles=[order], **{"rounds": 1} | options)
