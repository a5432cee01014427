"""Worker processes, for everything that takes too long for the event loop."""

import asyncio
import logging
import math
import os
import signal
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import anyio
from anyio import to_process

from kartentisch.runtime import clock
from kartentisch.server.stopping import SIGNALS, Stopping

T = TypeVar("T")

logger = logging.getLogger(__name__)


class WorkerFailed(Exception):
    """The worker died, hung or raised an error."""


class Workers:
    """Runs up to `count` jobs at a time. anyio starts processes as needed, and kills hung ones."""

    def __init__(self, count: int, stopping: Stopping) -> None:
        self.count = count
        self._stopping = stopping
        self.jobs = 0
        """How many are running or waiting."""
        self._slots = asyncio.Semaphore(count)
        self._running: set[asyncio.Task[Any]] = set()
        os.environ["PYTHONSAFEPATH"] = "1"  # a worker must not import from the current folder

    async def run(self, seconds: float, job: Callable[..., T], *args: object) -> T:
        """Run `job`, for `seconds` at most. Cancelling helps only while it is still waiting."""
        self.jobs += 1
        try:
            await self._slots.acquire()
            task = asyncio.create_task(self._run(seconds, job, args))
            self._running.add(task)
            task.add_done_callback(self._forget)
            # Or a caller who tires of waiting would kill a worker that is just starting.
            return await asyncio.shield(task)
        finally:
            self.jobs -= 1

    def close(self) -> None:
        for task in self._running:
            task.cancel()

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            task.exception()  # its caller may have stopped waiting

    async def _run(self, seconds: float, job: Callable[..., T], args: tuple[object, ...]) -> T:
        no_limit = anyio.CapacityLimiter(math.inf)  # waiting for a slot must not count as hanging
        scope = anyio.CancelScope()
        timer = asyncio.create_task(clock.sleep(seconds))  # nor must the computer's sleep
        timer.add_done_callback(lambda _: scope.cancel())
        try:
            with scope:
                return await to_process.run_sync(
                    _work, job, args, cancellable=True, limiter=no_limit
                )
            raise TimeoutError
        except Exception as error:
            # A signal to the whole group ends the workers that are still starting.
            if not self._stopping.is_wanted:
                # Only its kind: the text could name a hidden card.
                logger.warning("A worker failed: %s in %s", type(error).__name__, job.__name__)
            raise WorkerFailed from None
        finally:
            timer.cancel()
            self._slots.release()


def _work(job: Callable[..., T], args: tuple[object, ...]) -> T:
    _become_worker()
    return job(*args)


@cache
def _become_worker() -> None:
    for number in SIGNALS:  # they are for the server, and a worker ends with it
        signal.signal(number, signal.SIG_IGN)
    if nice := getattr(os, "nice", None):
        nice(5)  # people's moves come first
