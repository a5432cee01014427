"""`bot`: a built-in bot that plays whichever game it is shown."""

import math
from numbers import Real
from typing import Any, SupportsIndex

from kartentisch.bots.levels import LEVELS, LEVELS_IN_WORDS, Bot
from kartentisch.core.checks import integer
from kartentisch.core.errors import quote
from kartentisch.core.move import Move
from kartentisch.core.rng import Rng, key_from
from kartentisch.core.view import View
from kartentisch.games.registry import levels_of


class LevelBot:
    """A built-in bot, for any game. It remembers nothing: each view is all that it knows."""

    def __init__(self, level: str, key: bytes, think: float | None) -> None:
        self.level = level
        self.think = think
        self._key = key
        self._decisions = 0

    def choose(self, view: View) -> Move:
        """One of `view.legal_moves`."""
        if not view.legal_moves:
            raise ValueError("there is nothing to choose: this view's seat may not move now")
        self._decisions += 1
        rng = Rng(self._key, self._decisions)
        return levels_of(view.game).choose(self.level, view, rng, self.think)

    def signal(self, view: View) -> Move | None:
        """One of `view.legal_signals` that is true and worth saying now, if there is one."""
        return next(iter(self.signals(view)), None)

    def signals(self, view: View) -> list[Move]:
        """All that is worth saying now, such as a task that it can do and a pile to leave."""
        return levels_of(view.game).signals(self.level, view, Rng(self._key))

    def __repr__(self) -> str:
        return f"<Bot {self.level}>"


def said_by(speaker: Bot, view: View) -> list[Any]:
    """What any bot answers when it is asked to speak. Its `signal` method is optional."""
    if isinstance(speaker, LevelBot):
        return speaker.signals(view)
    said = speaker.signal(view) if hasattr(speaker, "signal") else None
    return [] if said is None else [said]


def bot(level: str, *, seed: SupportsIndex | None = None, think: float | None = None) -> LevelBot:
    """A bot of level "random", "easy", "medium", "hard" or "yardstick", for any game.

    "rung1" to "rung8" are a ladder in smaller steps, from "easy" to "hard".
    `think` is seconds per decision. Without it the bot does a fixed amount of work, so that a
    `seed` repeats exactly.
    """
    if level not in LEVELS:
        raise ValueError(f"there is no level {quote(level)}; the levels are {LEVELS_IN_WORDS}")
    if think is not None and not (isinstance(think, Real) and 0 <= float(think) < math.inf):
        raise ValueError(f"think must be a number of seconds, 0 or more, not {quote(think)}")
    key = key_from(None if seed is None else integer("seed", seed))
    return LevelBot(level, key, None if think is None else float(think))
