"""A league from its arguments to its result."""

import json
import secrets
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from functools import partial
from hashlib import blake2b
from itertools import combinations, pairwise, product
from numbers import Real
from pathlib import Path
from typing import SupportsIndex

from kartentisch.analysis.batches import in_batches
from kartentisch.analysis.entrants import BotFailed, BotSource, checked_think, entrant, name_of
from kartentisch.analysis.league.box import Box
from kartentisch.analysis.league.deals import Fixture, Pair, Played, close_boxes, play_deals
from kartentisch.analysis.league.digest import digest_of
from kartentisch.analysis.league.folder import Folder
from kartentisch.analysis.league.sequential import SequentialTest
from kartentisch.analysis.league.table import League, summary
from kartentisch.analysis.workers import pack, pool_for
from kartentisch.bots.levels import LEVELS, RUNGS
from kartentisch.core.checks import integer
from kartentisch.core.errors import quote
from kartentisch.games.registry import spec_of
from kartentisch.tabletop.spec import PlainSpec

Bots = str | Sequence[BotSource] | Mapping[str, BotSource]

ANCHORS = (1, 4, 8)
_DEALS, _DEALS_OF_A_TEST = 100, 20_000


def league(
    name: str,
    bots: Bots,
    deals: SupportsIndex | None = None,
    *,
    players: SupportsIndex | None = None,
    anchors: Sequence[SupportsIndex] | None = None,
    margin: float = 0.03,
    folder: str | Path | None = None,
    seed: SupportsIndex | None = None,
    think: float | None = None,
    patience: float = 10,
    workers: SupportsIndex | None = None,
    cluster: str | None = None,
    progress: Callable[[int, int], object] | None = None,
    **options: object,
) -> League:
    """Each pair of `bots` plays each deal twice, changing places, and so does each with `anchors`.

    Two bots without anchors play until a sequential test knows whether the first wins `margin` more
    than half, or `deals` are played. A bot loses a game if it crashes, moves illegally, or takes
    over `patience` seconds. The same call goes on where an interrupted one has stopped.
    `kartentisch league --help` explains the other arguments.
    """
    spec, sources = spec_of(name), _named(bots)
    for option in spec.options:
        if option.name == spec.difficulty:
            options = {option.name: max(option.offered), **options}
    fewest = max(spec.players[0], min(2, spec.players[-1]))
    seats, checked = spec.check(fewest if players is None else players, options)
    if seats < 2 and not spec.cooperative:
        raise ValueError("a league needs two players at least")
    given = (() if len(sources) == 2 else ANCHORS) if anchors is None else anchors
    rungs = {n: RUNGS[n - 1] for n in sorted({integer("anchors", it, range(1, 9)) for it in given})}
    if not rungs and len(sources) != 2:
        raise ValueError("without anchors, a league is a test of two bots")
    if clash := next((it for it in rungs.values() if sources.get(it, it) != it), None):
        raise ValueError(f"{clash} is an anchor's name; call that bot something else")
    test = None if rungs else SequentialTest(_positive("margin", margin, 0.5))
    usual = _DEALS_OF_A_TEST if test else _DEALS
    most = usual if deals is None else integer("deals", deals, range(1, 1_000_000_001))
    patience, think = _positive("patience", patience, 1e6), checked_think(think)
    if think and think >= patience:
        raise ValueError(f"think must be under patience, which is {patience:g} seconds")

    levels = {name: it for name, it in sources.items() if isinstance(it, str) and it in LEVELS}
    levels |= {rung: rung for rung in rungs.values()}
    boxed, digests = _boxed(
        {n: it for n, it in sources.items() if n not in levels}, think, bool(cluster)
    )
    pairs, compared = _pairs(list(sources), list(rungs.values()))
    settings = {"game": spec.name, "players": seats, "options": checked, "pairs": pairs}
    settings |= {"bots": levels | digests, "think": think, "patience": patience}
    settings["rules"] = digest_of(spec.box.rules) if isinstance(spec, PlainSpec) else None
    settings["seed"] = chosen = _digest(settings) if seed is None else integer("seed", seed)
    fixture = Fixture(
        game=spec.name,
        players=seats,
        options=checked,
        levels=levels,
        boxed=boxed,
        pairs=pairs,
        compared=compared,
        seed=chosen,
        think=think,
        patience=patience,
        run=secrets.randbits(64),
    )
    kept = Folder(Path(folder or f"league/{spec.name}-{_digest(settings):08x}"))

    with kept.opened(settings):
        with closing(_played(fixture, range(len(kept.outcomes), most), workers, cluster)) as more:
            for done in range(most):
                if done == len(kept.outcomes):
                    kept.add(next(more))
                if test:
                    test.add(kept.outcomes[done].shares[0])
                if progress:
                    progress(done + 1, _expected(test, most) if test else most)
                if test and test.verdict != "undecided":
                    break
        return summary(fixture, kept, rungs, test, most)


