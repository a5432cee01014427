"""The closeness tables of the hard bot: worked out once, then kept in the user's cache folder."""

import os
import threading
import zlib
from contextlib import suppress
from pathlib import Path

from kartentisch.games.tippi_toppi.tasks import TASKS

_FILE = "tippi-toppi-closeness-1.zlib"  # the number changes with the method

Table = tuple[bytes, bytes]
"""For every row its likeness, in two bytes with the low one first; and for every likeness its
closeness, which is 255 if it meets the task and less the further off it is."""

_lock = threading.Lock()
_tables: list[Table] = []


def prepare() -> list[Table]:
    """A table for each task."""
    with _lock:
        if not _tables:
            _tables.extend(_split(_cached() or _worked_out()))
    return _tables


def tables_if_quick() -> list[Table]:
    """The tables if they are at hand. If not, nothing, and they are fetched in the background."""
    if not _tables and not _lock.locked():
        threading.Thread(target=prepare, daemon=True).start()
    return _tables


def _path() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("kartentisch", appauthor=False) / _FILE


def _cached() -> bytes | None:
    try:
        return zlib.decompress(_path().read_bytes())  # its checksum finds a damaged file
    except (OSError, zlib.error):
        return None


def _worked_out() -> bytes:
    from kartentisch.games.tippi_toppi.sweeps import work_out

    compact = b"".join(table.tobytes() for table in work_out(TASKS))
    path = _path()
    draft = path.with_suffix(f".{os.getpid()}")
    with suppress(OSError):  # without a cache it only takes longer
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(zlib.compress(compact))
        draft.replace(path)
    return compact


def _split(compact: bytes) -> list[Table]:
    from kartentisch.games.tippi_toppi.sweeps import likenesses

    indexes: dict[str, bytes] = {}
    tables, start = [], 0
    for task in TASKS:
        rows, index = likenesses(task.ignores)
        if task.ignores not in indexes:
            indexes[task.ignores] = index.astype("<u2").tobytes()
        tables.append((indexes[task.ignores], compact[start : start + len(rows)]))
        start += len(rows)
    return tables
