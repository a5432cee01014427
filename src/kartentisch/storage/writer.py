"""The one thread that writes. It commits many tables' steps together."""

import asyncio
import contextlib
import queue
import sqlite3
import threading
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic, sleep, time
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from kartentisch.runtime.notes import Note, Written
from kartentisch.runtime.ports import Conflict, StoreDown
from kartentisch.storage.schema import steps, tables
from kartentisch.storage.wal import WriteAheadLog

GATHER_SECONDS = 0.025
"""While several tables are busy, commits are at least this far apart."""

_ADD_TABLE = tables.insert()
_ADD_STEP = steps.insert()
_NOTE_USE = tables.update().where(tables.c.code == sa.bindparam("which"))


@dataclass(slots=True)
class Write:
    done: asyncio.Future[Any]
    outcome: Any = None
    """What to set as its result, or an exception."""


@dataclass(slots=True, kw_only=True)
class Append(Write):
    code: str
    number: int
    step: str
    awake: bool | None


@dataclass(slots=True, kw_only=True)
class Job(Write):
    """Anything else, in a transaction of its own."""

    work: Callable[[sa.Connection], object]


class Writer:
    def __init__(
        self,
        engine: sa.Engine,
        log: WriteAheadLog | None,
        notify: Callable[[sa.Connection, list[Note]], None] | None,
        report: Callable[[Exception | None], None],
    ) -> None:
        self._engine = engine
        self._log = log
        self._notify = notify
        self._report = report
        self._connection: sa.Connection | None = None
        self._queue: queue.SimpleQueue[Write | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def put(self, write: Write) -> None:
        self._queue.put(write)

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join(10)

    def _run(self) -> None:
        last_code, last_commit = "", 0.0
        while first := self._next():
            # A lone table is never kept waiting: its next step cannot come before this one.
            code = first.code if isinstance(first, Append) else last_code
            if code != last_code:
                sleep(max(0.0, last_commit + GATHER_SECONDS - monotonic()))
            batch = [first, *self._waiting()]
            last_code, last_commit = code if len(batch) == 1 else "", monotonic()
            self._write([write for write in batch if not write.done.done()])
        self._disconnect()

    def _next(self) -> Write | None:
        while self._log and (seconds := self._log.seconds_until_due()) is not None:
            if seconds:
                with contextlib.suppress(queue.Empty):
                    return self._queue.get(timeout=seconds)
            self._empty_log(self._log)
        return self._queue.get()

    def _waiting(self) -> list[Write]:
        waiting = [self._queue.get() for _ in range(self._queue.qsize())]
        if None in waiting:
            self._queue.put(None)
        return [write for write in waiting if write]

    def _write(self, batch: list[Write]) -> None:
        # In one order everywhere, so that two servers' batches cannot deadlock.
        if appends := sorted((w for w in batch if isinstance(w, Append)), key=lambda w: w.code):
            self._append(appends)
            _answer_soon(appends)
        for job in batch:
            if isinstance(job, Job):
                job.outcome = self._transaction(job.work)
                _answer_soon([job])

    def _append(self, appends: list[Append]) -> None:
        outcome = self._transaction(lambda db: self._insert(db, appends))
        for append in appends:
            if isinstance(outcome, Conflict) and len(appends) > 1:
                self._append([append])
            else:
                append.outcome = outcome and type(outcome)()

    def _transaction(self, work: Callable[[sa.Connection], Any], may_retry: bool = True) -> Any:
        """What `work` returns, or else a `Conflict` or a `StoreDown`."""
        try:
            if self._log:
                self._log.before_write(self._sqlite())
            with self._connected().begin():
                outcome = work(self._connected())
        except IntegrityError:
            return Conflict()
        except Exception as error:
            self._disconnect()
            if may_retry and getattr(error, "connection_invalidated", False):
                return self._transaction(work, may_retry=False)  # a conflict, if it did arrive
            self._report(error)
            return StoreDown()
        self._report(None)
        return outcome

    def _insert(self, connection: sa.Connection, batch: list[Append]) -> None:
        if new := [{"code": one.code, "used_at": int(time())} for one in batch if not one.number]:
            connection.execute(_ADD_TABLE, new)
        rows = [{"code": one.code, "number": one.number, "step": one.step} for one in batch]
        connection.execute(_ADD_STEP, rows)
        if used := [one for one in batch if one.awake is not None]:
            notes = [
                {"which": one.code, "used_at": int(time()), "awake": one.awake} for one in used
            ]
            connection.execute(_NOTE_USE, notes)
        if self._notify:
            self._notify(connection, [Written(one.code, one.number + 1) for one in batch])

    def _empty_log(self, log: WriteAheadLog) -> None:
        try:
            log.empty(self._sqlite())
        except (sqlite3.Error, sa.exc.SQLAlchemyError):
            log.put_off()  # the next write will say what is wrong

    def _connected(self) -> sa.Connection:
        self._connection = self._connection or self._engine.connect()
        return self._connection

    def _sqlite(self) -> Any:
        return self._connected().connection.driver_connection

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with contextlib.suppress(Exception):
                connection.close()


def _answer_soon(writes: list[Append] | list[Job]) -> None:
    with contextlib.suppress(RuntimeError):  # the loop has closed
        writes[0].done.get_loop().call_soon_threadsafe(_answer, writes)


def _answer(writes: list[Append] | list[Job]) -> None:
    for write in writes:
        if write.done.done():
            continue
        if isinstance(write.outcome, Exception):
            write.done.set_exception(write.outcome)
        else:
            write.done.set_result(write.outcome)