def _named(bots: Bots) -> dict[str, BotSource]:
    """Nothing is imported here, where one bot's module could shadow another's."""
    if isinstance(bots, Mapping):
        pairs = [(str(name), source) for name, source in bots.items()]
    else:
        listed = bots.split(",") if isinstance(bots, str) else bots
        pairs = [(it.strip() if isinstance(it, str) else name_of(it), it) for it in listed]
    named: dict[str, BotSource] = {}
    for number, (name, source) in enumerate(pairs, 1):
        free = f"{name} #{number}" if name in named else name
        named[free] = source.strip() if isinstance(source, str) else source
    if not named:
        raise ValueError("bots is empty; name at least one, such as 'medium'")
    return named


def _boxed(
    sources: dict[str, BotSource], think: float | None, must_travel: bool
) -> tuple[dict[str, str | bytes], dict[str, str]]:
    """What makes each one's `Box`, and its digest. One that cannot be made stops the league."""
    boxed, digests = {}, {}
    for name, source in sources.items():
        given = source if isinstance(source, str) else pack(entrant(source, name))
        with closing(Box(given, patience=1)) as box:
            try:
                box.begin(0, 0, think)
                boxed[name] = box.packed() if must_travel else given
                digests[name] = box.digest() if isinstance(source, str) else digest_of(source)
            except BotFailed as failure:
                raise BotFailed(f"{name} cannot play: {failure}", failure.traceback) from None
    return boxed, digests


def _pairs(names: list[str], anchors: list[str]) -> tuple[list[Pair], int]:
    """Also how many of them, from the first on, are worth a look at their records."""
    rivals = list(combinations(names, 2))
    others = [name for name in names if name not in anchors]
    more = [*product(others, anchors), *pairwise(anchors)]
    pairs = rivals + [pair for pair in more if pair not in rivals and pair[::-1] not in rivals]
    if not pairs:
        raise ValueError("a league needs somebody to play against")
    return pairs, len(rivals) or len(pairs)


def _played(
    fixture: Fixture, deals: range, workers: object, cluster: str | None
) -> Generator[Played, None, None]:
    """In order, or a test would hear of quick games first."""
    early: dict[int, Played] = {}
    wanted = deals.start
    tidy_up = partial(close_boxes, fixture.run)
    try:
        with pool_for(fixture, len(deals), workers, cluster, tidy_up) as pool:
            for batch in in_batches(play_deals, fixture, deals, pool):
                early |= {played.outcome.deal: played for played in batch}
                while wanted in early:
                    yield early.pop(wanted)
                    wanted += 1
    finally:
        tidy_up()


def _expected(test: SequentialTest, most: int) -> int:
    """The deals that it will have taken, if the evidence goes on as it has."""
    return min(most, max(test.deals, round(test.deals / max(abs(test.evidence), 1e-9))))


def _positive(name: str, value: object, below: float) -> float:
    if not isinstance(value, Real) or not 0 < float(value) < below:
        raise ValueError(f"{name} must be a number above 0 and below {below:g}, not {quote(value)}")
    return float(value)


def _digest(settings: Mapping[str, object]) -> int:
    return int.from_bytes(blake2b(json.dumps(settings).encode(), digest_size=4).digest())
