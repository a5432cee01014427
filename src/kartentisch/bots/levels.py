"""The levels that come with Kartentisch, for any game."""

from typing import Any, Literal, Protocol, get_args

from kartentisch.bots.rollouts import RandomRollouts, Rollouts
from kartentisch.bots.search import best_move
from kartentisch.bots.spec import BotSpec, at_random
from kartentisch.core.move import Move
from kartentisch.core.rng import Rng
from kartentisch.core.spec import Spec
from kartentisch.core.view import View

Level = Literal["random", "easy", "medium", "hard", "yardstick"]
LEVELS: tuple[str, ...] = get_args(Level)


class Bot(Protocol):
    """Anything that can play. It may also have `signal(view)`, like the built-in bots."""

    def choose(self, view: Any, /) -> Move | str:
        """One of `view.legal_moves`, or its notation. A bot may take one game's view alone."""


class Levels:
    """One game's levels."""

    def __init__(self, spec: Spec, bot: BotSpec) -> None:
        self.bot = bot
        self._spec = spec
        self._quick = {
            "random": at_random,
            "easy": bot.easy,
            "medium": bot.medium,
            "yardstick": bot.yardstick,
        }

    def choose(self, level: str, view: View, rng: Rng, think: float | None) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        if level == "hard":
            return best_move(self.rollouts(view, rng), think)
        return self._quick[level](view, rng)

    def signal(self, level: str, view: View, rng: Rng) -> Move | None:
        is_silent = not view.legal_signals or level in ("random", "yardstick")
        return None if is_silent else self.bot.signal(view, rng)

    def rollouts(self, view: View, rng: Rng) -> Rollouts:
        own = self.bot.rollouts
        return own(view, rng) if own else RandomRollouts(self._spec, view, rng)
