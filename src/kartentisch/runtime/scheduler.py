"""Times what a table does by itself: its bots' moves and signals, the clock, a stand-in host.

Each job looks at the table afresh inside `LiveTable.change`, so a late one does nothing.
"""

import asyncio
import contextlib
import logging
import random
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from kartentisch.games.registry import levels_of
from kartentisch.protocol.encoding import encode
from kartentisch.protocol.messages import Hurried
from kartentisch.protocol.pace import LATEST_EVENTS, SECONDS_ON_THE_CLOCK, SLOWNESS, Timing, timing
from kartentisch.protocol.refusal import Refusal
from kartentisch.runtime import clock
from kartentisch.runtime.bot_runner import LONGEST_SECONDS
from kartentisch.runtime.live_table import LiveTable
from kartentisch.runtime.ports import BotRunner
from kartentisch.table import automatic, log, undo
from kartentisch.table.hurry import seat_that_may_hurry
from kartentisch.table.match import Match
from kartentisch.table.turns import UndoRequest

TICK_SECONDS = 2.0

_SECONDS_TO_READ_A_REVEAL = 14
"""A showdown, and a moment for its sums."""
_SECONDS_TO_READ_A_LESSON = 1.3
_SECONDS_TO_SIGNAL = 0.4
_RETRY_SECONDS = 1

