"""Where long work is done: on every core, or on a Dask cluster.

Local workers come from loky. Unlike `multiprocessing` it never runs the user's script again, so
that needs no `__main__` guard, and it can send them a bot that was defined in a notebook.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from threading import Thread
from time import sleep
from typing import Any, NamedTuple, TypeVar

from kartentisch.analysis.entrants import BotFailed
from kartentisch.analysis.extras import needing
from kartentisch.core.checks import integer

T = TypeVar("T")
_Task = tuple[object, ...]

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

_IN_A_WORKER = "KARTENTISCH_IN_A_WORKER"
_DIED = "a worker process died: a bot may have crashed it, or memory ran out. Try one worker"


class Pool(NamedTuple):
    """Workers that all have the same plan."""

    executor: Executor
    size: int
    packed_plan: bytes

    def share_out(self, job: Callable[..., T], tasks: Iterable[_Task]) -> Iterator[Future[T]]:
        """Each `job(plan, *task)`, as it finishes. A task is taken only once there is room."""
        waiting = (self.executor.submit(_with_plan, job, self.packed_plan, task) for task in tasks)
        running: set[Future[T]] = set()
        while running := running.union(islice(waiting, 2 * self.size - len(running))):
            # With a timeout, because Windows lets no Ctrl-C into an endless wait.
            done, running = wait(running, timeout=0.2, return_when=FIRST_COMPLETED)
            yield from done


@contextmanager
def pool_for(
    plan: object,
    jobs: int,
    workers: object,
    cluster: str | None,
    tidy_up: Callable[[], object] = int,
) -> Iterator[Pool | None]:
    """`None` if the work is best done in this process. By default there is one worker a core.

    A cluster's workers live on, so each is told to `tidy_up`.
    """
    import loky

    cores = loky.cpu_count() if workers is None else integer("workers", workers, range(1, 1025))
    # A bot's module may itself call `simulate` when a worker imports it. And loky starts its
    # workers with Python's own flags, which a bundled program does not take.
    is_alone = min(cores, jobs) <= 1 or _IN_A_WORKER in os.environ or hasattr(sys, "frozen")
    if cluster is None and is_alone:
        yield None
        return
    with (
        _cores(plan, min(cores, jobs))
        if cluster is None
        else _cluster(plan, cluster, tidy_up) as pool
    ):
        yield pool


@contextmanager
def _cores(plan: object, workers: int) -> Iterator[Pool]:
    import loky

    packed = pack(plan)
    env = {**ONE_THREAD, **os.environ, _IN_A_WORKER: "1"}
    pool = loky.ProcessPoolExecutor(
        workers, initializer=_become_worker, initargs=[os.getpid()], env=env
    )
    try:
        with _ctrl_c_held_back():
            pool.submit(int)  # starts the workers, which inherit the held-back signal
        yield Pool(pool, workers, packed)
    except BrokenExecutor as error:
        raise BotFailed(_DIED, str(error.__cause__ or "")) from error
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _cluster(plan: object, address: str, tidy_up: Callable[[], object]) -> Iterator[Pool]:
    with needing("distributed", purpose="Work on a cluster"):
        import distributed
    dask: Any = distributed
    packed = pack(plan, Path.cwd())
    try:
        dask.comm.resolve_address(address)  # a `Client` that fails on this hangs at exit
        client = dask.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ValueError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            threads = sum(client.nthreads().values())
            yield Pool(client.get_executor(pure=False), threads or 1, packed)
        except dask.KilledWorker as error:
            raise BotFailed(_DIED) from error
        except ImportError as error:
            raise ValueError(f"the cluster's workers lack a module: {error}") from None
        finally:
            with suppress(OSError):
                client.run(tidy_up, on_error="ignore")


def pack(plan: object, folder: Path | None = None) -> bytes:
    """Other machines lack the modules of a `folder`, so those travel with the plan."""
    import cloudpickle

    local = [
        module
        for module in (list(sys.modules.values()) if folder else [])
        if Path(getattr(module, "__dict__", {}).get("__file__") or "/").parent == folder
    ]
    for module in local:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(plan))
    except (pickle.PicklingError, TypeError) as error:
        raise ValueError(f"a bot cannot be sent to a worker ({error}); use one worker") from error
    finally:
        for module in local:
            cloudpickle.unregister_pickle_by_value(module)


@lru_cache(maxsize=1)
def _unpack(packed: bytes) -> object:
    return pickle.loads(packed)


def _with_plan(job: Callable[..., T], packed: bytes, task: _Task) -> T:
    return job(_unpack(packed), *task)


def _become_worker(parent: int) -> None:
    """Ctrl-C is for the parent to handle, and what a bot prints must not mix with the results."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    end_with(parent)


def end_with(parent: int) -> None:
    """A parent that is killed cannot stop its workers. It names itself, as it may be gone now."""

    def watch() -> None:
        if sys.platform == "win32":  # where `getppid` goes on naming a dead parent
            import _winapi

            with suppress(OSError):
                process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
                _winapi.WaitForSingleObject(process, _winapi.INFINITE)
        else:
            while os.getppid() == parent:
                sleep(0.5)
        os._exit(1)

    Thread(target=watch, daemon=True).start()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
