"""The bots that come with Kartentisch."""

import math
from numbers import Real
from typing import Any, Literal, Protocol, SupportsIndex, get_args

from kartentisch.bots.search import best_move
from kartentisch.core.checks import integer
from kartentisch.core.dice import Dice, key_from
from kartentisch.core.errors import quote
from kartentisch.core.move import Move
from kartentisch.core.view import View
from kartentisch.games.registry import spec_of

Level = Literal["random", "easy", "medium", "hard", "yardstick"]
LEVELS: tuple[str, ...] = get_args(Level)


class Bot(Protocol):
    """Anything that can play. It may also have `signal(view)`, like the built-in bots."""

    def choose(self, view: Any, /) -> Move | str:
        """One of `view.legal_moves`, or its notation. A bot may take one game's view alone."""


class LevelBot:
    """A built-in bot, for any game. It remembers nothing: each view is all that it knows."""

    def __init__(self, level: str, key: bytes, think: float | None) -> None:
        self.level = level
        self.think = think
        self._key = key
        self._decisions = 0

    def choose(self, view: View) -> Move:
        """One of `view.legal_moves`."""
        moves = view.legal_moves
        if not moves:
            raise ValueError("there is nothing to choose: this view's seat may not move now")
        self._decisions += 1
        dice = Dice(self._key, self._decisions)
        if self.level == "random" or len(moves) == 1:
            return dice.pick(moves)
        mind = spec_of(view.game).mind(view, dice)
        if self.level == "hard":
            return best_move(mind, self.think)
        if self.level == "medium":
            return mind.medium()
        return mind.easy() if self.level == "easy" else mind.yardstick()

    def signal(self, view: View) -> Move | None:
        """One of `view.legal_signals` that is true and worth saying now, if there is one."""
        if not view.legal_signals or self.level in ("random", "yardstick"):
            return None
        return spec_of(view.game).mind(view, Dice(self._key)).signal()

    def __repr__(self) -> str:
        return f"<Bot {self.level}>"


def bot(level: str, *, seed: SupportsIndex | None = None, think: float | None = None) -> LevelBot:
    """A bot of level "random", "easy", "medium", "hard" or "yardstick", for any game.

    `think` is seconds per decision. Without it the bot does a fixed amount of work, so that a
    `seed` repeats exactly.
    """
    if level not in LEVELS:
        raise ValueError(f"there is no level {quote(level)}; the levels are {', '.join(LEVELS)}")
    if think is not None and not (isinstance(think, Real) and 0 <= float(think) < math.inf):
        raise ValueError(f"think must be a number of seconds, 0 or more, not {quote(think)}")
    key = key_from(None if seed is None else integer("seed", seed))
    return LevelBot(level, key, None if think is None else float(think))
