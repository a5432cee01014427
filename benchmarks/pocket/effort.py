"""Runs natively and in the browser, so it imports only what the site has."""

from kartentisch.bots.search import best_move
from kartentisch.core.rng import Rng, key_from
from kartentisch.core.view import View
from kartentisch.games.registry import levels_of


def work_in(seconds: float, view: View, seed: int) -> int:
    """How far the top rung's search gets in that time."""
    rollouts = levels_of(view.game).rollouts(view, Rng(key_from(seed)))
    best_move(rollouts, seconds)
    return int(rollouts.work)
