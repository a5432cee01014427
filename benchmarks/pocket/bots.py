"""The top rung in the browser and at home: the same decisions, in turns.

A seeded search takes the same steps in both places, until its time is up. So where it gets as far
as at home, it plays as well, which whole games would take days to show to within a few points.
"""

import random
import statistics
import time
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

import kartentisch as kt
from benchmarks.pocket.effort import work_in
from benchmarks.strength import SEED
from kartentisch.bots.levels import RUNGS
from kartentisch.games.registry import spec_of
from kartentisch.runtime import jobs
from kartentisch.runtime.bot_runner import POCKET_THINK_SECONDS
from kartentisch.server.app import _THINK_SECONDS as HOME_THINK_SECONDS
from tests.pocket.thinker import in_the_thinker

DECISIONS = 200
ON_THE_CLOCK = 30
_FROM_A_GAME = 10


def _decisions(name: str) -> Iterator[kt.View]:
    """From all over games of two to four players."""
    chance, medium = random.Random(SEED), kt.bot("medium", seed=SEED)
    sizes = [players for players in spec_of(name).players if 2 <= players <= 4]
    for number in count():
        game, views = kt.new_game(name, sizes[number % len(sizes)], seed=SEED + number), []
        while not game.is_over:
            views.append(game.view(game.to_move[0]))
            game.play(medium.choose(views[-1]))
        views = [view for view in views if len(view.legal_moves) > 1]
        yield from chance.sample(views, min(_FROM_A_GAME, len(views)))


def compare(page: Any) -> None:
    for name in kt.GAMES:
        views = list(islice(_decisions(name), DECISIONS))
        in_the_thinker(page, jobs.choose, RUNGS[-1], views[0], 0, 1)  # which loads its tables
        jobs.choose(RUNGS[-1], views[0], 0, 1)
        print(f"{name}: {_with_fixed_work(page, views)}", flush=True)
        print(f"  {_on_the_clock(page, views)}", flush=True)


def _with_fixed_work(page: Any, views: list[kt.View]) -> str:
    alike, here, there = 0, 0.0, 0.0
    for seed, view in enumerate(views):
        started = time.perf_counter()
        move = jobs.choose(RUNGS[-1], view, None, seed)
        here += time.perf_counter() - started
        seconds, theirs = in_the_thinker(page, jobs.choose, RUNGS[-1], view, None, seed)
        alike, there = alike + (move == theirs), there + seconds
    return f"{alike} of {len(views)} decisions as at home, in {there / here:.1f} times the time"


def _on_the_clock(page: Any, views: list[kt.View]) -> str:
    """Of the searches that the clock ends at home. The others have one move left by then."""
    shares: list[float] = []
    for seed, view in enumerate(views):
        started = time.perf_counter()
        here = work_in(HOME_THINK_SECONDS, view, seed)
        if time.perf_counter() - started >= HOME_THINK_SECONDS:
            _, there = in_the_thinker(page, work_in, POCKET_THINK_SECONDS, view, seed)
            shares.append(there / here)
        if len(shares) == ON_THE_CLOCK:
            break
    return (
        f"in its time a search does {statistics.median(shares):.2f} times the work that it does "
        f"at home ({min(shares):.2f}-{max(shares):.2f}), and less in "
        f"{sum(share < 1 for share in shares)} of {len(shares)}"
    )
