"""What holds of every game under any options that go together."""

import json
import random

import pytest

import kartentisch as kt
from benchmarks.house_rules import ALONE, any_rules
from kartentisch.games.registry import SPECS
from kartentisch.testing.cases import Case
from kartentisch.testing.checks import census
from kartentisch.testing.secrecy import secrecy
from tests.games.helpers import every_game, walk
from tests.games.test_every_game import viewers


def combinations(count):
    for name, spec in SPECS.items():
        for seed in range(count):
            chance = random.Random(f"{name} {seed}")
            yield name, chance.choice(spec.players), any_rules(name, chance)


def any_table(count):
    return pytest.mark.parametrize(("name", "players", "options"), [*combinations(count)], ids=str)


@any_table(12)
def test_no_card_is_lost_the_game_ends_and_its_record_replays(name, players, options):
    game = kt.new_game(name, players, seed=1, **options)
    deck = census(game).total()
    for step, _ in enumerate(walk(game, seed=1, limit=10_000, care=0.9)):
        assert step % 7 or census(game).total() == deck
    assert game.is_over
    again = kt.replay(json.loads(json.dumps(game.record())))
    assert again.options == game.options
    for seat in viewers(game):
        assert (again.view(seat), again.events(seat)) == (game.view(seat), game.events(seat))


@any_table(4)
def test_nothing_hidden_shows(name, players, options):
    assert secrecy(Case(name, players, options, seed=1), steps=12, care=1)


@any_table(8)
def test_every_level_makes_legal_moves_and_imagines_what_fits(name, players, options):
    game = kt.new_game(name, players, seed=2, **options)
    bots = [kt.bot(level, seed=1, think=0.001) for level in ("easy", "medium", "hard")]
    for step, _ in enumerate(walk(game, seed=2, limit=150, care=0.9)):
        for seat in game.to_move[:1] if step % 5 == 0 else ():
            view = game.view(seat)
            assert all(bot.choose(view) in view.legal_moves for bot in bots)
            assert kt.imagine(view, seed=step).view(seat) == view
            assert all(0 <= number <= 1 for number in view.features())


@every_game
def test_no_option_changes_the_actions_or_the_number_of_features(name):
    def shape(**options):
        view = kt.new_game(name, 3, seed=1, **options).view(0)
        return [view.move(action) for action in range(len(view.mask()))], len(view.features())

    assert all(shape(**rule) == shape() for rule in ALONE.get(name, ()))


@every_game
def test_a_record_names_a_house_rule_only_where_it_is_on(name):
    house_rules = {option.name for option in SPECS[name].options if option.house_rule}
    assert not house_rules & kt.new_game(name, 2).record()["options"].keys()
    for rule in ALONE.get(name, ()):
        assert rule.items() <= kt.new_game(name, 2, **rule).record()["options"].items()
