import pickle

import pytest

import kartentisch as kt
from kartentisch.bots.search import best_move
from kartentisch.core.dice import Dice
from kartentisch.games.registry import SPECS
from kartentisch.games.tippi_toppi.outlook import meets
from tests.games.helpers import every_game, every_setup, play, walk
from tests.games.positions import biberbande
from tests.games.positions import tap_the_stack as tap
from tests.games.positions import tippi_toppi as tippi

QUICK = ("easy", "medium", "yardstick")
SHORT = {"biberbande": {"rounds": 1}, "tap-the-stack": {"limit": 1}, "tippi-toppi": {"tasks": 20}}

compiled_only = pytest.mark.skipif(not kt.COMPILED, reason="scripts/test-install runs it compiled")


def choice(level, game, seat=0, seed=1):
    """Tests of `hard` must not depend on the clock, so its fixed work is cut down instead."""
    view = game.view(seat)
    if level != "hard":
        return str(kt.bot(level, seed=seed).choose(view))
    mind = SPECS[game.name].mind(view, Dice(bytes([seed] * 16)))
    mind.budget = 3000
    return str(best_move(mind, None))


@every_setup
@pytest.mark.parametrize("level", QUICK)
def test_a_table_of_bots_finishes(name, players, options, level):
    game, bot = kt.new_game(name, players, seed=1, **options), kt.bot(level, seed=1)
    for _ in range(3000):
        if not game.is_over:
            game.play(bot.choose(game.view(game.to_move[-1])), game.to_move[-1])
    assert game.is_over


@every_setup
def test_hard_finds_a_legal_move_in_odd_positions_and_little_time(name, players, options):
    SPECS[name].prepare()
    bot = kt.bot("hard", seed=1, think=0.002)
    for step, game in enumerate(walk(kt.new_game(name, players, seed=2, **options), 2, limit=120)):
        if step % 5 == 0 and not game.is_over:
            view = game.view(game.to_move[0])
            assert bot.choose(view) in view.legal_moves


@every_game
@pytest.mark.parametrize("level", ["random", *QUICK, pytest.param("hard", marks=compiled_only)])
def test_a_seeded_bot_repeats_whatever_the_hidden_cards_are(name, level):
    game = kt.new_game(name, 3, seed=3)
    bot = kt.bot(level, seed=4)
    twin = pickle.loads(pickle.dumps(bot))
    for step in range(6):
        seat = game.to_move[0]
        move = bot.choose(game.view(seat))
        assert twin.choose(kt.imagine(game.view(seat), seed=step).view(seat)) is move
        game.play(move)


def merit(name, level, rival, games):
    """Tasks done, or else by how many points the level beats its rival."""
    bots = [level] if SPECS[name].cooperative else [level, rival]
    result = kt.simulate(name, bots, games, players=2, seed=1, workers=1, **SHORT.get(name, {}))
    scores = [result.standings[bot].score.mean for bot in bots]
    return scores[0] if len(bots) == 1 else scores[1] - scores[0]


@every_game
@pytest.mark.parametrize(
    ("lower", "higher", "games"),
    [
        ("random", "easy", 40),
        ("easy", "medium", 100),
        pytest.param("medium", "hard", 0, marks=compiled_only),
    ],
)
def test_the_levels_are_in_order(name, lower, higher, games):
    cooperative = SPECS[name].cooperative
    games = 8 if cooperative else games or {"biberbande": 200}.get(name, 24)
    assert merit(name, higher, lower, games) > (
        merit(name, lower, None, games) if cooperative else 0
    )


@pytest.mark.parametrize("level", [*QUICK, "hard"])
def test_no_level_does_the_absurd(level):
    for seed in range(3):
        assert choice(level, play(biberbande.dealt(draws="9"), "draw"), seed=seed) == "discard"
        assert choice(level, tap.position(A="hand 3 3", stack="5"), seed=seed) == "play 3 h2"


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


@pytest.mark.parametrize(
    ("cards", "move"),
    [
        ("hand 2 4 4 9 in, t2 [1] 4", "play 4 h2 t2"),
        ("hand in out, t1 [1] in, t3 [1] in", "tapin t3"),
        ("hand 9 out, t1 [1]", "tapout h self"),
        ("hand 9, t1 [1], t2 [1]", "flip t2"),
        ("hand 9", "pickup"),
    ],
)
def test_the_tap_yardstick_is_the_one_described(cards, move):
    assert choice("yardstick", tap.position(A=cards, stack="5")) == move


@pytest.mark.parametrize("level", [*QUICK[1:], "hard"])
def test_a_bot_takes_the_play_that_meets_two_tasks(level):
    game = tippi.dealt(open_tasks="sum_green_7 total_15 all_even all_odd")
    assert choice(level, game) == "play green1 1"


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_bot_leaves_a_pile_alone_when_asked(level):
    game = tippi.dealt()
    pile = choice(level, game)[-1]
    game.play(f"say leave {pile}", 1)
    assert pile not in {choice(level, game, seed=seed)[-1] for seed in range(4)}
    for other in "1234":
        game.play(f"say leave {other}", 1)
    game.play(choice(level, game))


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_bot_does_not_strand_an_open_hand(level):
    game = tippi.dealt(tippi.A, "purple2 purple2 purple4 purple4", open_hands=True)
    assert not play(game, choice(level, game)).is_over


def test_signals_are_true_and_sparing():
    bot, plays, signals = kt.bot("medium", seed=1), 0, 0
    for seed in range(5):
        game = kt.new_game("tippi-toppi", 3, seed=seed)
        while not game.is_over:
            for seat in range(3):
                if signal := bot.signal(game.view(seat)):
                    trial = game.copy()
                    trial._state.turn = seat
                    after = [play(trial.copy(), str(move)) for move in trial.legal_moves()]
                    assert any(signal.task in each.view(seat).done for each in after)
                    game.play(signal, seat)
                    assert bot.signal(game.view(seat)) is None
                    signals += 1
            game.play(bot.choose(game.view(game.to_move[0])))
            plays += 1
    assert 0 < signals < plays


def imagined_hands_that_meet_a_task(game):
    mind = SPECS[game.name].mind(game.view(0), Dice(bytes(16)))
    mind.ready(wait=True)
    worlds = [mind.likely_world() for _ in range(100)]
    return sum(
        any(meets(task, card, world.row) for task in world.open_tasks for card in world.hands[1])
        for world in worlds
    )


def test_hard_reads_silence_only_from_those_who_speak():
    def after(*signals):
        game = tippi.dealt(open_tasks="total_15 all_odd all_above_4 three_purple")
        for signal in signals:
            game.play(signal, 1)
        return play(game, "play green7 1, play orange1 2")

    quiet, talkative = after(), after("say can total_15")
    assert (talkative.view(0).signals, talkative.view(0).cans) == ((), (0, 1))
    assert 20 < imagined_hands_that_meet_a_task(quiet) < 90
    assert imagined_hands_that_meet_a_task(talkative) == 0
    talkative.play("say can total_15", 1)
    assert imagined_hands_that_meet_a_task(talkative) == 100


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"level": "expert"}, "the levels are random, easy"),
        ({"level": "hard", "think": -1}, "think"),
    ],
)
def test_a_wrong_bot_says_what_is_accepted(arguments, message):
    with pytest.raises(ValueError, match=message):
        kt.bot(**arguments)


def test_a_bot_says_so_when_it_is_not_its_turn():
    with pytest.raises(ValueError, match="may not move now"):
        kt.bot("easy").choose(kt.new_game("biberbande", 2).view(1))
