"""All the tables of one server: loading them, tending them, and unloading them."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Coroutine
from functools import partial
from time import time
from typing import Any

from kartentisch.games.registry import SPECS
from kartentisch.limits import Limits
from kartentisch.protocol.refusal import Refusal
from kartentisch.runtime import clock
from kartentisch.runtime.bus import Bus, Deleted, Hurrying, Nudging, Present, Reacting
from kartentisch.runtime.codes import new_code
from kartentisch.runtime.families import Families
from kartentisch.runtime.live_table import LiveTable
from kartentisch.runtime.news import News
from kartentisch.runtime.ports import BotRunner, FamilyStore, Store, StoreDown
from kartentisch.runtime.reporter import Reporters
from kartentisch.runtime.scheduler import Scheduler
from kartentisch.table import log, snapshot
from kartentisch.table.randomness import Randomness
from kartentisch.table.state import Table

WAKE_EVERY_SECONDS = 5

_DELETE_EVERY_SECONDS = 3600
_TABLES_AT_A_STRETCH = 100

logger = logging.getLogger(__name__)


class TableManager:
    def __init__(
        self,
        store: Store,
        family_store: FamilyStore,
        bus: Bus,
        limits: Limits,
        randomness: Randomness,
        bots: BotRunner,
    ) -> None:
        self.store = store
        self.bus = bus
        self.limits = limits
        self.randomness = randomness
        self.bots = bots
        self.news = News(bus)
        self.families = Families(family_store, limits, self.news, self.follow)
        self.reporters = Reporters(self.families, self.in_background)
        self.tables: dict[str, LiveTable] = {}
        """Those in memory."""
        self._schedulers: dict[str, Scheduler] = {}
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}
        self._written_while_loading: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def used_at(self) -> float:
        """When anything last happened at a table that somebody has open, or in a family."""
        attended = [live.used_at for live in self.tables.values() if live.connections]
        return max([self.families.changed_at, *attended])

    def open(self, keep_days: int) -> None:
        self.in_background(clock.keep_running(), self.news.keep_sensing(), self._tend_tables())
        self.in_background(self._wake_tables(), self._delete_old_tables(keep_days))

    def close(self) -> None:
        for code in list(self.tables):
            self._unload(code)
        for task in self._tasks:
            task.cancel()

    async def create(self, first_step: Callable[[str], list[log.Entry]]) -> LiveTable:
        """`first_step` is given the new table's code."""
        while True:
            live = self._live(Table(new_code(), self.randomness))
            try:
                await live.change(partial(first_step, live.table.code))
            except Refusal as refusal:
                if refusal.key != "no_table":  # which here means that the code is taken
                    raise
            else:
                if live.table.code not in self.tables:
                    self._keep(live, is_new=True)
                return await self._in_touch(self.tables[live.table.code])

    async def get(self, code: str | None) -> LiveTable:
        """The table with this code, as the store has it now."""
        if code is None:
            raise Refusal("no_table")
        if code in self.tables:
            live = self.tables[code]
            if self.store.has_peers and not live.closed:
                with contextlib.suppress(Refusal):  # what memory has is better than nothing
                    await live.catch_up()
        else:
            if code not in self._loading:
                self._loading[code] = asyncio.create_task(self._load(code))
            live = await asyncio.shield(self._loading[code])
        if live.closed:
            raise Refusal(live.closed.key, **live.closed.values)
        live.used_at = clock.now()
        return await self._in_touch(live)

    def nudge(self, live: LiveTable, person: int, by: int) -> None:
        live.nudge(person, by)
        self.bus.tell(Nudging(live.table.code, person, by))

    def react(self, live: LiveTable, person: int, reaction: str) -> None:
        live.react(person, reaction)
        self.bus.tell(Reacting(live.table.code, person, reaction))

    def hurry(self, live: LiveTable) -> None:
        self.hurry_here(live.table.code)
        self.bus.tell(Hurrying(live.table.code))

    def hurry_here(self, code: str) -> None:
        if code in self._schedulers:
            self._schedulers[code].hurry()

    def forget(self, codes: list[str]) -> None:
        """These tables have been deleted."""
        for code in codes:
            self.bus.tell(Deleted(code))
            self.forget_here(code)

    def forget_here(self, code: str) -> None:
        self.news.ring_here(f"table {code}")
        if live := self.tables.get(code):
            live.close(Refusal("no_table"))
            self._unload(code)

    def has_grown(self, code: str, steps: int) -> None:
        """The store has so many of a table's steps."""
        self.news.ring_here(f"table {code}")
        if code in self._loading:
            self._written_while_loading.add(code)
        elif (live := self.tables.get(code)) and live.table.steps < steps:
            self.in_background(live.catch_up(steps))

    async def follow(self, family: str | None) -> None:
        """The people or the keys of that family, or of any, may have changed."""
        for live in list(self.tables.values()):
            if live.table.family and family in (live.table.family, None) and not live.closed:
                try:
                    await live.follow_family()
                except Refusal as refusal:
                    live.hang_up(refusal)

    async def wake(self, code: str) -> None:
        """Let its bots play on, and its family hear, after its server has gone."""
        try:
            live = await self.get(code)
            await self.reporters.wake(code)
        except Refusal as refusal:
            if refusal.key == "not_stored":
                raise StoreDown from None
        else:
            await live.rest()

    def in_background(self, *works: Coroutine[Any, Any, None]) -> None:
        """Until they are done, or this is closed."""
        for task in map(asyncio.create_task, works):
            self._tasks.add(task)
            task.add_done_callback(self._finished)

    async def _in_touch(self, live: LiveTable) -> LiveTable:
        if live.must_ask_family:
            with contextlib.suppress(Refusal):  # the door then stays shut
                await live.follow_family()
        return live

    def _live(self, table: Table) -> LiveTable:
        return LiveTable(table, self.store, self.bus, self.limits, self.families.keys)

    async def _load(self, code: str) -> LiveTable:
        try:
            state = await self.store.snapshot(code)
            live = self._live(snapshot.restore(code, self.randomness, state))
            live.presence.follow(live.table)
            await live.catch_up()
            if live.table.steps and live.table.game not in SPECS:
                live.close(Refusal("game_missing", game=live.table.game))
            live.may_be_behind = code in self._written_while_loading
        except StoreDown:
            raise Refusal("not_stored") from None
        except Refusal:
            if not live.closed:
                raise
        finally:
            del self._loading[code]
            self._written_while_loading.discard(code)
        if not live.table.steps and not live.closed:
            raise Refusal("no_table")
        self._keep(live)  # a damaged one too, so that it is not replayed again and again
        return live

    def _keep(self, live: LiveTable, is_new: bool = False) -> None:
        code = live.table.code
        self.tables[code] = live
        is_listed = not (is_new or self.store.has_peers)  # where its last server may have died
        scheduler = self._schedulers[code] = Scheduler(live, self.bots)
        self.reporters.add(live, is_listed)
        topic, steps = f"table {code}", -1

        def on_change() -> None:
            nonlocal steps
            scheduler.plan()
            if steps != live.table.steps:
                steps = live.table.steps
                self.news.ring_here(topic)
                if live.table.family:
                    self.reporters.start(code)

        if not live.closed:
            live.on_change = on_change
            live.announce(wants_reply=True)
            live.refresh()

    def _unload(self, code: str) -> None:
        self.tables.pop(code).on_change = lambda: None  # no cycle is left to collect
        self._schedulers.pop(code).stop()
        self.reporters.remove(code)
        self.bus.tell(Present(code, None))

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Refusal | StoreDown):
            logger.error("A background task failed", exc_info=error)

    async def _tend_tables(self) -> None:
        while True:
            await asyncio.sleep(1)
            for done, live in enumerate(list(self.tables.values()), 1):
                self._tend(live)
                if done % _TABLES_AT_A_STRETCH == 0:
                    await asyncio.sleep(0)

    def _tend(self, live: LiveTable) -> None:
        code = live.table.code
        if self.tables.get(code) is not live:
            return
        is_idle = not live.is_busy and clock.now() - live.used_at > self.limits.idle_seconds
        if is_idle and not self.reporters.is_due(code) and not self._schedulers[code].is_busy:
            self._unload(code)
            if not live.closed:
                self.in_background(live.rest())
        elif not live.closed and not live.is_changing:
            if live.may_be_behind:
                self.in_background(live.catch_up())
            if live.table.family:
                self.reporters.try_again(code)
            if live.wants_snapshot:
                self.in_background(live.take_snapshot())
            if not live.presence.is_patient:
                live.refresh()

    async def _wake_tables(self) -> None:
        while True:
            try:
                for code in await self.store.awake():
                    await self.wake(code)
                return
            except StoreDown:
                pass
            finally:
                self.reporters.have_woken.set()
            await asyncio.sleep(WAKE_EVERY_SECONDS)

    async def _delete_old_tables(self, keep_days: int) -> None:
        while keep_days:
            since = int(time()) - keep_days * 86_400
            with contextlib.suppress(StoreDown):
                while codes := await self.store.delete_unused(since):
                    self.forget(codes)
            await asyncio.sleep(_DELETE_EVERY_SECONDS)
