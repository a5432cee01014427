"""Tables live long, and a full garbage collection makes all of them wait: have few."""

import asyncio
import gc
import sys
from time import process_time

_LOOK_EVERY_SECONDS = 5
_QUIET_CPU_SECONDS = 0.25
_GROWTH_WHEN_QUIET, _GROWTH_AT_MOST = 1.2, 3
_YOUNG_AT_A_TIME = 700
_NEVER = 1 << 30


async def collect_sparingly() -> None:
    """Young objects once, and few at a time; old ones in a quiet moment, or when it must be."""
    gc.freeze()
    gc.set_threshold(_YOUNG_AT_A_TIME, _NEVER, _NEVER)
    blocks = sys.getallocatedblocks()
    while True:
        cpu = process_time()
        await asyncio.sleep(_LOOK_EVERY_SECONDS)
        is_quiet = process_time() - cpu < _QUIET_CPU_SECONDS
        if sys.getallocatedblocks() > blocks * (
            _GROWTH_WHEN_QUIET if is_quiet else _GROWTH_AT_MOST
        ):
            gc.collect()
            blocks = sys.getallocatedblocks()
