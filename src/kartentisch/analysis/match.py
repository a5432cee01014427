"""A tournament's plan, and playing one game of it."""

import random
from collections import Counter
from dataclasses import dataclass, field
from hashlib import blake2b
from time import thread_time
from typing import Any

from kartentisch.analysis.entrants import BotFailed, Entrant, own_traceback
from kartentisch.analysis.results import Row
from kartentisch.bots.levels import Bot
from kartentisch.core.game import Game
from kartentisch.core.spec import Options, Spec
from kartentisch.games.bots import said_by
from kartentisch.games.loading import new_game
from kartentisch.games.registry import spec_of


@dataclass(frozen=True)
class Plan:
    """Everything that a game of the tournament depends on, apart from its number."""

    spec: Spec
    options: Options
    lineups: tuple[tuple[Entrant, ...], ...]
    """The seatings in which each deal is played: rotations, or a cooperative game's teams."""
    seed: int
    think: float | None
    move_limit: int

    def seed_for(self, *purpose: object, size: int) -> int:
        """Hashed, so that the seed given to a bot says nothing about the deal."""
        text = repr((hex(self.seed), *purpose))
        return int.from_bytes(blake2b(text.encode(), digest_size=size).digest())


@dataclass
class Timing:
    """CPU time by bot. Forced moves would flatter the mean, so they are left out."""

    decisions: Counter[str] = field(default_factory=Counter)
    seconds: dict[str, float] = field(default_factory=dict)
    longest: dict[str, float] = field(default_factory=dict)

    def note(self, name: str, seconds: float, longest: float, decisions: int = 1) -> None:
        self.decisions[name] += decisions
        self.seconds[name] = self.seconds.get(name, 0.0) + seconds
        self.longest[name] = max(self.longest.get(name, 0.0), longest)

    def add(self, other: "Timing") -> None:
        for name, decisions in other.decisions.items():
            self.note(name, other.seconds[name], other.longest[name], decisions)


def give_signal(game: Game, seat: int, bot: Bot) -> None:
    """Let a bot say something, if it has a `signal` method and may."""
    if hasattr(bot, "signal") and game.legal_signals(seat):
        for said in said_by(bot, game.view(seat)):
            _play(game, seat, said, as_signal=True)


def make_move(game: Game, seat: int, bot: Bot) -> float | None:
    """Let a bot move. Returns the CPU seconds it took, or `None` if it had no choice."""
    view = game.view(seat)
    forced = len(view.legal_moves) == 1
    started = thread_time()
    move = bot.choose(view)
    seconds = thread_time() - started
    _play(game, seat, move, as_signal=False)
    return None if forced else seconds


def _play(game: Game, seat: int, answer: Any, as_signal: bool) -> None:
    move = spec_of(game.name).notation.parse(answer) if isinstance(answer, str) else answer
    if getattr(move, "is_signal", as_signal) != as_signal:
        method, kind = ("signal", "legal_signals") if as_signal else ("choose", "legal_moves")
        raise ValueError(f"{method} must return one of view.{kind}, not '{move}'")
    game.play(move, seat)


def play(plan: Plan, number: int, timing: Timing) -> tuple[Row, Game]:
    """Play game `number` of the plan. Raises `BotFailed`."""
    deal, seating = divmod(number, len(plan.lineups))
    lineup = plan.lineups[seating]
    deal_seed = plan.seed_for("deal", deal, size=6)
    options: dict[str, Any] = plan.options
    game = new_game(plan.spec.name, len(lineup), seed=deal_seed, **options)
    # Teams share their luck as far as they can. Rotations must not, or like bots would repeat.
    luck = deal if plan.spec.cooperative else number
    seeds = [plan.seed_for("bot", luck, seat, size=4) for seat in range(len(lineup))]
    quickest = random.Random(plan.seed_for("pace", luck, size=6))
    bots: list[Bot] = []
    seat = moves = 0
    try:
        for seat, entrant in enumerate(lineup):
            bots.append(entrant.make(seeds[seat], plan.think))
        while not game.is_over and moves < plan.move_limit:
            for seat, bot in enumerate(bots):
                give_signal(game, seat, bot)
            seat = quickest.choice(game.to_move)
            if (seconds := make_move(game, seat, bots[seat])) is not None:
                timing.note(lineup[seat].name, seconds, seconds)
            moves += 1
    except (Exception, SystemExit) as error:
        message = f"{lineup[seat].name} failed in seat {seat} of game {number}: {error!r}"
        where = (game.record(), seat, seeds[seat], number)
        raise BotFailed(message, own_traceback(error), *where) from error
    names = tuple(entrant.name for entrant in lineup)
    ending = game.scores, game.winners, moves, game.is_over
    return Row(number, deal, deal_seed, names, *ending), game
