import pytest

from tests.browser.parties import SHORTEST
from tests.browser.weight import first_load


@pytest.mark.parametrize("game", SHORTEST)
def test_the_first_load_of_a_game_is_at_most_150_kb(house, game):
    assert 50_000 < first_load(house.player(language="de"), game) <= 150_000
