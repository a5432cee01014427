import pytest

import kartentisch as kt
from kartentisch.games.tippi_toppi.bot.endgame import Endgame, cards_left
from tests.bots.helpers import QUICK, choice
from tests.games.helpers import play
from tests.games.tippi_toppi import positions as tippi


@pytest.mark.parametrize("level", [*QUICK[1:], "hard"])
def test_a_bot_takes_the_play_that_meets_two_tasks(level):
    game = tippi.dealt(open_tasks="sum_green_7 total_15 all_even all_odd", tasks=20)
    assert choice(level, game) == "play green1 1"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_bot_does_not_strand_an_open_hand(level):
    game = tippi.dealt(tippi.A, "purple2 purple2 purple4 purple4", open_hands=True)
    assert not play(game, choice(level, game)).is_over


def most_tasks_done(state):
    if state.over:
        return len(state.done)
    outcomes = []
    for move in state.moves(state.turn):
        after = state.copy()
        after.play(state.turn, move)
        outcomes.append(most_tasks_done(after))
    return max(outcomes)


@pytest.mark.parametrize("players", [1, 3])
def test_the_endgame_solver_finds_what_the_rules_find(players):
    bot, gains = kt.bot("easy", seed=1), set()
    for seed in range(10):
        game = kt.new_game("tippi-toppi", players, seed=seed, tasks=24)
        while not game.is_over and cards_left(game.unchecked.state) > 5:
            game.play(bot.choose(game.view(game.to_move[0])))
        if not game.is_over:
            state = game.unchecked.state
            most = most_tasks_done(state)
            assert Endgame(state).fewest_left(state.row) == 24 - most
            gains.add(most - len(state.done))
    assert len(gains) > 1


def test_hard_finds_the_win_in_the_last_cards_that_plain_rollouts_miss():
    game, bot = kt.new_game("tippi-toppi", 2, seed=2, tasks=19), kt.bot("medium")
    while cards_left(game.unchecked.state) > 7:
        game.play(bot.choose(game.view(game.to_move[0])))
    while not game.is_over:
        game.play(choice("hard", game, game.to_move[0]))
    assert game.winners
