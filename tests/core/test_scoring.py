import pytest
from msgspec.structs import replace

from kartentisch.core.scoring import HIGHEST_WINS, LOWEST_WINS, TOGETHER
from kartentisch.family import book, games
from kartentisch.games import registry
from kartentisch.protocol.family import Line, Placing, Standing


@pytest.mark.parametrize(
    ("scoring", "places", "winners"),
    [(LOWEST_WINS, [1, 4, 1, 3], (0, 2)), (HIGHEST_WINS, [3, 1, 3, 2], (1,))],
)
def test_equal_scores_share_a_place_and_a_win(scoring, places, winners):
    scores = [3, 9, 3, 5]
    assert [scoring.place(score, scores) for score in scores] == places
    assert scoring.winners(scores) == winners
    assert sum(scoring.share(seat, winners) for seat in range(4)) == 1


def test_a_team_has_no_places_and_wins_whole_at_its_goal():
    assert TOGETHER.place(6, [6, 6]) is None
    assert [TOGETHER.winners([6, 6], goal) for goal in (6, 7)] == [(0, 1), ()]
    assert [TOGETHER.share(0, winners) for winners in ((0, 1), ())] == [1, 0]


def test_the_book_follows_a_game_in_which_the_highest_score_wins(monkeypatch):
    spec, levels = registry._GAMES["biberbande"]
    monkeypatch.setitem(registry._GAMES, spec.name, (replace(spec, scoring=HIGHEST_WINS), levels))
    mia, opa, bot = Placing("Mia", 0, 1), Placing("Opa", 1, 2), Placing("Bot", 2, None, rung=3)
    standing, line = Standing(best=10), Line("k", "biberbande", 0, [mia, opa, bot], [[20, 5, 9]])
    games.add_up(line)
    book._count_for(standing, 1, {1: mia, 2: opa}, line)
    assert (standing.wins, standing.best, standing.places) == (1, 20, [1, 0, 0])
    assert (standing.beats, standing.ladder.beaten) == ({2: 1}, [3])
