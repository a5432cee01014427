"""Worker processes, for everything that takes too long for the event loop.

`ProcessPoolExecutor` will not do: it cannot end one hung worker, one dead worker breaks it for
good, and its workers outlive a server that was killed.
"""

import asyncio
import contextlib
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import wait
from typing import Any, TypeVar

T = TypeVar("T")

_START_SECONDS = 60

logger = logging.getLogger(__name__)


class WorkerFailed(Exception):
    """The worker died, hung or raised an error."""


class Workers:
    """Up to `count` processes, each started when it is first needed."""

    def __init__(self, count: int, warm_up: Callable[[], None]) -> None:
        self.count = count
        self.jobs = 0
        """How many are running or waiting."""
        self._all = [_Worker(warm_up) for _ in range(count)]
        self._free = self._all.copy()
        self._threads = ThreadPoolExecutor(count, "worker")

    def run(self, seconds: float, job: Callable[..., T], *args: object) -> asyncio.Future[T]:
        """Run `job`, for `seconds` at most. Cancelling helps only while it is still waiting."""
        future = asyncio.wrap_future(self._threads.submit(self._run, seconds, job, args))
        self.jobs += 1
        future.add_done_callback(self._count_out)
        return future

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._all:
            worker.retire()
        self._threads.shutdown()

    def _count_out(self, future: asyncio.Future[Any]) -> None:
        self.jobs -= 1
        if not future.cancelled() and (error := future.exception()):
            logger.warning("A worker failed: %s", error)

    def _run(self, seconds: float, job: Callable[..., T], args: tuple[object, ...]) -> T:
        worker = self._free.pop()  # the one used last, so that a quiet server starts just one
        try:
            return worker.run(seconds, job, args)
        finally:
            self._free.append(worker)


class _Worker:
    def __init__(self, warm_up: Callable[[], None]) -> None:
        self._warm_up = warm_up
        self._process: multiprocessing.process.BaseProcess | None = None
        self._pipe: Any = None
        self._retired = False

    def run(self, seconds: float, job: Callable[..., T], args: tuple[object, ...]) -> T:
        try:
            if not self._process or not self._process.is_alive():
                self._start()
            self._pipe.send((job, args))
            failure, result = self._answer(seconds)
        except (OSError, EOFError) as error:
            self._stop()
            raise WorkerFailed(f"it died or hung ({type(error).__name__})") from None
        if failure:
            raise WorkerFailed(f"{job.__name__} raised {failure}")
        answer: T = result
        return answer

    def retire(self) -> None:
        self._retired = True
        if process := self._process:
            process.kill()

    def _start(self) -> None:
        self._stop()
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs, self._warm_up), daemon=True)
        process.start()
        self._process = process
        theirs.close()
        if self._retired:
            raise EOFError
        self._answer(_START_SECONDS)

    def _answer(self, seconds: float) -> Any:
        if not self._pipe.poll(seconds):
            raise TimeoutError
        return self._pipe.recv()

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.join()
            self._pipe.close()


def _work(pipe: Any, warm_up: Callable[[], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    threading.Thread(target=_die_with_the_server, daemon=True).start()
    if nice := getattr(os, "nice", None):
        nice(5)  # people's moves come first
    warm_up()
    with contextlib.suppress(EOFError, OSError):
        pipe.send(None)
        while True:
            job, args = pipe.recv()
            answer: tuple[str | None, object]
            try:
                answer = None, job(*args)
            except Exception as error:  # only its kind: the text could name a hidden card
                answer = type(error).__name__, None
            pipe.send(answer)


def _die_with_the_server() -> None:
    server = multiprocessing.parent_process()
    assert server
    wait([server.sentinel])
    os._exit(0)
