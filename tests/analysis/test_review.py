import itertools
import json
from types import SimpleNamespace

import pytest

import kartentisch as kt
from kartentisch.analysis.review import NOTICEABLE
from kartentisch.bots.search import narrow_down
from kartentisch.games.registry import SPECS
from tests.games.biberbande import positions as biberbande
from tests.games.helpers import every_game, play, walked


def limit_work(monkeypatch, work):
    def limited(trial, _, *rest, **more):
        narrow_down(trial, trial.rollouts.work + work, *rest, **more)

    monkeypatch.setattr("kartentisch.analysis.review.narrow_down", limited)


@pytest.fixture
def less_work(monkeypatch):
    """A fixed amount of work that an interpreted build gets through quickly."""
    limit_work(monkeypatch, 6000)


def last_turn(row, draws, action, think=None):
    """B knocks at once on a fair row, and A has one more turn."""
    game = biberbande.dealt(row, "3 4 4 3", draws=f"9 {draws}", first=1, early_knock=True)
    return kt.review(play(game, f"draw, discard, knock, draw, {action}").record(), think=think)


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


def test_noise_between_equal_moves_is_no_mistake(monkeypatch):
    limit_work(monkeypatch, 500)
    reviews = [last_turn(f"{outer} 5 5 2", "1", "keep 3") for outer in range(5)]
    last = [review.decisions[-1] for review in reviews]
    assert max(decision.cost for decision in last) > NOTICEABLE  # so there is noise to see through
    assert {decision.grade for decision in last} <= {"fine", "best"}


def test_the_better_move_is_the_search_s_and_not_the_heuristic_s(less_work):
    review = kt.review(play(biberbande.worth_a_gamble(), "discard").record())
    assert review.decisions[-1].better in biberbande.GAMBLES


def test_a_move_that_stands_out_is_among_the_best(less_work):
    found, *_ = last_turn("0 1 1 9", "0", "keep 4").seats[0].best
    assert (found.move, found.grade) == ("keep 4", "best")
    assert found.gain > 10


def test_the_costliest_mistake_comes_first(less_work):
    game = biberbande.dealt("0 1 1 9", "3 4 4 3", discard="0", draws="8 7 3", early_knock=True)
    play(game, "draw, keep 1, pass, draw, discard, knock, draw, discard")
    costs = [decision.cost for decision in kt.review(game.record()).seats[0].costliest]
    assert len(set(costs)) > 1
    assert costs == sorted(costs, reverse=True)


def test_a_review_by_the_clock_finds_a_blunder_too(monkeypatch):
    clock = SimpleNamespace(perf_counter=itertools.count(step=0.001).__next__)
    monkeypatch.setattr("kartentisch.bots.search.time", clock)
    monkeypatch.setattr("kartentisch.analysis.review.time", clock)
    assert last_turn("0 1 1 9", "0", "discard", think=0.4).decisions[-1].better == "keep 4"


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
