"""Games with the cards where a test wants them."""

import kartentisch as kt
from kartentisch.core.spec import stacked
from kartentisch.games.tippi_toppi.cards import DECK, NAMES
from kartentisch.games.tippi_toppi.tasks import TASK_DECK, TASK_NAMES

A = "green1 green7 green7 pink5"
B = "orange1 orange3 purple2 purple5"
PILES = "green2 orange5 pink3 green6"
FAR_OFF = "all_even all_above_4 three_purple only_pink_purple"
STUCK = "purple1 purple1 purple4 purple4"


def dealt(*hands, piles=PILES, draws="", open_tasks=FAR_OFF, **options):
    hands = hands or (A, B)
    cards = stacked(DECK, NAMES, " ".join([*hands, piles, draws]))
    shuffles = [cards, stacked(TASK_DECK, TASK_NAMES, open_tasks)]
    return kt.new_game("tippi-toppi", len(hands), shuffles=shuffles, **options)
