"""All the tables of one server: loading them, letting them go, and hearing of other servers."""

import asyncio
import contextlib
import logging
from collections.abc import Coroutine
from time import monotonic, time
from typing import Any

from kartentisch.tables import log
from kartentisch.tables.bots import Bots
from kartentisch.tables.chores import Chores
from kartentisch.tables.codes import new_code
from kartentisch.tables.limits import Limits
from kartentisch.tables.luck import Luck
from kartentisch.tables.messages import Nudged
from kartentisch.tables.presence import Peers
from kartentisch.tables.refusal import Refusal
from kartentisch.tables.room import Room
from kartentisch.tables.states import encode
from kartentisch.tables.store import Alive, Note, Nudging, Present, Store, StoreDown, Written
from kartentisch.tables.table import Table

_WAKE_EVERY_SECONDS = 5
_DELETE_EVERY_SECONDS = 3600
_ROOMS_AT_A_STRETCH = 100

logger = logging.getLogger(__name__)


class House:
    def __init__(
        self, store: Store, limits: Limits, luck: Luck, bots: Bots, keep_days: int
    ) -> None:
        self.store = store
        self.limits = limits
        self.luck = luck
        self.bots = bots
        self._keep_days = keep_days
        self._peers = Peers()
        self._rooms: dict[str, Room] = {}
        self._chores: dict[str, Chores] = {}
        self._loading: dict[str, tuple[Room, asyncio.Task[None]]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def tables_in_memory(self) -> int:
        return len(self._rooms)

    def open(self) -> None:
        self.store.listen(self._hear)
        for duty in (self._tend_rooms(), self._wake_tables(), self._delete_old_tables()):
            self._in_background(duty)

    def close(self) -> None:
        for code in list(self._rooms):
            self._let_go(code)
        for task in self._tasks:
            task.cancel()
        self.bots.close()

    async def create(self, entries: list[log.Entry]) -> Room:
        while True:
            room = self._new_room(new_code())
            try:
                await room.change(lambda: entries)
            except Refusal as refusal:
                if refusal.key != "no_table":  # which here means that the code is taken
                    raise
            else:
                if room.table.code not in self._rooms:
                    self._keep(room)
                return self._rooms[room.table.code]

    async def room(self, code: str | None) -> Room:
        """The table with this code, as the store has it now."""
        if code is None:
            raise Refusal("no_table")
        if code in self._rooms:
            room = self._rooms[code]
            if self.store.is_shared and not room.closed:
                with contextlib.suppress(Refusal):  # what memory has is better than nothing
                    await room.catch_up()
        else:
            if code not in self._loading:
                room = self._new_room(code)
                self._loading[code] = room, asyncio.create_task(self._load(room))
            room, loading = self._loading[code]
            await asyncio.shield(loading)
        if room.closed:
            raise Refusal(room.closed.key)
        room.used_at = monotonic()
        return room

    def nudge(self, room: Room, person: int, by: int) -> None:
        _pass_on_nudge(room, person, by)
        self.store.tell(Nudging(self._peers.me, room.table.code, person, by))

    def _new_room(self, code: str) -> Room:
        return Room(Table(code, self.luck), self.store, self._peers.me, self.limits)

    async def _load(self, room: Room) -> None:
        try:
            await room.catch_up()
        except Refusal:
            if not room.closed:
                raise
        finally:
            del self._loading[room.table.code]
        if not room.table.steps and not room.closed:
            raise Refusal("no_table")
        self._keep(room)  # a damaged one too, so that it is not replayed again and again

    def _keep(self, room: Room) -> None:
        code = room.table.code
        self._rooms[code] = room
        self._chores[code] = Chores(room, self.bots)
        if not room.closed:
            room.on_change = self._chores[code].plan
            room.announce(wants_reply=True)
            room.refresh()

    def _let_go(self, code: str) -> None:
        del self._rooms[code]
        self._chores.pop(code).stop()
        self.store.tell(Present(self._peers.me, code, None))

    def _in_background(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Refusal | StoreDown):
            logger.error("A background task failed", exc_info=error)

    async def _tend_rooms(self) -> None:
        while True:
            await asyncio.sleep(1)
            self.store.tell(Alive(self._peers.me))
            silent = self._peers.fallen_silent()
            for done, room in enumerate(list(self._rooms.values()), 1):
                for server in silent:
                    room.presence.note(server, None)
                self._tend(room)
                if done % _ROOMS_AT_A_STRETCH == 0:
                    await asyncio.sleep(0)

    def _tend(self, room: Room) -> None:
        code = room.table.code
        if self._rooms.get(code) is not room:
            return
        is_idle = monotonic() - room.used_at > self.limits.idle_seconds
        if is_idle and not room.is_busy and not self._chores[code].is_busy:
            self._let_go(code)
            if not room.closed:
                self._in_background(room.rest())
        elif not room.closed and not room.is_changing:
            if room.may_be_behind:
                self._in_background(room.catch_up())
            room.refresh()

    async def _wake_tables(self) -> None:
        """Let bots play on at tables whose server has gone, although no page is open."""
        while True:
            with contextlib.suppress(StoreDown):
                for code in await self.store.awake():
                    if code not in self._rooms:
                        await self._wake(code)
                if not self.store.is_shared:
                    return
            await asyncio.sleep(_WAKE_EVERY_SECONDS)

    async def _wake(self, code: str) -> None:
        try:
            room = await self.room(code)
        except Refusal as refusal:
            if refusal.key == "not_stored":
                raise StoreDown from None
        else:
            await room.rest()

    async def _delete_old_tables(self) -> None:
        while self._keep_days:
            since = int(time()) - self._keep_days * 86_400
            with contextlib.suppress(StoreDown):
                while codes := await self.store.delete_unused(since):
                    for code in self._rooms.keys() & codes:
                        self._rooms[code].close(Refusal("no_table"))
                        self._let_go(code)
            await asyncio.sleep(_DELETE_EVERY_SECONDS)

    def _hear(self, note: Note | None) -> None:
        if isinstance(note, Written):
            self._hear_of_a_step(note)
        elif note is None:
            self._start_afresh()
        elif note.server != self._peers.me:
            if self._peers.heard(note.server):
                self._start_afresh()
            if not isinstance(note, Alive) and (room := self._rooms.get(note.code)):
                self._hear_of_guests(room, note)

    def _hear_of_a_step(self, note: Written) -> None:
        if note.code in self._loading:
            self._loading[note.code][0].may_be_behind = True
        elif (room := self._rooms.get(note.code)) and room.table.steps < note.steps:
            self._in_background(room.catch_up(note.steps))

    def _hear_of_guests(self, room: Room, note: Present | Nudging) -> None:
        if room.closed:
            return
        if isinstance(note, Nudging):
            _pass_on_nudge(room, note.person, note.by)
            return
        room.presence.note(note.server, note.devices)
        if note.wants_reply:
            room.announce()
        room.refresh()

    def _start_afresh(self) -> None:
        """Notes are not stored, so after a gap read the logs again and ask who is where."""
        for room in self._rooms.values():
            if not room.closed:
                room.may_be_behind = True
                room.announce(wants_reply=True)


def _pass_on_nudge(room: Room, person: int, by: int) -> None:
    member = room.table.members.get(person)
    for guest in list(room.guests):
        if member and guest.device == member.device:
            guest.send(encode(Nudged(person, by)))
