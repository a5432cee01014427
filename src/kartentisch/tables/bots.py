"""The table's bots, as all rooms share them: always in time, and quicker under pressure."""

import asyncio
import os

from kartentisch.core.view import View
from kartentisch.tables import jobs
from kartentisch.tables.commands import Level
from kartentisch.tables.limits import Limits
from kartentisch.tables.messages import Hint
from kartentisch.tables.refusal import Refusal, require
from kartentisch.tables.workers import WorkerFailed, Workers

THINK_SECONDS = 0.1
LONGEST_SECONDS = 0.9
"""After this, a simple move is made without the worker."""

_HUNG_SECONDS = 5
_LONGEST_QUEUE = 64
_PREPARE_SECONDS = 600


class Bots:
    def __init__(self, limits: Limits, workers: int | None = None) -> None:
        count = workers or max(1, min(4, (os.cpu_count() or 2) - 1))
        self._workers = Workers(count, jobs.warm_up)
        self._limits = limits
        self._hints = 0
        self._is_warm = False
        self._prepared: set[str] = set()
        self._preparing: dict[asyncio.Future[None], Workers] = {}

    def warm_up(self) -> None:
        """Start a worker before it is needed."""
        if not self._is_warm:
            self._is_warm = True
            self._workers.run(_HUNG_SECONDS, jobs.warm_up)

    def prepare(self, game: str) -> None:
        """Have what the hard bot needs worked out and cached, by a process of its own."""
        if game not in self._prepared:
            self._prepared.add(game)
            worker = Workers(1, jobs.warm_up)
            future = worker.run(_PREPARE_SECONDS, jobs.prepare, game)
            self._preparing[future] = worker
            future.add_done_callback(lambda done: self._preparing.pop(done).close())

    async def choose(self, level: Level, view: View, seed: int | None) -> str:
        if not self._is_swamped():
            job = self._workers.run(_HUNG_SECONDS, jobs.choose, level, view, self._think(), seed)
            try:
                return await asyncio.wait_for(job, LONGEST_SECONDS)
            except (WorkerFailed, TimeoutError):
                pass
        return jobs.choose("medium", view, THINK_SECONDS, seed)  # takes microseconds

    async def signals(self, seats: list[tuple[str, View]], seed: int | None) -> list[str | None]:
        if not self._is_swamped():
            try:
                return await self._workers.run(_HUNG_SECONDS, jobs.signals, seats, seed)
            except WorkerFailed:
                pass
        return [None] * len(seats)

    async def hint(self, view: View, seed: int | None) -> Hint:
        require(self._hints < self._limits.waiting_hints, "busy")
        self._hints += 1
        try:
            return await self._workers.run(_HUNG_SECONDS, jobs.hint, view, self._think(), seed)
        except WorkerFailed:
            raise Refusal("busy") from None
        finally:
            self._hints -= 1

    def close(self) -> None:
        for workers in (self._workers, *self._preparing.values()):
            workers.close()

    def _queue(self) -> int:
        return self._workers.jobs // self._workers.count

    def _is_swamped(self) -> bool:
        return self._queue() >= _LONGEST_QUEUE

    def _think(self) -> float:
        return THINK_SECONDS / (1 + self._queue())
