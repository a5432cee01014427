import json

import pytest

import kartentisch as kt
from kartentisch.games.registry import SPECS
from tests.games.biberbande import positions as biberbande
from tests.games.helpers import every_game, play, walked


@pytest.fixture
def less_work(monkeypatch):
    """A fixed amount of work that an interpreted build gets through quickly."""
    from kartentisch.analysis import review

    full = review.narrow_down
    monkeypatch.setattr(
        review,
        "narrow_down",
        lambda trial, _, *rest, **more: full(trial, trial.rollouts.work + 6000, *rest, **more),
    )


def last_turn(row, draws, action):
    """B knocks at once on a fair row, and A has one more turn."""
    game = biberbande.dealt(row, "3 4 4 3", draws=f"9 {draws}", first=1, early_knock=True)
    return kt.review(play(game, f"draw, discard, knock, draw, {action}").record())


def test_a_blunder_is_listed_with_the_better_move(less_work):
    review = last_turn("0 1 1 9", "0", "discard")
    [blunder] = review.seats[0].costliest
    assert (blunder.index, blunder.move, blunder.better) == (4, "discard", "keep 4")
    assert blunder.cost > 10
    assert json.loads(json.dumps(review.to_json()))["seats"][0]["mistakes"] == 1


def test_a_sound_move_that_turns_out_badly_is_no_mistake(less_work):
    lucky, unlucky = (last_turn(f"0 {hidden} 0", "2", "keep 2") for hidden in ("9 1", "0 9"))
    assert lucky.decisions[-1] == unlucky.decisions[-1]
    assert unlucky.seats[0].mistakes == 0


def test_noise_between_equal_moves_is_no_mistake(less_work):
    assert [last_turn("0 5 5 0", "1", f"keep {slot}").seats[0].mistakes for slot in (2, 3)] == [
        0,
        0,
    ]


@every_game
def test_every_real_choice_of_a_game_is_graded(name):
    short = SPECS[name].with_children
    game = walked(kt.new_game(name, 2, seed=1, **short), seed=1, limit=2000, care=1)
    record = game.record()
    review = kt.review(record, think=0)
    assert sum(seat.decisions for seat in review.seats) == len(review.decisions) > 0
    assert all(record["moves"][d.index] == [d.seat, d.move] for d in review.decisions)
    assert {decision.grade for decision in review.decisions} == {"fine"}  # no time, no verdict


def test_an_unfinished_game_is_not_reviewed():
    with pytest.raises(kt.BadRecord, match="not finished"):
        kt.review(kt.new_game("biberbande", 2).record())
