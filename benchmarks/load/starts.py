"""How long a server takes to start, with no table and with many."""

import contextlib
import sqlite3
import statistics
import time
from pathlib import Path

from .processes import free_port, kartentisch

STORED_TABLES = 10_000
STARTS = 5


def time_starts(played: Path) -> None:
    steps = _multiply(played)
    empty, full = _seconds_to_start(played.with_name("empty")), _seconds_to_start(played)
    print(
        f"Start until healthy, median of {STARTS}: {empty:.2f} s with no table, "
        f"{full:.2f} s with {STORED_TABLES:,} tables of {steps:,} steps"
    )


def _multiply(database: Path) -> int:
    """Copy the tables that were played until there are enough, and return how many steps."""
    with contextlib.closing(sqlite3.connect(database)) as db, db:
        (count,) = db.execute("SELECT count(*) FROM card_tables").fetchone()
        for copy in range(1, -(-STORED_TABLES // count)):
            for table, rest in [("card_tables", "used_at, awake"), ("steps", "number, step")]:
                rows = f"SELECT code || '-{copy}', {rest} FROM {table} WHERE length(code) = 6"
                db.execute(f"INSERT INTO {table} {rows}")
        return int(db.execute("SELECT count(*) FROM steps").fetchone()[0])


def _seconds_to_start(database: Path) -> float:
    times = []
    for _ in range(STARTS):
        began, port = time.perf_counter(), free_port()
        with kartentisch(port, database):
            times.append(time.perf_counter() - began)
    return statistics.median(times)
