"""A first game of Tippi Toppi: a play by value, a play by colour, a signal and the win."""

from kartentisch.core.spec import Lesson, stacked
from kartentisch.games.tippi_toppi.cards import DECK, NAMES
from kartentisch.games.tippi_toppi.tasks import TASK_DECK, TASK_NAMES

_DEAL = """
    green4 pink6 purple6 orange1    green2 purple4 orange7 pink3
    green1 orange4 green6 pink2     pink5 orange3 purple1 green7 orange5
"""

LESSON = Lesson(
    players=2,
    options={"tasks": 4},
    shuffles=(
        stacked(DECK, NAMES, _DEAL),
        stacked(TASK_DECK, TASK_NAMES, "three_green all_even total_18 adjacent_purple"),
    ),
    moves=(
        (0, "play green4 2"),  # the same value; three are green
        (1, "play green2 1"),  # all are even
        (0, "play pink6 4"),  # the same colour; the total is 18
        (0, "say want 3"),
        (1, "play purple4 2"),
        (0, "play purple6 3"),  # two purple neighbours
    ),
)
