"""The tables' store, on SQLite or PostgreSQL."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from kartentisch.runtime.notes import Note
from kartentisch.runtime.ports import StoreDown
from kartentisch.storage.notifier import Notifier, notify
from kartentisch.storage.schema import steps, tables
from kartentisch.storage.writer import Append, Writer

T = TypeVar("T")

TIMEOUT_SECONDS = 15

_DELETE_AT_ONCE = 20
_READ = (
    sa.select(steps.c.number, steps.c.step)
    .where(steps.c.code == sa.bindparam("code"), steps.c.number >= sa.bindparam("since"))
    .order_by(steps.c.number)
)

logger = logging.getLogger(__name__)


class SqlStore:
    """Implements `runtime.ports.Store`, which documents the methods."""

    def __init__(self, engine: sa.Engine) -> None:
        self.is_shared = engine.dialect.name == "postgresql"
        self._engine = engine
        self._cannot_write = False
        self._notifier = Notifier(engine) if self.is_shared else None
        self._writer = Writer(engine, notify if self.is_shared else None, self._report)
        self._threads = ThreadPoolExecutor(2, "store")

    async def append(self, code: str, number: int, step: str, awake: bool | None) -> None:
        stored: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._writer.put(Append(code, number, step, awake, stored))
        await _in_time(stored)

    async def read(self, code: str, since: int) -> list[tuple[int, str]]:
        wanted = {"code": code, "since": since}
        return await self._run(lambda db: [(row[0], row[1]) for row in db.execute(_READ, wanted)])

    async def rest(self, code: str, length: int) -> None:
        def put_to_rest(db: sa.Connection) -> None:
            # The lock keeps out a step that would be stored between the question and the update.
            db.execute(sa.select(tables).where(tables.c.code == code).with_for_update())
            has_grown = sa.exists().where(steps.c.code == code, steps.c.number >= length)
            db.execute(tables.update().where(tables.c.code == code, ~has_grown).values(awake=False))

        await self._run(put_to_rest)

    async def awake(self) -> list[str]:
        query = sa.select(tables.c.code).where(tables.c.awake).order_by(tables.c.used_at.desc())
        return await self._run(lambda db: list(db.scalars(query)))

    async def delete_unused(self, since: int) -> list[str]:
        is_old = tables.c.used_at < since

        def delete(db: sa.Connection) -> list[str]:
            codes = list(db.scalars(sa.select(tables.c.code).where(is_old).limit(_DELETE_AT_ONCE)))
            if codes:
                db.execute(tables.delete().where(is_old, tables.c.code.in_(codes)))
            return codes

        return await self._run(delete)

    async def check(self) -> None:
        def probe(db: sa.Connection) -> None:
            db.execute(sa.select(tables.c.code).limit(1)).all()
            if self._cannot_write:
                db.execute(tables.insert().values(code="probe", used_at=0))
                db.execute(tables.delete().where(tables.c.code == "probe"))

        await self._run(probe)

    def tell(self, note: Note) -> None:
        if self._notifier:
            self._notifier.tell(note)

    def listen(self, hear: Callable[[Note | None], None]) -> None:
        if self._notifier:
            loop = asyncio.get_running_loop()
            self._notifier.listen(lambda note: loop.call_soon_threadsafe(hear, note))

    def close(self) -> None:
        self._writer.close()
        if self._notifier:
            self._notifier.close()
        self._threads.shutdown(cancel_futures=True)
        self._engine.dispose()

    async def _run(self, work: Callable[[sa.Connection], T]) -> T:
        loop = asyncio.get_running_loop()
        return await _in_time(loop.run_in_executor(self._threads, self._transaction, work))

    def _transaction(self, work: Callable[[sa.Connection], T], may_retry: bool = True) -> T:
        try:
            with self._engine.begin() as connection:
                return work(connection)
        except SQLAlchemyError as error:
            if may_retry and getattr(error, "connection_invalidated", False):
                return self._transaction(work, may_retry=False)
            raise StoreDown from None

    def _report(self, error: Exception | None) -> None:
        if error and not self._cannot_write:
            cause = str(getattr(error, "orig", type(error).__name__)).partition("\n")[0]
            logger.error("Moves are refused until the database can be written again: %s", cause)
        elif self._cannot_write and not error:
            logger.warning("The database can be written again")
        self._cannot_write = error is not None


async def _in_time(work: Awaitable[T]) -> T:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            return await work
    except TimeoutError:
        raise StoreDown from None
