"""What a table does by itself: its bots' moves and signals, the clock, a stand-in host.

Each chore looks at the table afresh inside `Room.change`, so a late one does nothing.
"""

import asyncio
import logging
import random
from collections.abc import Callable, Coroutine
from functools import partial
from time import monotonic
from typing import Any

from kartentisch.core.errors import IllegalMove
from kartentisch.tables import log
from kartentisch.tables.bots import THINK_SECONDS, Bots
from kartentisch.tables.commands import Pace
from kartentisch.tables.match import Match
from kartentisch.tables.refusal import Refusal
from kartentisch.tables.room import Room
from kartentisch.tables.seating import next_host

SECONDS_A_MOVE: dict[Pace, float] = {"slow": 2.4, "normal": 1.3, "fast": 0.6, "instant": 0}
SECONDS_ON_THE_CLOCK: dict[Pace, float] = {"slow": 9, "normal": 6, "fast": 3.5, "instant": 0.05}
TICK_SECONDS = 2.0

_THINK_AHEAD_SECONDS = 0.5
_MOVES_TO_READ_A_REVEAL = 5
_RETRY_SECONDS = 1

logger = logging.getLogger(__name__)


class Chores:
    def __init__(self, room: Room, bots: Bots) -> None:
        self._room = room
        self._table = room.table
        self._bots = bots
        self._tasks: dict[object, asyncio.Task[None]] = {}
        self._talked_at = 0
        self._revision = -1
        self._stopped = False

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks)

    def plan(self) -> None:
        """Start whatever is due and not under way."""
        if not self._on_duty():
            return
        room, table = self._room, self._table
        if table.revision != self._revision:
            self._revision = table.revision
            self._get_ready()
        if room.situation.clock_runs:
            self._start("clock", self._keep_time)
        if room.presence.host_is_missing(table) and self._stand_in():
            self._start("host", self._pass_on_the_host)
        match = table.running
        if match and table.bot_seats():
            for seat in self._due():
                self._start(seat, partial(self._move, match, seat))
            if self._talked_at != match.version and not (table.paused or match.is_lesson):
                self._start("talk", partial(self._talk, match))

    def stop(self) -> None:
        self._stopped = True
        for task in self._tasks.values():
            task.cancel()

    def _on_duty(self) -> bool:
        return not self._stopped and not self._room.closed and self._room.presence.leads

    def _get_ready(self) -> None:
        for member in self._table.members.values():
            if member.bot_level or member.hints:
                self._bots.warm_up()
            if member.level == "hard" or member.hints:
                self._bots.prepare(self._table.game)

    def _start(self, name: object, chore: Callable[[], Coroutine[Any, Any, object]]) -> None:
        if name not in self._tasks:
            self._tasks[name] = asyncio.create_task(self._do(name, chore))

    async def _do(self, name: object, chore: Callable[[], Coroutine[Any, Any, object]]) -> None:
        try:
            await chore()
        except Exception as error:
            if not isinstance(error, Refusal):
                kind = type(error).__name__
                logger.error("Table %s: chore %s failed (%s)", self._table.code, name, kind)
            await asyncio.sleep(_RETRY_SECONDS)
        finally:
            del self._tasks[name]
        self.plan()

    def _due(self) -> list[int]:
        return self._room.bots_due() if self._on_duty() else []

    async def _move(self, match: Match, seat: int) -> None:
        """Wait, think as late as possible so as to heed signals, and move when the time is up."""
        table = self._table
        began, version = monotonic(), match.version
        jitter = random.uniform(0.7, 1.3)

        def time_left() -> float:
            return began + self._pause(match, seat, jitter) - monotonic()

        def is_due() -> bool:
            return table.running is match and seat in self._due()

        while (wait := time_left() - _THINK_AHEAD_SECONDS) > 0:
            await asyncio.sleep(min(wait, 0.5))  # the host may change the pace meanwhile
            if not is_due():
                return
        while is_due() and (match.clock is not None or match.version == version):
            version = match.version
            move = await self._choose(match, seat)
            await asyncio.sleep(max(0, time_left()))
            if move is None:
                return
            if await self._room.change(partial(self._moved, match, version, seat, move)):
                return

    def _pause(self, match: Match, seat: int, jitter: float) -> float:
        """How long a bot seems to think. It depends on no card."""
        pace = self._table.pace
        if match.clock is not None:
            return SECONDS_ON_THE_CLOCK[pace] * jitter
        nobody_has_read = len(match.unread) == len(match.seats)
        pause = SECONDS_A_MOVE[pace] * (_MOVES_TO_READ_A_REVEAL if nobody_has_read else 1)
        # A forced move must take the hard bot as long as one that it has to think about.
        return max(pause, 1.5 * THINK_SECONDS if self._table.sitter(seat).level == "hard" else 0)

    async def _choose(self, match: Match, seat: int) -> str | None:
        if step := match.lesson_step():
            return step.move
        view, level = match.game.view(seat), self._table.sitter(seat).bot_level
        if not view.legal_moves or not level:
            return None
        return await self._bots.choose(level, view, self._table.luck.bot_seed(match.version))

    def _moved(self, match: Match, version: int, seat: int, move: str) -> list[log.Entry]:
        if self._table.running is not match or match.version != version or seat not in self._due():
            return []
        return match.attempt(seat, move, self._room.limits.moves_per_game)

    async def _talk(self, match: Match) -> None:
        table = self._table
        version = self._talked_at = match.version
        seats = table.bot_seats()
        if table.running is not match or not seats or not match.game.legal_signals(seats[0]):
            return
        await asyncio.sleep(SECONDS_A_MOVE[table.pace] / 3)
        if table.running is not match or match.version != version:
            return
        levels = [table.sitter(seat).bot_level or "medium" for seat in seats]
        asked: list[tuple[str, Any]] = list(zip(levels, map(match.game.view, seats), strict=True))
        said = await self._bots.signals(asked, table.luck.bot_seed(version))
        for seat, signal in zip(seats, said, strict=True):
            if signal:
                await self._room.change(partial(self._said, match, version, seat, signal))

    def _said(self, match: Match, version: int, seat: int, signal: str) -> list[log.Entry]:
        table, limits = self._table, self._room.limits
        if table.running is not match or match.version != version or table.paused:
            return []
        if not table.sitter(seat).bot_level or match.signals >= limits.signals_per_game:
            return []
        try:
            return match.attempt(seat, signal, limits.moves_per_game)
        except IllegalMove:
            return []

    async def _keep_time(self) -> None:
        await asyncio.sleep(min(TICK_SECONDS, self._room.clock_left() or 0))
        await self._room.change(self._ticked)

    def _ticked(self) -> list[log.Entry]:
        match, left = self._table.running, self._room.clock_left()
        if not match or left is None or not self._room.situation.clock_runs or not self._on_duty():
            return []
        if left > 0.01:
            return [log.Ticked(left)]
        return match.attempt(None, "timeup", self._room.limits.moves_per_game)

    async def _pass_on_the_host(self) -> None:
        await self._room.change(self._stand_in)

    def _stand_in(self) -> list[log.Entry]:
        table, online = self._table, self._room.presence.online
        heir = next_host(table, online, table.host)
        if heir is None or table.members[heir].device not in online:
            return []
        is_missing = self._room.presence.host_is_missing(table)
        return [log.Hosted(heir, standing_in=True)] if is_missing else []
