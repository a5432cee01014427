"""The one thread that writes."""

import asyncio
import contextlib
import queue
import sqlite3
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from time import time
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from kartentisch.runtime.bus import Written
from kartentisch.runtime.ports import Conflict, StoreDown
from kartentisch.storage.postgres_bus import notify
from kartentisch.storage.schema import steps, tables
from kartentisch.storage.wal import WriteAheadLog

T = TypeVar("T")

_FAILURES = (OSError, sqlite3.Error, sa.exc.SQLAlchemyError)
_ADD_TABLE = tables.insert()
_ADD_STEP = steps.insert()
_NOTE_USE = tables.update().where(tables.c.code == sa.bindparam("which"))


@dataclass(slots=True)
class Append:
    code: str
    number: int
    step: str
    awake: bool | None
    done: asyncio.Future[None]


class Writer:
    """Its public methods are for the event loop, and never wait."""

    def __init__(
        self,
        engine: sa.Engine,
        log: WriteAheadLog | None,
        report: Callable[[Exception | None], None],
    ) -> None:
        self._engine = engine
        self._log = log
        self._report = report
        self._connection: sa.Connection | None = None
        self._queue: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def append(self, batch: list[Append], then: Callable[[], None]) -> None:
        """Commit the steps together, settle each one's `done`, and `then` call that."""
        loop = asyncio.get_running_loop()

        def settle(outcomes: list[tuple[Append, Exception | None]]) -> None:
            for append, outcome in outcomes:
                _settle(append.done, outcome)
            then()

        def write() -> None:
            # In one order everywhere, so that two servers' batches cannot deadlock.
            wanted = sorted((one for one in batch if not one.done.done()), key=lambda one: one.code)
            _call_soon(loop, partial(settle, self._append(wanted) if wanted else []))

        self._queue.put(write)

    def run(self, work: Callable[[sa.Connection], T]) -> asyncio.Future[T]:
        """Anything else, in a transaction of its own."""
        loop = asyncio.get_running_loop()
        done: asyncio.Future[T] = loop.create_future()
        self._queue.put(lambda: _call_soon(loop, partial(_settle, done, self._transaction(work))))
        return done

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join(10)

    def _run(self) -> None:
        while write := self._next():
            write()
        self._disconnect()

    def _next(self) -> Callable[[], None] | None:
        while self._log and (seconds := self._log.seconds_until_due()) is not None:
            if seconds:
                with contextlib.suppress(queue.Empty):
                    return self._queue.get(timeout=seconds)
            try:
                self._log.empty(self._sqlite())
            except _FAILURES:
                self._log.put_off()  # the next write will say what is wrong
        return self._queue.get()

    def _append(self, batch: list[Append]) -> list[tuple[Append, Exception | None]]:
        if self._log and self._append_quickly(self._log, batch):
            return [(one, None) for one in batch]
        error = self._transaction(partial(self._insert, batch))
        if isinstance(error, Conflict) and len(batch) > 1:
            return [outcome for one in batch for outcome in self._append([one])]
        return [(one, error and type(error)()) for one in batch]

    def _append_quickly(self, log: WriteAheadLog, batch: list[Append]) -> bool:
        """Steps of known tables into SQLite, past SQLAlchemy, which costs more than the commit."""
        if not all(one.number for one in batch):
            return False
        # One statement for all, as this thread must wait for the GIL again after each.
        rows = ", ".join(["(?, ?, ?)"] * len(batch))
        values = [value for one in batch for value in (one.code, one.number, one.step)]
        notes = [(int(time()), one.awake, one.code) for one in batch if one.awake is not None]
        try:
            db = self._sqlite()
            log.before_write(db)
            with db:
                db.execute(f"INSERT INTO steps (code, number, step) VALUES {rows}", values)
                for note in notes:
                    db.execute("UPDATE card_tables SET used_at = ?, awake = ? WHERE code = ?", note)
        except _FAILURES:
            return False  # the usual way finds out why
        self._report(None)
        return True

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

    def _insert(self, batch: list[Append], connection: sa.Connection) -> None:
        if new := [{"code": one.code, "used_at": int(time())} for one in batch if not one.number]:
            connection.execute(_ADD_TABLE, new)
        rows = [{"code": one.code, "number": one.number, "step": one.step} for one in batch]
        connection.execute(_ADD_STEP, rows)
        if used := [one for one in batch if one.awake is not None]:
            notes = [
                {"which": one.code, "used_at": int(time()), "awake": one.awake} for one in used
            ]
            connection.execute(_NOTE_USE, notes)
        if connection.dialect.name == "postgresql":
            notify(connection, [Written(one.code, one.number + 1) for one in batch])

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


def _call_soon(loop: asyncio.AbstractEventLoop, call: Callable[[], None]) -> None:
    with contextlib.suppress(RuntimeError):  # the loop has closed
        loop.call_soon_threadsafe(call)


def _settle(done: asyncio.Future[Any], outcome: object) -> None:
    if done.done():
        return
    if isinstance(outcome, Exception):
        done.set_exception(outcome)
    else:
        done.set_result(outcome)
