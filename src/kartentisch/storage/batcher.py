"""Gathers many tables' steps for one commit. A lone table is never kept waiting."""

import asyncio
from time import monotonic

from kartentisch.storage.writer import Append, Writer

ROUND_SECONDS = 0.007
"""While several tables are busy, commits begin at least this far apart."""


class Batcher:
    """Keeps one batch under way at a time. It belongs to the event loop."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._waiting: list[Append] = []
        self._is_under_way = False
        self._began = 0.0
        self._lone_table: str | None = None

    def add(self, append: Append) -> None:
        self._waiting.append(append)
        if not self._is_under_way:
            self._plan()

    def _plan(self) -> None:
        self._is_under_way = bool(self._waiting)
        if not self._waiting:
            return
        wait = self._began + ROUND_SECONDS - monotonic()
        if wait > 0 and self._waiting[0].code != self._lone_table:
            asyncio.get_running_loop().call_later(wait, self._send)
        else:
            asyncio.get_running_loop().call_soon(self._send)  # with what else this turn brings

    def _send(self) -> None:
        batch, self._waiting, self._began = self._waiting, [], monotonic()
        self._lone_table = batch[0].code if len(batch) == 1 else None
        self._writer.append(batch, self._plan)
