"""A table in memory, with its sockets. Store, then reveal: one change at a time."""

import asyncio
import logging
from collections.abc import Callable
from time import monotonic, time

from kartentisch.core.errors import IllegalMove
from kartentisch.tables import log
from kartentisch.tables.asking import Asking, Situation
from kartentisch.tables.limits import Limits
from kartentisch.tables.presence import Presence
from kartentisch.tables.refusal import Refusal, require
from kartentisch.tables.states import Guest, States
from kartentisch.tables.store import Conflict, Present, Store, StoreDown
from kartentisch.tables.table import Table

_NOTE_USE_EVERY = 3600
_REPLAY_AT_A_STRETCH = 50

logger = logging.getLogger(__name__)


class Room:
    def __init__(self, table: Table, store: Store, me: str, limits: Limits) -> None:
        self.table = table
        self.limits = limits
        self.presence = Presence(me, limits.patience_seconds)
        self.situation = Situation()
        self.guests: list[Guest] = []
        self.used_at = monotonic()
        self.closed: Refusal | None = None
        self.may_be_behind = False
        self.on_change: Callable[[], None] = lambda: None
        self._store = store
        self._me = me
        self._states = States(table)
        self._lock = asyncio.Lock()
        self._clock_since = monotonic()
        self._noted_at = 0
        self._noted_awake: bool | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self.guests) or self.is_changing

    @property
    def is_changing(self) -> bool:
        return self._lock.locked()

    def asking(self, device: int) -> Asking:
        return Asking(self.table, device, self.situation, self.limits)

    def clock_left(self) -> float | None:
        left = self.table.match.clock if self.table.match else None
        if left is None or not self.situation.clock_runs:
            return left
        return max(0.0, left - (monotonic() - self._clock_since))

    def bots_due(self) -> list[int]:
        """The seats for which a bot should move. On the clock: all, whatever their cards."""
        table, match = self.table, self.table.running
        if not match or table.paused or table.waiting_for():
            return []
        if step := match.lesson_step():
            return [seat for seat in table.bot_seats() if seat == step.seat]
        if match.clock is None:
            return [seat for seat in table.bot_seats() if seat in match.game.to_move]
        return table.bot_seats() if self.situation.clock_runs else []

    async def change(
        self,
        decide: Callable[[], list[log.Entry]],
        device: int | None = None,
        command: str | None = None,
    ) -> list[log.Entry]:
        """Store what `decide` returns, then let it happen and tell everybody.

        `decide` is asked again if another server has been quicker.
        """
        async with self._lock:
            try:
                if self.may_be_behind:
                    await self._catch_up()
                while (entries := await self._try(decide, device, command)) is None:
                    pass
            except StoreDown:
                # The write may have arrived after all. And the players lose no time over it.
                self.may_be_behind = True
                self._clock_since = monotonic()
                raise Refusal("not_stored") from None
            return entries

    async def catch_up(self, steps: int | None = None) -> None:
        """Take in what the store has and memory has not, unless memory has so many `steps`."""
        async with self._lock:
            try:
                if steps is None or self.table.steps < steps:
                    await self._catch_up()
            except StoreDown:
                self.may_be_behind = True
                raise Refusal("not_stored") from None

    async def rest(self) -> None:
        """Spare the next start of a server from loading this table, if no bot is due."""
        async with self._lock:
            if self._noted_awake is not False and not self.bots_due():
                self._noted_awake = None
                await self._store.rest(self.table.code, self.table.steps)

    def enter(self, guest: Guest) -> None:
        most = self.limits.sockets_per_device
        tabs = sum(other.device == guest.device for other in self.guests)
        require(tabs < most, "too_many_sockets", most=most)
        self.guests.append(guest)
        self.announce()
        if not self.refresh():
            self.update(guest)

    def leave(self, guest: Guest) -> None:
        if guest in self.guests:
            self.guests.remove(guest)
            self.used_at = monotonic()
            self.announce()
            self.refresh()

    def announce(self, wants_reply: bool = False) -> None:
        devices = sorted({guest.device for guest in self.guests})
        self.presence.note(self._me, devices)
        self._store.tell(Present(self._me, self.table.code, devices, wants_reply))

    def refresh(self, always: bool = False) -> bool:
        """Tell everybody if the situation has changed, and say whether it has."""
        situation = self.presence.situation(self.table)
        changed = always or situation != self.situation
        if changed:
            if not self.situation.clock_runs:
                self._clock_since = monotonic()
            self.situation = situation
            self.update(*self.guests)
        self.on_change()
        return changed

    def update(self, *guests: Guest) -> None:
        if guests:
            self._states.send(list(guests), self.situation, self.clock_left())

    def close(self, refusal: Refusal) -> None:
        self.closed = refusal
        guests, self.guests = self.guests, []
        for guest in guests:
            guest.turn_away(refusal)

    async def _try(
        self, decide: Callable[[], list[log.Entry]], device: int | None, command: str | None
    ) -> list[log.Entry] | None:
        """The entries that were stored, or `None` if memory turned out to be behind."""
        if self.closed:
            raise Refusal(self.closed.key)
        try:
            entries = decide()
        except (Refusal, IllegalMove):
            if self._store.is_shared and await self._catch_up():
                return None
            raise
        if not entries:
            return entries
        table, now = self.table, int(time())
        left = self.clock_left()
        if left is not None and self.situation.clock_runs:
            others = [entry for entry in entries if not isinstance(entry, log.Ticked)]
            entries = [log.Ticked(round(left, 2)), *others]
        step = log.Step(now, entries, device, command)
        awake = self._may_wake_bots(entries)
        note = (
            awake != self._noted_awake
            or now - self._noted_at > _NOTE_USE_EVERY
            or (awake and self._store.is_shared)  # another server may have put it to rest
        )
        try:
            await self._store.append(
                table.code, table.steps, log.encode(step), awake if note else None
            )
        except Conflict:
            if table.steps and await self._catch_up():
                return None
            self.close(Refusal("no_table"))
            raise Refusal("no_table") from None
        if note:
            self._noted_at, self._noted_awake = now, awake
        self._apply(table.steps, step)
        self._reveal(only_the_clock=len(entries) == 1 and isinstance(entries[0], log.Ticked))
        return entries

    def _may_wake_bots(self, entries: list[log.Entry]) -> bool:
        """Errs on the side of yes: it is stored with the step, before the step is applied."""
        seats_a_bot = (log.Dealt, log.Minded, log.Seated)
        return bool(self.table.bot_seats()) or any(isinstance(e, seats_a_bot) for e in entries)

    async def _catch_up(self) -> bool:
        self.may_be_behind = False
        rows = await self._store.read(self.table.code, self.table.steps)
        for done, (number, row) in enumerate(rows, 1):
            self._apply(number, row)
            if done % _REPLAY_AT_A_STRETCH == 0:
                await asyncio.sleep(0)  # a long evening's log must not hold up other tables
        if rows:
            self._noted_awake = None
            self._reveal()
        return bool(rows)

    def _apply(self, number: int, stored: log.Step | str) -> None:
        if self.closed:
            raise Refusal(self.closed.key)
        try:
            if number != self.table.steps:
                raise ValueError(f"step {self.table.steps} is missing")
            step = stored if isinstance(stored, log.Step) else log.decode(stored)
            self.table.apply(step)
        except Exception as error:
            # Only the kind of error: its text could name a hidden card.
            kind = type(error).__name__
            logger.error("Table %s is damaged at step %d (%s)", self.table.code, number, kind)
            self.close(Refusal("table_damaged"))
            raise Refusal("table_damaged") from None
        if step.entries and isinstance(step.entries[0], log.Ticked):
            self._clock_since = monotonic()
        self.presence.follow(self.table)

    def _reveal(self, only_the_clock: bool = False) -> None:
        self.used_at = monotonic()
        for guest in [guest for guest in self.guests if guest.device not in self.table.devices]:
            self.guests.remove(guest)
            self.announce()
            guest.turn_away(Refusal("removed"))
        self.refresh(always=not only_the_clock)
