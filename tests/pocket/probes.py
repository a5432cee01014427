"""Runs here and in the browser, so it imports only what the site has."""

from kartentisch.core import state
from kartentisch.core.rng import Rng, key_from
from kartentisch.games.registry import levels_of


def engines_file():
    return state.__file__


def beginning_of_a_search(view):
    """The winning chances of each move in a few worlds, and the work that those took."""
    rollouts = levels_of(view.game).rollouts(view, Rng(key_from(1)))
    moves = rollouts.shortlist()
    chances = [chance for _ in range(3) for chance in rollouts.try_out(moves)]
    return list(map(str, moves)), int(rollouts.work), chances
