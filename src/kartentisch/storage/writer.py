"""The one thread that appends steps. It commits many tables' steps together."""

import asyncio
import contextlib
import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic, sleep, time

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from kartentisch.runtime.notes import Note, Written
from kartentisch.runtime.ports import Conflict, StoreDown
from kartentisch.storage.schema import steps, tables

GATHER_SECONDS = 0.025
"""While several tables are busy, commits are at least this far apart."""

_ADD_TABLE = tables.insert()
_ADD_STEP = steps.insert()
_NOTE_USE = tables.update().where(tables.c.code == sa.bindparam("which"))


@dataclass(slots=True)
class Append:
    code: str
    number: int
    step: str
    awake: bool | None
    stored: asyncio.Future[None]
    error: Exception | None = None


class Writer:
    def __init__(
        self,
        engine: sa.Engine,
        notify: Callable[[sa.Connection, list[Note]], None] | None,
        report: Callable[[Exception | None], None],
    ) -> None:
        self._engine = engine
        self._notify = notify
        self._report = report
        self._connection: sa.Connection | None = None
        self._queue: queue.SimpleQueue[Append | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def put(self, append: Append) -> None:
        self._queue.put(append)

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join(10)

    def _run(self) -> None:
        last_code, last_commit = "", 0.0
        while first := self._queue.get():
            # A lone table is never kept waiting: its next step cannot come before this one.
            if first.code != last_code:
                sleep(max(0.0, last_commit + GATHER_SECONDS - monotonic()))
            batch = [first]
            for _ in range(self._queue.qsize()):
                if append := self._queue.get():
                    batch.append(append)
                else:
                    self._queue.put(None)
            last_code, last_commit = first.code if len(batch) == 1 else "", monotonic()
            wanted = [append for append in batch if not append.stored.cancelled()]
            if wanted:
                # In one order everywhere, so that two servers' batches cannot deadlock.
                self._write(sorted(wanted, key=lambda append: append.code))
                with contextlib.suppress(RuntimeError):  # the loop has closed
                    first.stored.get_loop().call_soon_threadsafe(_answer, wanted)
        self._disconnect()

    def _write(self, batch: list[Append], may_retry: bool = True) -> None:
        try:
            self._connection = self._connection or self._engine.connect()
            with self._connection.begin():
                self._insert(self._connection, batch)
        except IntegrityError:
            if len(batch) == 1:
                batch[0].error = Conflict()
            else:
                for append in batch:
                    self._write([append])
        except Exception as error:
            self._disconnect()
            if may_retry and getattr(error, "connection_invalidated", False):
                self._write(batch, may_retry=False)  # if it did arrive, this is a conflict
                return
            self._report(error)
            for append in batch:
                append.error = StoreDown()
        else:
            self._report(None)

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

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with contextlib.suppress(Exception):
                connection.close()


def _answer(batch: list[Append]) -> None:
    for append in batch:
        if append.stored.done():
            continue
        if append.error:
            append.stored.set_exception(append.error)
        else:
            append.stored.set_result(None)
