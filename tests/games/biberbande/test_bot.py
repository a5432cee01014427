from tests.bots.helpers import choice
from tests.games.biberbande import positions as biberbande
from tests.games.helpers import play


def test_the_biberbande_yardstick_is_the_one_described():
    def after(moves, row="1 2 3 8", **deal):
        game = biberbande.dealt(row, "5 6 7 8", early_knock=True, **deal)
        return choice("yardstick", play(game, moves) if moves else game)

    assert [after("", discard="3"), after("", discard="4")] == ["take 4", "draw"]
    assert [after("draw", draws="7"), after("draw", draws="8")] == ["keep 4", "discard"]
    assert after("draw", row="swap 2 3 1", draws="4") == "keep 1"
    assert [after("draw", draws="peek"), after("draw", draws="twice")] == ["peek 2", "twice"]
    assert after("draw", draws="swap").startswith("swap 4 B")
    assert after("draw", row="1 2 3 4", draws="swap") == "discard"
    assert [after("draw, discard", row=f"0 9 9 {last}") for last in "01"] == ["knock", "pass"]
