"""`check_game`: one call that holds a game to what Kartentisch holds its own to."""

from contextlib import nullcontext
from typing import SupportsIndex

from kartentisch.core.checks import integer
from kartentisch.games.registry import added, spec_of
from kartentisch.tabletop.rules import Rules
from kartentisch.testing import checks, secrecy
from kartentisch.testing.cases import Case, GameFault, setups

__all__ = ["GameFault", "check_game"]

_CHECKS = (
    checks.purity,
    checks.conservation,
    checks.ending,
    checks.replay,
    checks.imagining,
    checks.words,
    secrecy.moves,
    secrecy.secrecy,
)


def check_game(game: Rules | str, *, games: SupportsIndex = 5, seed: SupportsIndex = 0) -> None:
    """Play so many `games` at each player count, and with each option changed.

    Raises `GameFault`, an `AssertionError` that says what to mend and how to see it again.
    """
    first = integer("seed", seed)
    seeds = range(first, first + integer("games", games, range(1, 1_000_001)))
    with added(game) if isinstance(game, Rules) else nullcontext():
        spec = spec_of(game.name if isinstance(game, Rules) else game)
        checks.keys(spec)
        for players, options in setups(spec):
            for each in seeds:
                case = Case(spec.name, players, options, each)
                for check in _CHECKS:
                    with case.blaming_the_game():
                        check(case)
        checks.lesson(spec)
