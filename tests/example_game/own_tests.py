"""The tests that Higher's author would write. They run where the game has been added."""

import kartentisch as kt
from tests.games.helpers import play
from tests.web.board.alone import dealt
from tests.web.board.drivers import TAPS, spot
from tests.web.conftest import shared_server, visitors  # noqa: F401
from tests.web.player import finish


def test_a_lower_card_costs_a_point():
    assert play(dealt("higher", 2, "6 9 16  2 7 12  8"), "lay 9, lay 7").scores == (0, 1)


def test_hard_lays_a_card_while_it_is_still_free_though_the_game_has_no_bot_code():
    view = dealt("higher", 2, "1 8 16  3 9 12  7").view(0)
    assert {str(kt.bot("hard", seed=seed).choose(view)) for seed in range(3)} == {"lay 8"}


def test_two_people_and_a_bot_play_it_on_the_page(visitors, monkeypatch):  # noqa: F811
    monkeypatch.setitem(TAPS, "higher", lambda page, verb, card: [spot(page, f"card{card}")])
    mia = visitors.player(language="de").open_table("higher", bots=1)
    tom = visitors.player().join(mia, "Tom")
    mia.deal()
    assert not mia.violations()
    finish(mia, tom)
    assert mia.game["result"]["reason"] == "no_cards"
    assert any(line.startswith("Tom legt die") for line in mia.heard())
