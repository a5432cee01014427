from crazy_eights import RULES

from kartentisch.testing import check_game


def test_it_passes_the_kit():
    check_game(RULES)
