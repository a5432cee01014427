"""The tables' bots, in workers: always in time, and quicker under pressure."""

import asyncio
import contextlib

from kartentisch.analysis.hints import Hint
from kartentisch.core.view import View
from kartentisch.limits import Limits
from kartentisch.protocol.commands import Level
from kartentisch.protocol.refusal import require
from kartentisch.runtime import jobs
from kartentisch.runtime.workers import WorkerFailed, Workers

LONGEST_SECONDS = 0.9
"""After this, the move is made without the worker, and so without a search."""

POCKET_THINK_SECONDS = 0.4
"""Four times a server's, which makes up for the browser and for a phone half as fast."""

_HUNG_SECONDS = 5
_LONGEST_QUEUE = 64
_START_SECONDS = 60


class WorkerBotRunner:
    """Implements `runtime.ports.BotRunner`, which documents the methods."""

    def __init__(self, workers: Workers, limits: Limits, think_seconds: float) -> None:
        self.think_seconds = think_seconds
        self._workers = workers
        self._limits = limits
        self._hints = 0
        self._warming: asyncio.Task[None] | None = None

    def warm_up(self) -> None:
        self._warming = self._warming or asyncio.create_task(self._start_a_worker())

    async def choose(self, level: Level, view: View, seed: int | None) -> str:
        if not self._is_swamped():
            job = self._workers.run(_HUNG_SECONDS, jobs.choose, level, view, self._think(), seed)
            with contextlib.suppress(WorkerFailed, TimeoutError):
                return await asyncio.wait_for(job, LONGEST_SECONDS)
        return jobs.choose(level, view, 0, seed)

    async def signals(self, seats: list[tuple[Level, View]], seed: int | None) -> list[list[str]]:
        if not self._is_swamped():
            with contextlib.suppress(WorkerFailed):
                return await self._workers.run(_HUNG_SECONDS, jobs.signals, seats, seed)
        return [[] for _ in seats]

    async def hint(self, view: View, seed: int | None) -> Hint | None:
        require(self._hints < self._limits.waiting_hints, "busy")
        self._hints += 1
        try:
            return await self._workers.run(_HUNG_SECONDS, jobs.hint, view, self._think(), seed)
        finally:
            self._hints -= 1

    async def _start_a_worker(self) -> None:
        with contextlib.suppress(WorkerFailed):
            await self._workers.run(_START_SECONDS, int)

    def _queue(self) -> int:
        return self._workers.jobs // self._workers.count

    def _is_swamped(self) -> bool:
        return self._queue() >= _LONGEST_QUEUE

    def _think(self) -> float:
        return self.think_seconds / (1 + self._queue())
