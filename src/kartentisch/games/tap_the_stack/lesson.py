"""A first game of Tap the Stack, in which the learner meets both specials, a set and a flip."""

from kartentisch.core.spec import Lesson, stacked
from kartentisch.games.tap_the_stack.cards import DECK, NAMES

# Each line is face-down cards, face-up cards, hand.
_DEAL = """
    4 in in 7    5 12 2 2    9 9 5 5 5 12 12 12 2 in out
    6 1 8 3      10 7 4 11   8 3 11 11 10 9 7 6 4 1 1
    5 9 2 10     8 11 7 12   6 6 1 10 10 9 8 7 4 3 11
"""

LESSON = Lesson(
    players=3,
    options={"limit": 1},
    shuffles=(stacked(DECK, NAMES, _DEAL),),
    moves=(
        (0, "play 9 h2"),
        (1, "play 8 h1"),
        (2, "play 6 h2"),
        (0, "play 5 h3 t1"),  # four equal cards clear the stack
        (0, "play 12 h3 t2"),  # and again, with any number
        (0, "flip t1"),  # a 4
        (0, "done"),
        (1, "play 3 h1"),
        (2, "play 1 h1"),
        (0, "tapin h"),  # nothing fits on the 1
        (0, "tapout h B"),
        (0, "play 2 h1 t3 t4"),
        (1, "skip"),
        (2, "pickup"),  # nothing fits on the 2
        (0, "flip t2"),  # a Tap In
        (0, "flip t3"),  # another
        (0, "flip t4"),  # the last card
    ),
)
