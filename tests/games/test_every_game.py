"""One harness for all games: whatever is in the registry goes through these checks."""

import copy
import json
import pickle
import random
from collections import Counter

import pytest

import kartentisch as kt
from kartentisch.core.rng import key_from
from kartentisch.games.loading import new_game_from
from kartentisch.games.registry import SPECS
from kartentisch.testing import checks
from kartentisch.testing.cases import Case
from kartentisch.testing.checks import census
from tests.games.helpers import every_game, every_setup, walk, walked


def viewers(game):
    return [*range(game.players), None]


def sample(name, players, options, every, seed=1):
    """Copies of a game at some of its positions, the last included."""
    game = kt.new_game(name, players, seed=seed, **options)
    return [game.copy() for step, _ in enumerate(walk(game, seed)) if step % every == 0] + [game]


@every_setup
@pytest.mark.parametrize("check", [checks.conservation, checks.replay])
def test_it_passes_the_kits_check(name, players, options, check):
    check(Case(name, players, options, seed=players))


@every_game
def test_the_learner_wins_the_lesson(name):
    assert SPECS[name].lesson
    checks.lesson(SPECS[name])


@every_setup
def test_exactly_the_legal_moves_are_accepted(name, players, options):
    notation, chance = SPECS[name].notation, random.Random(1)
    for game in sample(name, players, options, every=40):
        seat = chance.choice(game.to_move or (0,))
        allowed = game.legal_moves(seat) + game.legal_signals(seat)
        before = game.view(seat)
        for move in chance.sample(notation.moves, min(60, len(notation.moves))):
            if move not in allowed:
                with pytest.raises(kt.IllegalMove):
                    game.play(move, seat)
        assert game.view(seat) == before
        for move in allowed:
            assert notation.parse(f" {str(move).upper()} ".replace(" ", "  ")) is move
            game.copy().play(move, seat)


@every_setup
def test_an_imagined_game_gives_the_same_view_back_and_can_be_played(name, players, options):
    deck = Counter(kt.new_game(name, players).record()["shuffles"][0])
    for number, game in enumerate(sample(name, players, options, every=23)):
        for seat in viewers(game):
            view = game.view(seat)
            imagined = kt.imagine(view, seed=number)
            assert imagined.view(seat) == view
            assert imagined.view(None) == game.view(None)
            assert census(imagined).total() == census(game).total()
            assert census(imagined) <= deck
        assert len(walked(imagined, number, limit=10).play_out(seed=1, limit=50)) == players


@every_game
def test_imagined_games_differ_in_their_hidden_cards_and_repeat_by_seed(name):
    view = kt.new_game(name, 3, seed=1).view(0)
    screens = [kt.imagine(view, seed=seed).unchecked.open_screen() for seed in (1, 1, 2)]
    assert screens[0] == screens[1] != screens[2]


@every_setup
def test_views_are_plain_values(name, players, options):
    for game in sample(name, players, options, every=90):
        for seat in (0, None):
            view, data = game.view(seat), game.view(seat).to_json()
            assert json.loads(json.dumps(data)) == data
            assert kt.view_from_json(data) == pickle.loads(pickle.dumps(view)) == view
            assert hash(copy.deepcopy(view)) == hash(view)
            assert name in str(view)
        assert all(0 <= number <= 1 for number in game.view(0).features())


@pytest.mark.parametrize(
    ("name", "option"), [("biberbande", "open_ends"), ("tippi-toppi", "simple_tasks")]
)
def test_a_view_from_before_an_option_was_added_plays_with_its_default(name, option):
    view = kt.new_game(name, 2, seed=1).view(0)
    data = view.to_json()
    del data["options"][option]
    old = kt.view_from_json(data)
    assert (old.screen(), old.features()) == (view.screen(), view.features())
    games = [walked(kt.imagine(each, seed=1), seed=1) for each in (old, view)]
    assert pickle.loads(pickle.dumps(games[0])).events(0) == games[1].events(0)


@every_game
@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_duplicate_is_independent_and_has_the_same_future(name, duplicate):
    start = walked(kt.new_game(name, 2), seed=5, limit=6)
    for game in (start, kt.imagine(start.view(0)), kt.replay(start.record())):
        twin, before = duplicate(game), game.view(0)
        walked(twin, seed=6)
        assert game.view(0) == before
        assert walked(game, seed=6).events(1) == twin.events(1)


@every_game
def test_a_deal_depends_on_the_seed_and_the_round_alone(name):
    games = [
        walked(kt.new_game(name, 2, seed=7), seed, 900, care) for seed, care in ((1, 1), (2, 0.9))
    ]
    size = len(games[0].record()["shuffles"][0])
    one, other = ([s for s in game.record()["shuffles"] if len(s) == size] for game in games)
    assert one[:2] == other[:2]
    assert one[0] != kt.new_game(name, 2, seed=8).record()["shuffles"][0]


@every_game
def test_a_restart_leaves_nothing_of_the_game_before(name):
    fresh = kt.new_game(name, 3, seed=2)
    for game in sample(name, 3, {}, every=1):
        game.unchecked.restart(key_from(2))
        assert (game.view(0), game.events(0)) == (fresh.view(0), fresh.events(0))
        assert census(game) == census(fresh)


@every_game
def test_the_winners_follow_from_the_scores_as_the_book_works_them_out(name):
    spec = SPECS[name]
    for seed in range(4):
        game = walked(kt.new_game(name, 2, seed=seed, **spec.with_children), seed, 2000, seed % 2)
        goal = game.options.get(spec.difficulty)
        assert game.is_over and game.winners == spec.scoring.winners(list(game.scores), goal)


@every_game
def test_events_can_be_read_in_pieces(name):
    game, pieces = kt.new_game(name, 2, seed=1), []
    for _ in walk(game, seed=1, limit=60):
        pieces += game.events(0, since=len(pieces))
    assert pieces + game.events(0, len(pieces)) == game.events(0)
    assert json.loads(json.dumps(data := [event.to_json() for event in pieces])) == data


@every_game
def test_a_source_can_supply_every_shuffle(name):
    def source(cards, number, deal):
        supplied.append(random.Random(number).sample(cards, len(cards)))
        return supplied[number]

    supplied = []
    game = walked(new_game_from(source, name, 2, {}), seed=1)
    assert game.record()["shuffles"] == supplied
    assert kt.replay(game.record()).view(0) == game.view(0)
