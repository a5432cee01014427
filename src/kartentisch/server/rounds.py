"""A busy server takes its sockets' messages in rounds. A quiet one takes each at once.

A move waits for the next commit anyway, and a round's moves cost less in a row than one by one,
since the code is then in the processor's caches.
"""

import asyncio
from collections.abc import Callable
from time import monotonic

ROUND_SECONDS = 0.016
"""One frame of a screen."""

_BUSY_SOCKETS, _WITHIN_SECONDS = 50, 0.25

Reader = Callable[[bytes], None]
"""A socket's."""


class Rounds:
    def __init__(self) -> None:
        self._waiting: dict[Reader, bytes] = {}
        self._heard: set[Reader] = set()
        self._heard_since = monotonic()
        self._is_busy = False

    def add(self, reader: Reader, data: bytes) -> None:
        self._note(reader)
        if reader in self._waiting or not self._is_busy:  # so that no socket can pile up data
            reader(self._waiting.pop(reader, b"") + data)
            return
        if not self._waiting:
            asyncio.get_running_loop().call_later(ROUND_SECONDS, self._read_all)
        self._waiting[reader] = data

    def finish(self, reader: Reader) -> None:
        """Its socket is closing."""
        if reader in self._waiting:
            reader(self._waiting.pop(reader))

    def _note(self, reader: Reader) -> None:
        seconds = monotonic() - self._heard_since
        if seconds >= _WITHIN_SECONDS:
            self._is_busy = len(self._heard) / seconds >= _BUSY_SOCKETS / _WITHIN_SECONDS
            self._heard, self._heard_since = set(), monotonic()
        self._heard.add(reader)

    def _read_all(self) -> None:
        try:
            while self._waiting:
                reader = next(iter(self._waiting))
                reader(self._waiting.pop(reader))
        finally:
            if self._waiting:  # one socket's error must not stop the others
                asyncio.get_running_loop().call_soon(self._read_all)
