"""The tables' bots, in worker processes: always in time, and quicker under pressure."""

import asyncio
import contextlib
import os

from kartentisch.core.view import View
from kartentisch.protocol.commands import Level
from kartentisch.protocol.messages import Hint
from kartentisch.protocol.refusal import Refusal, require
from kartentisch.runtime import jobs
from kartentisch.server.stopping import Stopping
from kartentisch.server.workers import WorkerFailed, Workers
from kartentisch.table.limits import Limits

LONGEST_SECONDS = 0.9
"""After this, a simple move is made without the worker."""

_HUNG_SECONDS = 5
_LONGEST_QUEUE = 64
_START_SECONDS = 60


class ProcessBotRunner:
    """Implements `runtime.ports.BotRunner`, which documents the methods."""

    def __init__(self, limits: Limits, stopping: Stopping, workers: int | None = None) -> None:
        self._workers = Workers(workers or max(1, min(4, (os.cpu_count() or 2) - 1)), stopping)
        self._limits = limits
        self._hints = 0
        self._warming: asyncio.Task[None] | None = None

    def warm_up(self) -> None:
        self._warming = self._warming or asyncio.create_task(self._start_a_worker())

    async def choose(self, level: Level, view: View, seed: int | None) -> str:
        if not self._is_swamped():
            job = self._workers.run(_HUNG_SECONDS, jobs.choose, level, view, self._think(), seed)
            try:
                return await asyncio.wait_for(job, LONGEST_SECONDS)
            except (WorkerFailed, TimeoutError):
                pass
        return jobs.choose("medium", view, jobs.THINK_SECONDS, seed)  # takes microseconds

    async def signals(self, seats: list[tuple[Level, View]], seed: int | None) -> list[str | None]:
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
        self._workers.close()

    async def _start_a_worker(self) -> None:
        with contextlib.suppress(WorkerFailed):
            await self._workers.run(_START_SECONDS, int)

    def _queue(self) -> int:
        return self._workers.jobs // self._workers.count

    def _is_swamped(self) -> bool:
        return self._queue() >= _LONGEST_QUEUE

    def _think(self) -> float:
        return jobs.THINK_SECONDS / (1 + self._queue())
