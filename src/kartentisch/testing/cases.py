"""The games that the kit plays, and how it reports what it finds in one."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NoReturn

from kartentisch.core.game import Game
from kartentisch.core.spec import Options, Spec
from kartentisch.games.bots import bot
from kartentisch.games.loading import new_game
from kartentisch.tabletop.spec import PlainSpec

_LAST_MOVES = 6


class GameFault(AssertionError):
    """`check` names what has failed, and `record` is the game up to there, if there is one."""

    def __init__(self, message: str, check: str = "", record: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.check = check
        self.record = record


def setups(spec: Spec) -> Iterator[tuple[int, Options]]:
    """Every player count, each option changed, and each named set of options."""
    some = min(max(3, spec.players[0]), spec.players[-1])
    for players in spec.players:
        yield players, {}
    for option in spec.options:
        others: list[Any] = [it for it in option.choices if it != option.default]
        if option.span and isinstance(spec, PlainSpec):
            others = [it for it in option.offered or option.span if it != option.default]
        elif option.house_rule and option.offered:
            others = [it for it in option.offered if it != option.default][:1]
        for value in [not option.default] if isinstance(option.default, bool) else others:
            yield some, {option.name: value}
    if spec.with_children:
        yield max(2, spec.players[0]), spec.with_children
    yield from ((some, options) for options in spec.rule_sets.values() if len(options) > 1)


def walk(
    game: Game, seed: int, limit: int = 400, care: float = 0.5, level: str = "yardstick"
) -> Iterator[Game]:
    """Play on, now at random and now like a bot, with some signals. Yields before every step."""
    chance, sensible = random.Random(seed), bot(level, seed=seed)
    for _ in range(limit):
        yield game
        if game.is_over:
            return
        speaker, seat = chance.randrange(game.players), chance.choice(game.to_move)
        if game.legal_signals(speaker) and chance.random() < 0.3:
            game.play(chance.choice(game.legal_signals(speaker)), speaker)
        elif chance.random() < care:
            game.play(sensible.choose(game.view(seat)), seat)
        else:
            game.play(chance.choice(game.legal_moves(seat)), seat)


@dataclass
class Case:
    name: str
    players: int
    options: Options
    seed: int
    latest: Game | None = None

    @property
    def viewers(self) -> list[int | None]:
        return [*range(self.players), None]

    def deal(self, **how: Any) -> Game:
        keywords: dict[str, Any] = {"seed": self.seed, **self.options, **how}
        return new_game(self.name, self.players, **keywords)

    def walk(self, limit: int = 400, care: float = 0.5, level: str = "yardstick") -> Iterator[Game]:
        self.latest = self.deal()
        return walk(self.latest, self.seed, limit, care, level)

    def fail(self, check: str, finding: str, advice: str) -> NoReturn:
        record = self.latest.record() if self.latest else None
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        where = f"new_game({self.name!r}, {self.players}, seed={self.seed}{options})"
        if moves := [move for _, move in record["moves"]] if record else []:
            where += f", after {len(moves)} moves, the last being {', '.join(moves[-_LAST_MOVES:])}"
        raise GameFault(f"{check}: {finding}.\nTo mend it: {advice}.\nIn {where}.", check, record)

    @contextmanager
    def blaming_the_game(self) -> Iterator[None]:
        try:
            yield
        except GameFault:
            raise
        except Exception as error:
            self.fail("crash", f"{type(error).__name__}: {error}", "see the traceback above")
