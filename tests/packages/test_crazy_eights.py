"""The example, beside OpenSpiel's game and in every library of ours."""

import pickle
import random

import pyspiel
import pytest
from crazy_eights import RULES
from pettingzoo.test import api_test

import kartentisch as kt
from kartentisch.adapters.pettingzoo import env
from kartentisch.games.registry import added
from kartentisch.tabletop import RANKS, SUITS
from tests.packages.installs import EXAMPLE

CARDS = [rank + suit[0] for rank in RANKS for suit in SUITS]
MOVES = [*(f"play {card}" for card in CARDS), "draw", "pass", *(f"name {suit}" for suit in SUITS)]
"""By OpenSpiel's actions."""


@pytest.fixture(autouse=True)
def installed():
    with added(RULES):
        yield


def dealt_alike(game):
    theirs = pyspiel.load_game("crazy_eights", {"players": game.players}).new_initial_state()
    theirs.apply_action(theirs.legal_actions()[-1])  # the last seat deals, so the first begins
    hands = [game.view(seat).cards("hand") for seat in range(game.players)]
    for card in (
        *(card for lap in zip(*hands, strict=True) for card in lap),
        *game.view(0).cards("pile"),
    ):
        theirs.apply_action(CARDS.index(card))
    return theirs


def test_it_agrees_with_openspiel_on_1000_deals():
    endings = set()
    for seed in range(1000):
        game, chance = (
            kt.new_game(RULES.name, 2 + seed % 4, seed=seed, count="openspiel"),
            random.Random(seed),
        )
        theirs = dealt_alike(game)
        while not game.is_over:
            (seat,), moves = game.to_move, list(map(str, game.legal_moves()))
            assert theirs.current_player() == seat
            assert sorted(map(MOVES.index, moves)) == theirs.legal_actions()
            # Those who always draw and pass reach the ending that few games do.
            move = moves[-1] if seed % 10 == 0 else chance.choice(moves)
            game.play(move)
            theirs.apply_action(MOVES.index(move))
            if move == "draw":
                theirs.apply_action(CARDS.index(game.unchecked.state.cards("hand", seat)[-1]))
        assert theirs.is_terminal()
        assert [-score for score in game.scores] == theirs.returns()
        endings.add(game.events(None)[-1].reason)
    assert endings == {"out", "blocked"}


def test_by_default_a_number_counts_its_face_value():
    top = [
        "2h",
        "3h",
        "4h",
        "5h",
        "6h",
        "7h",
        "9h",
        "2c",
        "8c",
        "10c",
        "kc",
        "ac",
        "7s",
        "9d",
        "kh",
    ]
    order = [*top, *(card for card in CARDS if card not in top)]
    game = kt.new_game(RULES.name, 2, shuffles=[order])
    for card in top[:7]:
        game.play(f"play {card}")
        game.unchecked.state.turn = 0
    assert (game.scores, game.winners) == ((0, 2 + 50 + 10 + 10 + 10 + 7 + 9), (0,))


def test_its_rules_and_view_are_under_250_lines():
    files = [EXAMPLE / "crazy_eights" / name for name in ("__init__.py", "rules.py")]
    assert sum(len(file.read_text(encoding="utf-8").splitlines()) for file in files) < 250


def test_views_and_games_travel():
    game = kt.new_game(RULES.name, 3, seed=1)
    game.play("draw")
    view = game.view(0)
    assert pickle.loads(pickle.dumps(game)).view(0) == kt.view_from_json(view.to_json()) == view
    assert (view.count("hand"), view.count("hand", 1), view.cards("hand", 1)) == (6, 5, ())


def test_it_is_an_environment_with_named_features():
    table = env(RULES.name, 3)
    api_test(table, num_cycles=50)
    table.reset(seed=1)
    seen = dict(zip(table.feature_names, table.observe("player_0")["observation"], strict=True))
    held = {name.partition("=")[2] for name, it in seen.items() if it and "hand=" in name}
    assert held == set(table.game.view(0).cards("hand"))


def test_its_own_bot_is_medium_and_a_review_needs_no_code():
    result = kt.simulate(RULES.name, "medium,easy", 60, seed=1, workers=1)
    assert result.standings["medium"].win_rate.low > 0.5
    game, bot = kt.new_game(RULES.name, 2, seed=1), kt.bot("medium")
    while not game.is_over:
        game.play(bot.choose(game.view(game.to_move[0])))
    assert kt.review(game.record(), think=0.01).decisions