logger = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, live: LiveTable, bots: BotRunner) -> None:
        self._live = live
        self._table = live.table
        self._bots = bots
        self._tasks: dict[object, asyncio.Task[None]] = {}
        self._hurried = asyncio.Event()
        self._talked_at = 0
        self._revision = -1
        self._stopped = False

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks)

    def plan(self) -> None:
        """Start whatever is due and not under way."""
        if self._hurried.is_set() and seat_that_may_hurry(self._table) is None:
            self._hurried.clear()
        if not self._on_duty():
            return
        live, table = self._live, self._table
        if table.revision != self._revision:
            self._revision = table.revision
            if any(person.bot_level or person.hints for person in table.people.values()):
                self._bots.warm_up()
        if live.situation.clock_runs:
            self._start("clock", self._keep_time)
        if self._stand_in():
            self._start("host", partial(live.change, self._stand_in))
        match = table.running
        if match and (asked := match.open_undo):
            self._start(("undo", id(asked)), partial(self._let_lapse, match, asked))
            if undo.settle(table, is_overdue=False):
                self._start("undo", partial(live.change, partial(undo.settle, table, False)))
        if match and table.bot_seats():
            for seat in self._due():
                self._start(seat, partial(self._move, match, seat))
            if self._talked_at != match.version and not (table.paused or match.is_lesson):
                self._start("talk", partial(self._talk, match))

    def hurry(self) -> None:
        """Until a person is to move. Remote bots may be at a server that is not on duty."""
        if self._hurried.is_set() or seat_that_may_hurry(self._table) is None:
            return
        self._hurried.set()
        remote = {person.device for person in self._table.people.values() if person.remote}
        for viewer, connection in self._live.connections.items():
            if viewer.device in remote:
                connection.send(encode(Hurried()))

    def stop(self) -> None:
        self._stopped = True
        for task in self._tasks.values():
            task.cancel()

    def _on_duty(self) -> bool:
        return not self._stopped and not self._live.closed and self._live.presence.leads

    def _start(self, name: object, job: Callable[[], Coroutine[Any, Any, object]]) -> None:
        if name not in self._tasks:
            self._tasks[name] = asyncio.create_task(self._do(name, job))

    async def _do(self, name: object, job: Callable[[], Coroutine[Any, Any, object]]) -> None:
        try:
            await job()
        except Exception as error:
            if not isinstance(error, Refusal):
                kind = type(error).__name__
                logger.error("Table %s: job %s failed (%s)", self._table.code, name, kind)
            await asyncio.sleep(_RETRY_SECONDS)
        finally:
            del self._tasks[name]
        self.plan()

    def _due(self) -> list[int]:
        return self._live.bots_due() if self._on_duty() else []

    async def _move(self, match: Match, seat: int) -> None:
        """Wait, think, and move when the time is up."""
        began, version = clock.now(), match.version
        planned = self._timing(match, seat)

        def is_due() -> bool:
            return self._table.running is match and seat in self._due()

        while (wait := began + planned().waiting - clock.now()) > 0:
            await self._doze(min(wait, 0.5))  # the host may change the pace meanwhile
            if not is_due():
                return
        if talking := self._tasks.get("talk"):
            await asyncio.wait([talking], timeout=LONGEST_SECONDS)
        began = clock.now()
        while is_due() and (match.clock is not None or match.version == version):
            version, heard = match.version, match.cards.recorded
            move = await self._choose(match, seat)
            while (wait := began + planned().thinking - clock.now()) > 0:
                await self._doze(wait)
            if is_due() and match.version == version and match.cards.recorded != heard:
                move = await self._choose(match, seat)  # once only, or talk could stall it
            if move is None:
                await asyncio.sleep(0)  # or a seat that is stuck could keep the loop to itself
                return
            if await self._live.change(partial(self._moved, version, seat, move)):
                return

    def _timing(self, match: Match, seat: int) -> Callable[[], Timing]:
        """How long a bot seems to think, by the pace of the moment. It depends on no card."""
        table, jitter = self._table, random.uniform(0.7, 1.3)
        normal = _normal_pause(match, seat)
        rung = table.person_at(seat).rung or 0
        may_search = rung > levels_of(match.spec.name).rung_of("medium")
        search = self._bots.think_seconds if may_search else 0

        def planned() -> Timing:
            if match.clock is not None:
                return timing(SECONDS_ON_THE_CLOCK[table.pace] * jitter, search, is_hurried=False)
            return timing(normal * SLOWNESS[table.pace], search, self._hurried.is_set())

        return planned

    async def _doze(self, seconds: float) -> None:
        """Sleep, but no longer than until somebody begins to hurry the bots."""
        if self._hurried.is_set():
            await asyncio.sleep(seconds)
            return
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._hurried.wait()

    async def _choose(self, match: Match, seat: int) -> str | None:
        if step := match.lesson_step():
            return step.move
        view, level = match.game.view(seat), self._table.person_at(seat).bot_level
        if not view.legal_moves or not level:
            return None
        return await self._bots.choose(level, view, self._table.bot_seed(match))

    def _moved(self, version: int, seat: int, move: str) -> list[log.Entry]:
        live = self._live
        if not self._on_duty():
            return []
        return automatic.bot_move(self._table, live.situation, live.limits, version, seat, move)

    async def _talk(self, match: Match) -> None:
        table = self._table
        version = self._talked_at = match.version
        seats = table.bot_seats()
        if table.running is not match or not seats or not match.game.legal_signals(seats[0]):
            return
        if not self._hurried.is_set():
            await self._doze(_SECONDS_TO_SIGNAL * SLOWNESS[table.pace])
        if table.running is not match or match.version != version:
            return
        asked = [
            (table.person_at(seat).bot_level or "medium", match.game.view(seat)) for seat in seats
        ]
        said = await self._bots.signals(asked, table.randomness.bot_seed(version))
        for seat, signals in zip(seats, said, strict=True):
            for signal in signals:
                await self._live.change(
                    partial(automatic.bot_signal, table, self._live.limits, version, seat, signal)
                )

    async def _let_lapse(self, match: Match, asked: UndoRequest) -> None:
        await clock.sleep(self._live.limits.undo_seconds)
        await self._live.change(lambda: undo.settle(self._table, match.open_undo is asked))

    async def _keep_time(self) -> None:
        await asyncio.sleep(min(TICK_SECONDS, self._live.clock_left() or 0))
        await self._live.change(self._ticked)

    def _ticked(self) -> list[log.Entry]:
        live, left = self._live, self._live.clock_left()
        if left is None or not self._on_duty():
            return []
        return automatic.tick(self._table, live.situation, live.limits, left)

    def _stand_in(self) -> list[log.Entry]:
        return automatic.stand_in(self._table, self._live.situation)


def _normal_pause(match: Match, seat: int) -> float:
    if len(match.unread) == len(match.seats):
        return _SECONDS_TO_READ_A_REVEAL
    game = match.game
    latest = game.events(None, max(0, game.unchecked.event_count() - LATEST_EVENTS))
    pause = match.spec.tempo.pause(latest, seat)
    return max(pause, _SECONDS_TO_READ_A_LESSON) if match.is_lesson else pause
