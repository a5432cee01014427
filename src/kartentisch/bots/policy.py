"""Policies: quick ways to play, for the imagined players of a search."""

from mypy_extensions import i64

from kartentisch.core.move import Move
from kartentisch.core.rng import Rng
from kartentisch.core.state import State


class Policy:
    """It gets a whole state for speed, but reads only what its seat knows. This one is random."""

    def choose(self, state: State, seat: i64, rng: Rng) -> Move:
        return rng.pick(state.moves(seat))


def play_on(state: State, policies: list[Policy], rng: Rng, limit: i64) -> i64:
    """Let each seat follow its policy, for `limit` moves at most. Returns how many were made."""
    made: i64 = 0
    while not state.over and made < limit:
        seat = state.next_mover(rng)
        state.play(seat, policies[seat].choose(state, seat, rng))
        made += 1
    return made


def best_first(moves: list[Move], scores: list[float]) -> list[Move]:
    return [moves[at] for at in sorted(range(len(moves)), key=lambda at: -scores[at])]
