import pytest

from tests.bots.helpers import choice
from tests.games.tap_the_stack import positions as tap


@pytest.mark.parametrize(
    ("cards", "move"),
    [
        ("hand 2 4 4 9 in, t2 [1] 4", "play 4 h2 t2"),
        ("hand in out, t1 [1] in, t3 [1] in", "tapin t3"),
        ("hand 9 out, t1 [1]", "tapout h self"),
        ("hand 9, t1 [1], t2 [1]", "flip t2"),
        ("hand 9", "pickup"),
    ],
)
def test_the_tap_yardstick_is_the_one_described(cards, move):
    assert choice("yardstick", tap.position(A=cards, stack="5")) == move
