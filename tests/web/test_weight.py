import pytest

from tests.web.parties import SHORTEST
from tests.web.weight import first_load


@pytest.mark.parametrize("game", SHORTEST)
def test_the_first_load_of_a_game_is_at_most_150_kb(visitors, game):
    assert 50_000 < first_load(visitors.player(language="de"), game) <= 150_000
