"""A table in memory, with its connections. Store, then reveal: one change at a time."""

import asyncio
import logging
from collections.abc import Callable
from time import time

from kartentisch.core.errors import IllegalMove
from kartentisch.family import seats
from kartentisch.games.registry import OWN_GAMES, MissingGame
from kartentisch.limits import Limits
from kartentisch.protocol.commands import Command
from kartentisch.protocol.encoding import encode
from kartentisch.protocol.messages import Nudged, Reacted
from kartentisch.protocol.refusal import Refusal, require
from kartentisch.runtime import clock
from kartentisch.runtime.allowances import Allowance
from kartentisch.runtime.bus import Bus, Present
from kartentisch.runtime.door import Door, KeysOf
from kartentisch.runtime.ports import Conflict, Connection, Store, StoreDown
from kartentisch.runtime.presence import Presence
from kartentisch.table import dispatch, log, snapshot
from kartentisch.table.automatic import bots_due
from kartentisch.table.projection import Projector, Viewer
from kartentisch.table.request import Request, Situation
from kartentisch.table.state import Table

_NOTE_USE_EVERY = 3600
_REPLAY_AT_A_STRETCH = 50

logger = logging.getLogger(__name__)


class LiveTable:
    def __init__(
        self, table: Table, store: Store, bus: Bus, limits: Limits, keys_of: KeysOf
    ) -> None:
        self.table = table
        self.door = Door(table, keys_of)
        self.limits = limits
        self.presence = Presence(bus.me, limits.patience_seconds)
        self.situation = Situation()
        self.connections: dict[Viewer, Connection] = {}
        self.used_at = clock.now()
        self.closed: Refusal | None = None
        self.may_be_behind = False
        self.on_change: Callable[[], None] = lambda: None
        self._allowances: dict[int, Allowance] = {}
        self._is_snapshotting = False
        self._store = store
        self._bus = bus
        self._projector = Projector(table)
        self._lock = asyncio.Lock()
        self._clock_since = clock.now()
        self._noted_at = 0
        self._noted_awake: bool | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self.connections) or self.is_changing

    @property
    def is_changing(self) -> bool:
        return self._lock.locked()

    def request(self, device: int) -> Request:
        """Raises a `Refusal` if the device may not act now."""
        members = self.door.members_for(device)
        return Request(self.table, device, self.situation, self.limits, members)

    def allowance(self, device: int) -> Allowance:
        if device not in self._allowances:
            seated = self._allowances.keys() & self.table.devices
            self._allowances = {known: self._allowances[known] for known in seated}
            self._allowances[device] = Allowance(self.limits)
        return self._allowances[device]

    def clock_left(self) -> float | None:
        left = self.table.match.clock if self.table.match else None
        if left is None or not self.situation.clock_runs:
            return left
        return max(0.0, left - (clock.now() - self._clock_since))

    def bots_due(self) -> list[int]:
        return bots_due(self.table, self.situation)

    async def obey(self, device: int, command: Command) -> list[log.Entry]:
        """What a device's command has done; nothing, if it was done before."""
        return await self.change(
            lambda: dispatch.handle(self.request(device), command), (device, command)
        )

    async def change(
        self,
        decide: Callable[[], list[log.Entry]],
        asked: tuple[int, Command] | None = None,
        is_use: bool = True,
    ) -> list[log.Entry]:
        """Store what `decide` returns, then let it happen and tell everybody.

        `decide` is asked again if another server has been quicker. What `is_use` dates the table.
        """
        async with self._lock:
            try:
                if self.may_be_behind:
                    await self._catch_up()
                device, command = (asked[0], asked[1].id) if asked else (None, None)
                if asked and await self._is_in_stored_past(*asked):
                    return []
                while (entries := await self._try(decide, device, command, is_use)) is None:
                    pass
            except StoreDown:
                # The write may have arrived after all. And the players lose no time over it.
                self.may_be_behind = True
                self._clock_since = clock.now()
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

    @property
    def must_ask_family(self) -> bool:
        """Before a device acts. Only this server's own changes are sure to have been heard of."""
        return bool(self.table.family) and (self._store.has_peers or not self.door.keys)

    async def follow_family(self) -> None:
        """Ask who is in now, send away who is not, and store what follows for the seats."""
        try:
            async with self._lock:
                await self.door.ask_family()
                if self._send_away():
                    self.refresh()
            await self.change(self._following, is_use=False)
        except (StoreDown, Refusal):
            self.door.keys = None
            raise Refusal(self.closed.key if self.closed else "not_stored") from None

    @property
    def wants_snapshot(self) -> bool:
        most = self.limits.steps_per_table
        return not self._is_snapshotting and snapshot.is_due(self.table, most)

    async def take_snapshot(self) -> None:
        """Move the past from memory to the store. Play goes on meanwhile."""
        self._is_snapshotting = True
        try:
            taken = snapshot.take(self.table)
            await self._store.keep(self.table.code, taken)
            async with self._lock:  # or a command that is being looked up could be in neither
                self.table.past.drop(taken.past)
        finally:
            self._is_snapshotting = False

    async def rest(self) -> None:
        """Spare the next start of a server from loading this table, if no bot is due."""
        async with self._lock:
            if self._noted_awake is not False and not (self.bots_due() or self.table.reports):
                self._noted_awake = None
                await self._store.rest(self.table.code, self.table.steps)

    def enter(self, viewer: Viewer, connection: Connection) -> None:
        most = self.limits.sockets_per_device
        tabs = sum(other.device == viewer.device for other in self.connections)
        require(tabs < most, "too_many_sockets", most=most)
        self.connections[viewer] = connection
        self.announce()
        if not self.refresh():
            self.update([viewer])

    def leave(self, viewer: Viewer) -> None:
        if viewer in self.connections:
            del self.connections[viewer]
            self.used_at = clock.now()
            self.announce()
            self.refresh()

    def announce(self, wants_reply: bool = False) -> None:
        devices = sorted({viewer.device for viewer in self.connections})
        is_audible = any(viewer.is_audible for viewer in self.connections)
        self.presence.note(self._bus.me, devices, is_audible)
        self._bus.tell(Present(self.table.code, devices, wants_reply, is_audible))

    def refresh(self, always: bool = False) -> bool:
        """Tell everybody if the situation has changed, and say whether it has."""
        before, self.situation = self.situation, self.presence.situation(self.table)
        changed = always or before != self.situation
        if changed:
            if not before.clock_runs:
                self._clock_since = clock.now()
            self.update(list(self.connections))
        self.on_change()
        return changed

    def update(self, viewers: list[Viewer]) -> None:
        if viewers := [viewer for viewer in viewers if viewer in self.connections]:
            states = self._projector.states(viewers, self.situation, self.clock_left())
            for viewer, state in zip(viewers, states, strict=True):
                self.connections[viewer].send(state)

    def nudge(self, person: int, by: int) -> None:
        nudged = self.table.people.get(person)
        for viewer, connection in self.connections.items():
            if nudged and viewer.device == nudged.device:
                connection.send(encode(Nudged(person, by)))

    def react(self, person: int, reaction: str) -> None:
        bots = {person.device for person in self.table.people.values() if person.remote}
        for viewer, connection in self.connections.items():
            if viewer.device not in bots:
                connection.send(encode(Reacted(person, reaction)))

    def close(self, refusal: Refusal) -> None:
        self.closed = refusal
        self.hang_up(refusal)

    def hang_up(self, refusal: Refusal) -> None:
        connections, self.connections = self.connections, {}
        for connection in connections.values():
            connection.close(refusal)
        if not self.closed:
            self.announce()

    def _following(self) -> list[log.Entry]:
        keys = self.door.keys
        return seats.follow(keys, self.table, self.situation.online) if keys else []

    async def _is_in_stored_past(self, device: int, command: Command) -> bool:
        must_ask = dispatch.may_be_stored(self.table, command)
        return must_ask and await self._store.knows(self.table.code, device, command.id)

    async def _try(
        self,
        decide: Callable[[], list[log.Entry]],
        device: int | None,
        command: str | None,
        is_use: bool,
    ) -> list[log.Entry] | None:
        """The entries that were stored, or `None` if memory turned out to be behind."""
        if self.closed:
            raise Refusal(self.closed.key, **self.closed.values)
        try:
            entries = decide()
        except (Refusal, IllegalMove):
            if self._store.has_peers and await self._catch_up():
                return None
            raise
        if not entries:
            return entries
        table, now = self.table, int(time())
        left = self.clock_left()
        if left is not None and self.situation.clock_runs:
            others = [entry for entry in entries if not isinstance(entry, log.Ticked)]
            entries = [log.Ticked(round(left, 2)), *others]
        step = log.Step(now if is_use else table.used_at, entries, device, command)
        awake = self._may_have_work(entries)
        note = (
            awake != self._noted_awake
            or now - self._noted_at > _NOTE_USE_EVERY
            or (awake and self._store.has_peers)  # another server may have put it to rest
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
        revision = table.revision
        self._apply(table.steps, step)
        if table.revision != revision:  # a move sends nobody away
            self._send_away()
        self._reveal(only_the_clock=len(entries) == 1 and isinstance(entries[0], log.Ticked))
        return entries

    def _may_have_work(self, entries: list[log.Entry]) -> bool:
        """For a bot or the family. It errs on the side of yes, as it is stored with the step."""
        brings_work = (log.Dealt, log.Minded, log.Seated, log.Reopened, log.Adopted)
        has_work = self.table.family or self.table.bot_seats()
        return bool(has_work) or any(isinstance(entry, brings_work) for entry in entries)

    async def _catch_up(self) -> bool:
        self.may_be_behind = False
        rows = await self._store.read(self.table.code, self.table.steps)
        for done, (number, row) in enumerate(rows, 1):
            self._apply(number, row)
            if done % _REPLAY_AT_A_STRETCH == 0:
                await asyncio.sleep(0)  # a long evening's log must not hold up other tables
        if rows:
            self._noted_awake = None
            self._send_away()
            self._reveal()
        return bool(rows)

    def _apply(self, number: int, stored: log.Step | str) -> None:
        if self.closed:
            raise Refusal(self.closed.key, **self.closed.values)
        try:
            if number != self.table.steps:
                raise ValueError(f"step {self.table.steps} is missing")
            step = stored if isinstance(stored, log.Step) else log.decode(stored)
            self.table.apply(step)
        except MissingGame as missing:
            self.close(Refusal("game_missing", game=missing.game))
            raise Refusal("game_missing", game=missing.game) from None
        except Exception as error:
            # Only the kind of error: its text could name a hidden card.
            kind = type(error).__name__
            logger.error("Table %s is damaged at step %d (%s)", self.table.code, number, kind)
            fault = Refusal("table_damaged")
            if self.table.game not in OWN_GAMES and number:
                fault = Refusal("game_changed", game=self.table.game)
            self.close(fault)
            raise Refusal(fault.key, **fault.values) from None
        if step.entries and isinstance(step.entries[0], log.Ticked):
            self._clock_since = clock.now()
        self.presence.follow(self.table)

    def _reveal(self, only_the_clock: bool = False) -> None:
        self.used_at = clock.now()
        self.refresh(always=not only_the_clock)

    def _send_away(self) -> bool:
        """Close the sockets of those who are out, and say whether there were any."""
        before = len(self.connections)
        for viewer in list(self.connections):
            if why := self.door.reason_to_leave(viewer):
                self.connections.pop(viewer).close(why)
                self.announce()
        return len(self.connections) < before
