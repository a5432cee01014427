"""Shared by the tests of every game."""

import pytest

import kartentisch as kt
from kartentisch.games.registry import SPECS
from kartentisch.testing.cases import setups, walk


def play(game, moves):
    """Make the moves, written "draw, keep 2", for whoever is to move."""
    for move in moves.split(","):
        game.play(move)
    return game


def legal(game, seat=None):
    return {str(move) for move in game.legal_moves(seat)}


def refused(game, move, seat=None):
    """The key of the move's refusal, which must leave the game as it was."""
    before = game.record(), [game.view(each) for each in range(game.players)]
    with pytest.raises(kt.IllegalMove) as caught:
        game.play(move, seat)
    assert (game.record(), [game.view(each) for each in range(game.players)]) == before
    return caught.value.key


def events(game, kind, seat=None):
    return [event for event in game.events(seat) if event.kind == kind]


SETUPS = [(name, *setup) for name, spec in SPECS.items() for setup in setups(spec)]
every_setup = pytest.mark.parametrize(("name", "players", "options"), SETUPS, ids=str)
every_game = pytest.mark.parametrize("name", kt.GAMES)


def walked(game, seed, limit=400, care=0.5):
    for _ in walk(game, seed, limit, care):
        pass
    return game
