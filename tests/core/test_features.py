import pytest

import kartentisch as kt
from kartentisch.core.features import FeatureWriter, Fractions


@pytest.mark.parametrize("whole", [1, 9, 255, 256, 1000])
def test_a_share_is_its_quotient_from_0_to_1(whole):
    parts = range(-1, whole + 3)
    fractions = Fractions(len(parts), with_wholes=True)
    out = FeatureWriter(fractions)
    for part in parts:
        out.share("part", part, whole)
    assert fractions.numbers(out.written) == [min(max(part, 0) / whole, 1) for part in parts]


def test_packed_shares_take_their_places_even_where_the_last_are_zero():
    fractions = Fractions(5, with_wholes=True)
    out = FeatureWriter(fractions)
    out.shares("heap", tuple("abcd"), 0x0301, 0x5B42, 4)
    out.flag("last", True)
    assert fractions.numbers(out.written) == [1 / 2, 0, 3 / 11, 0, 1]


@pytest.mark.parametrize("name", kt.GAMES)
def test_every_feature_has_a_name_of_its_own(name):
    view = kt.new_game(name, 3, seed=1, first=2).view(1)
    named = dict(zip(view.feature_names(), view.features(), strict=True))
    assert len(named) == len(view.features())
    assert [it for it in named if "to_move" in it and named[it]] in (
        ["seat+1.to_move"],
        ["to_move=seat+1"],
    )


def test_a_name_says_what_its_feature_holds():
    view = kt.new_game("tippi-toppi", 2, seed=1).view(0)
    ones = {name for name, it in zip(view.feature_names(), view.features(), strict=True) if it}
    assert {f"seat+0.hand={card}" for card in view.hand} == {it for it in ones if "hand=" in it}
    assert {f"pile{at}={card}" for at, card in enumerate(view.piles, 1)} <= ones
    assert {f"open={task}" for task in view.tasks} <= ones
