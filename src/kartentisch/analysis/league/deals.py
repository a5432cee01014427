"""Playing a league's deals. A bot that fails loses that game, and the league goes on."""

import random
import threading
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, NamedTuple

import msgspec

from kartentisch.analysis.entrants import BotFailed
from kartentisch.analysis.league.box import Box
from kartentisch.core.errors import IllegalMove, quote
from kartentisch.core.game import MOVE_LIMIT, Game
from kartentisch.core.spec import Options
from kartentisch.games.bots import bot
from kartentisch.games.loading import new_game
from kartentisch.games.registry import spec_of

Pair = tuple[str, str]


@dataclass(frozen=True, kw_only=True)
class Fixture:
    """All that a deal's games depend on, apart from its number."""

    game: str
    players: int
    options: Options
    levels: dict[str, str]
    boxed: dict[str, str | bytes]
    """By name, like `levels`: what a `Box` is made from."""
    pairs: list[Pair]
    """Those without an anchor come first, and `compared` is how many they are."""
    compared: int
    seed: int
    think: float | None
    patience: float
    run: int
    """Tells this run's processes from those of others on the same workers."""

    def seed_for(self, *purpose: object) -> int:
        text = repr((hex(self.seed), *purpose))
        return int.from_bytes(blake2b(text.encode(), digest_size=4).digest())


class Fault(msgspec.Struct, frozen=True):
    bot: str
    cause: str
    traceback: str


class Outcome(msgspec.Struct, frozen=True):
    """Of one deal."""

    deal: int
    shares: list[float]
    """For each pair, what its first bot has won of their games, from 0 to 1."""
    gap: float
    """In points, the most that the deal has set two bots apart."""
    faults: list[Fault]


class Played(NamedTuple):
    outcome: Outcome
    records: list[dict[str, Any]]
    """Of the pair with that gap."""
    forfeits: list[dict[str, Any]]
    """One record for each fault."""


class _Result(NamedTuple):
    game: Game
    lineup: tuple[str, ...]
    fault: Fault | None

    def record(self) -> dict[str, Any]:
        return self.game.record() | {"names": list(self.lineup), "bots": [True] * len(self.lineup)}


_BOXES: dict[tuple[int, int], dict[str, Box]] = {}


def boxes_of(fixture: Fixture) -> dict[str, Box]:
    """Each thread keeps its own from deal to deal, since a bot may take long to load."""
    key = fixture.run, threading.get_ident()
    if key not in _BOXES:
        _BOXES[key] = {name: Box(it, fixture.patience) for name, it in fixture.boxed.items()}
    return _BOXES[key]


def close_boxes(run: int) -> None:
    for key in [key for key in list(_BOXES) if key[0] == run]:
        for box in _BOXES.pop(key).values():
            box.close()


def play_deals(fixture: Fixture, deals: range) -> list[Played]:
    return [_play_deal(fixture, deal) for deal in deals]


def _play_deal(fixture: Fixture, deal: int) -> Played:
    """Rivals take every second seat, and then change places. In a team game each is a team."""
    is_team = spec_of(fixture.game).cooperative
    results: dict[tuple[str, ...], _Result] = {}
    shares, gaps, both = [], [], []
    for pair in fixture.pairs:
        seats = range(fixture.players)
        lineups = [
            tuple(pair[turn if is_team else (at + turn) % 2] for at in seats) for turn in (0, 1)
        ]
        for lineup in lineups:
            results[lineup] = results.get(lineup) or _play(fixture, deal, lineup)
        both.append([results[lineup] for lineup in lineups])
        share, gap = (_as_teams if is_team else _as_rivals)(pair[0], *both[-1])
        shares.append(share)
        gaps.append(0.0 if any(it.fault for it in both[-1]) else abs(gap))
    widest = max(range(fixture.compared), key=gaps.__getitem__)
    failed = [it for it in results.values() if it.fault]
    outcome = Outcome(deal, shares, gaps[widest], [it.fault for it in failed if it.fault])
    return Played(outcome, [it.record() for it in both[widest]], [it.record() for it in failed])


def _as_rivals(first: str, *results: _Result) -> tuple[float, float]:
    """The first bot's share of the wins, and its lead in points."""
    share = lead = 0.0
    for game, lineup, fault in results:
        own = [seat for seat, name in enumerate(lineup) if name == first]
        if fault:
            share += fault.bot != first
        else:
            share += len(set(own) & set(game.winners)) / len(game.winners) if game.winners else 0.5
        lead += sum(it if seat in own else -it for seat, it in enumerate(game.scores))
    return share / len(results), lead


def _as_teams(first: str, ours: _Result, theirs: _Result) -> tuple[float, float]:
    our, their = (-1 if it.fault else it.game.scores[0] for it in (ours, theirs))
    return (1 + (our > their) - (our < their)) / 2, our - their


def _play(fixture: Fixture, deal: int, lineup: tuple[str, ...]) -> _Result:
    """Luck goes by the seat, so that two bots which decide alike play alike."""
    options: dict[str, Any] = fixture.options
    game = new_game(fixture.game, len(lineup), seed=fixture.seed_for("deal", deal), **options)
    boxes, quickest = boxes_of(fixture), random.Random(fixture.seed_for("pace", deal))
    bots: list[Any] = []
    seat = 0
    try:
        for seat, name in enumerate(lineup):
            seed = fixture.seed_for("bot", deal, seat)
            if name in boxes:
                boxes[name].begin(seat, seed, fixture.think)
            bots.append(
                boxes.get(name) or bot(fixture.levels[name], seed=seed, think=fixture.think)
            )
        for _ in range(MOVE_LIMIT):
            if game.is_over:
                break
            for seat in filter(game.legal_signals, range(len(lineup))):
                for signal in bots[seat].signals(game.view(seat)):
                    _obey(game, seat, str(signal), game.legal_signals(seat))
            seat = quickest.choice(game.to_move)
            _obey(game, seat, str(bots[seat].choose(game.view(seat))), game.legal_moves(seat))
    except BotFailed as failure:
        return _Result(game, lineup, Fault(lineup[seat], str(failure), failure.traceback))
    return _Result(game, lineup, None)


def _obey(game: Game, seat: int, answer: str, legal: list[Any]) -> None:
    with suppress(IllegalMove):
        if (move := spec_of(game.name).notation.parse(answer)) in legal:
            return game.play(move, seat)
    raise BotFailed(f"it answered {quote(answer)}, which is not legal there")
