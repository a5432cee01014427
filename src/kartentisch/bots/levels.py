"""The levels that come with Kartentisch, for any game."""

from typing import Any, Literal, Protocol, get_args

from kartentisch.bots.rollouts import RandomRollouts, Rollouts
from kartentisch.bots.search import best_move
from kartentisch.bots.spec import BotSpec, at_random
from kartentisch.core.errors import quote
from kartentisch.core.game import Game
from kartentisch.core.move import Move
from kartentisch.core.narration import Phrase
from kartentisch.core.rng import Rng
from kartentisch.core.spec import Spec
from kartentisch.core.view import View

RUNGS: tuple[str, ...] = tuple(f"rung{number}" for number in range(1, 9))
LEVELS: tuple[str, ...] = ("random", "easy", "medium", "hard", "yardstick", *RUNGS)
LEVELS_IN_WORDS = f"random, easy, medium, hard, yardstick, {RUNGS[0]} to {RUNGS[-1]}"
DEAF = ("random", "yardstick")
"""They neither give signals nor heed them."""

NamedLevel = Literal["easy", "medium", "hard"]
NAMED_LEVELS: tuple[NamedLevel, ...] = get_args(NamedLevel)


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
        has_medium = bot.medium is not at_random
        self._by_skill = ("easy", "medium", "hard") if has_medium else ("easy", "hard")
        top, steps = len(self._by_skill) - 1, len(RUNGS) - 1
        skills = bot.ladder or [top * step / steps for step in range(steps)]
        self._skills = dict(zip(RUNGS, [*skills, top], strict=True))

    def rung_of(self, level: str) -> int:
        """From 1 to 8: a rung's number, or the one that plays like `easy`, `medium` or `hard`."""
        if level in RUNGS:
            return RUNGS.index(level) + 1
        if level not in NAMED_LEVELS:
            raise ValueError(f"the level {quote(level)} is not on the ladder")
        skill = self._by_skill.index(level) if level in self._by_skill else 0
        return RUNGS.index(min(RUNGS, key=lambda rung: abs(self._skills[rung] - skill))) + 1

    def nearest_to(self, rung: int) -> NamedLevel:
        """What to call a rung where only three levels are known. A tie goes to the easier."""
        return min(NAMED_LEVELS, key=lambda level: abs(self.rung_of(level) - rung))

    def choose(self, level: str, view: View, rng: Rng, think: float | None) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        if level in self._skills:
            level = self._level_for_now(self._skills[level], rng)
        if level == "hard":
            return best_move(self.rollouts(view, rng), think)
        return self._quick[level](view, rng)

    def signals(self, level: str, view: View, rng: Rng) -> list[Move]:
        is_silent = not view.legal_signals or level in DEAF
        return [] if is_silent else self.bot.signals(view, rng)

    def excuse(self, game: Game, seat: int, move: Move) -> Phrase | None:
        """What one of these bots says if the move that it is about to make ignores a request."""
        found = self.bot.excuse(game.view(seat), move) if self.bot.excuse else None
        return found and Phrase(f"excuse.{found[0]}", {**found[1], "seat": seat})

    def rollouts(self, view: View, rng: Rng) -> Rollouts:
        own = self.bot.rollouts
        return own(view, rng) if own else RandomRollouts(self._spec, view, rng)

    def _level_for_now(self, skill: float, rng: Rng) -> str:
        """A rung between two levels plays like the better one, except when its attention lapses."""
        lesser, attention = divmod(skill, 1)
        return self._by_skill[int(lesser) + (attention > 0 and rng.chance() < attention)]
