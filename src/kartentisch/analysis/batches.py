"""Shares numbered games out to workers."""

from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

from kartentisch.analysis.entrants import BotFailed
from kartentisch.analysis.match import Plan, Timing, play
from kartentisch.analysis.results import Row
from kartentisch.analysis.workers import Pool

T = TypeVar("T")

_BATCH_SECONDS = 0.2


class Batch(NamedTuple):
    rows: list[Row]
    timing: Timing


def batches(plan: Plan, games: int, pool: Pool | None) -> Iterator[Batch]:
    """A tournament's."""
    try:
        yield from in_batches(_play, plan, range(games), pool)
        return
    except BotFailed as caught:
        failure = caught
    if pool and failure.number is not None:
        # If it fails here too, it does so with its source lines, and for a debugger.
        play(plan, failure.number, Timing())
    raise failure


def in_batches(
    job: Callable[[Any, range], T], plan: object, numbers: range, pool: Pool | None
) -> Iterator[T]:
    """Batches grow until they take long enough to be worth sending, and shrink near the end."""
    if pool is None:
        yield from (job(plan, range(number, number + 1)) for number in numbers)
        return
    size = 1

    def tasks() -> Iterator[tuple[range]]:
        rest = numbers
        while rest:
            count = max(1, min(size, len(rest) // (2 * pool.size)))
            yield (rest[:count],)
            rest = rest[count:]

    for future in pool.share_out(partial(_timed, job), tasks()):
        result, seconds_each = future.result()
        size = min(2 * size, int(_BATCH_SECONDS / (seconds_each + 1e-9)) + 1)
        yield result


def _timed(job: Callable[[Any, range], T], plan: object, numbers: range) -> tuple[T, float]:
    started = perf_counter()
    return job(plan, numbers), (perf_counter() - started) / len(numbers)


def _play(plan: Plan, numbers: range) -> Batch:
    timing = Timing()
    return Batch([play(plan, number, timing)[0] for number in numbers], timing)
