"""What a game offers its bots. Every part is optional."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from kartentisch.bots.coach import Coach, Reason
from kartentisch.bots.policy import Policy
from kartentisch.bots.rollouts import Rollouts
from kartentisch.core.features import FeatureWriter
from kartentisch.core.move import Move
from kartentisch.core.rng import Rng
from kartentisch.core.state import State
from kartentisch.core.view import View


def at_random(view: View, rng: Rng) -> Move:
    return rng.pick(view.legal_moves)


def _write_turn(state: State, seat: int, zeros: object) -> int:
    out = FeatureWriter(zeros)
    steps = tuple([f"seat+{step}" for step in range(state.players)])
    out.one_hot("to_move", steps, (state.turn - seat) % state.players)
    return out.written


class BotSpec(msgspec.Struct, frozen=True, kw_only=True):
    """A game's `bot/spec.py` has one, as `BOT`. `Any` stands for the game's own subclass."""

    easy: Callable[[Any, Rng], Move] = at_random
    """A young child's move, from a view: sensible, but forgetful and short-sighted."""
    medium: Callable[[Any, Rng], Move] = at_random
    """The heuristic's move. A table whose worker is late makes it at once, so it must be quick."""
    ladder: tuple[float, ...] = ()
    """The skill of rungs 1 to 7, where 0 is `easy`, 1 `medium` and 2 `hard`. At 0.25 a rung makes
    a quarter of its moves like `medium`, and the rest like `easy`. By default they rise evenly."""
    policies: Mapping[str, Callable[[], Policy]] = {}
    """By level: what makes that level's very moves from a state, and so spares making a view."""
    yardstick: Callable[[Any, Rng], Move] = at_random
    """The fixed player that strength is measured against. It never changes."""
    rollouts: Callable[[Any, Rng], Rollouts] | None = None
    """What `hard`, hints and reviews search with; by default `RandomRollouts`."""
    signals: Callable[[Any, Rng], list[Move]] = lambda view, rng: []
    """The true signals that are worth giving now."""
    excuse: Callable[[Any, Any], Reason | None] | None = None
    """`excuse.<key>`: why a level's move from a view goes against a signal. All are told it."""
    coach: Coach = Coach()
    write_features: Callable[[Any, int, Any], int] = _write_turn
    """Writes what a seat knows of a state into an array of zeros, and returns how far it got."""
    most_features: int = 1024
    prefetch: Callable[[list[Any]], int] = len
    """For large batches: reads what a move needs of these states into the cache, a level of lists
    at a time. It returns any sum of that, so that the compiler leaves no read out."""
    win_rates: Mapping[str, Mapping[int, Mapping[int, int]]] = {}
    """Per cent of cooperative games that a team of bots wins, by level, players and difficulty."""
