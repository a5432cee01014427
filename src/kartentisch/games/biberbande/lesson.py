"""A first game of Biberbande, in which the learner meets every special."""

from kartentisch.core.spec import Lesson, stacked
from kartentisch.games.biberbande.cards import DECK, NAMES

LESSON = Lesson(
    players=2,
    options={"rounds": 1},
    shuffles=(stacked(DECK, NAMES, "2 9 8 7  5 6 3 4  1  9 peek 1 swap 7 twice 9 0 3"),),
    moves=(
        (0, "take 4"),  # the open 1 replaces the 7 that the learner saw
        (1, "draw"),
        (1, "discard"),
        (1, "pass"),
        (0, "draw"),
        (0, "peek 2"),  # a 9
        (0, "pass"),
        (1, "draw"),
        (1, "keep 2"),  # so that card must be low
        (1, "pass"),
        (0, "draw"),
        (0, "swap 2 B2"),
        (0, "pass"),
        (1, "draw"),
        (1, "discard"),
        (1, "pass"),
        (0, "draw"),
        (0, "twice"),
        (0, "discard"),  # a 9
        (0, "keep 3"),  # a 0
        (0, "knock"),
        (1, "draw"),
        (1, "keep 2"),
    ),
)
