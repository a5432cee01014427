"""The tables' time. It stands still while the server is suspended, as under a laptop's lid."""

import asyncio
from time import monotonic

BEAT_SECONDS = 0.25
_LONGEST_GAP_SECONDS = 1.0

_read_at = monotonic()
_seconds = 0.0


def now() -> float:
    """Seconds since the start. A long gap between two readings was sleep, and counts as short."""
    global _read_at, _seconds
    before, _read_at = _read_at, monotonic()
    _seconds += min(_read_at - before, _LONGEST_GAP_SECONDS)
    return _seconds


async def keep_running() -> None:
    while True:
        await asyncio.sleep(BEAT_SECONDS)
        now()


async def sleep(seconds: float) -> None:
    end = now() + seconds
    while (left := end - now()) > 0:  # noqa: ASYNC110
        await asyncio.sleep(min(left, _LONGEST_GAP_SECONDS))
