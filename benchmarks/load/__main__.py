"""Four-seat tables at a move every two seconds: Kartentisch on SQLite, and boardgame.io."""

import argparse
import contextlib
import gc
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import psutil
import uvloop

import kartentisch as kt

from .driver import Figures, Table, drive
from .ours import KartentischTable
from .processes import free_port, kartentisch, keep_bytecode
from .theirs import VERSION, BoardgameTable, boardgame_io

STORED_TABLES = 10_000
STARTS = 5


def measure(title: str, tables: Sequence[Table], pid: int, seconds: float) -> Figures:
    gc.disable()  # the driver's pauses would count as the server's
    found = uvloop.run(drive(tables, pid, seconds))
    gc.enable()
    p50, p99 = (found.latencies[int(share * len(found.latencies))] for share in (0.5, 0.99))
    print(
        f"{title}\n"
        f"  {found.moves / found.seconds:.0f} moves a second, "
        f"{len(found.latencies) / found.seconds:.0f} of them people's\n"
        f"  command to last seat: median {p50 * 1000:.1f} ms, p99 {p99 * 1000:.1f} ms, "
        f"worst {found.latencies[-1] * 1000:.0f} ms\n"
        f"  server: {found.moves / found.cpu_seconds:.0f} moves per CPU second, "
        f"{found.cpu_seconds / found.seconds:.0%} of a core, {found.megabytes:.0f} MB",
        flush=True,
    )
    if found.worker_megabytes:
        share = found.worker_cpu_seconds / found.seconds
        print(f"  workers: {share:.0%} of a core, {found.worker_megabytes:.0f} MB", flush=True)
    return found


def multiply(database: Path) -> int:
    """Copy the tables that were played until there are enough, and return how many steps."""
    with contextlib.closing(sqlite3.connect(database)) as db, db:
        (count,) = db.execute("SELECT count(*) FROM card_tables").fetchone()
        for copy in range(1, -(-STORED_TABLES // count)):
            for table, rest in [("card_tables", "used_at, awake"), ("steps", "number, step")]:
                rows = f"SELECT code || '-{copy}', {rest} FROM {table} WHERE length(code) = 6"
                db.execute(f"INSERT INTO {table} {rows}")
        return int(db.execute("SELECT count(*) FROM steps").fetchone()[0])


def seconds_to_start(database: Path) -> float:
    times = []
    for _ in range(STARTS):
        began, port = time.perf_counter(), free_port()
        with kartentisch(port, database):
            times.append(time.perf_counter() - began)
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.load", description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=30, help="measured, for each run")
    parser.add_argument("--folder", help="for the databases; it should be on a real disk")
    args = parser.parse_args()
    numbers = range(args.tables)
    if psutil.LINUX:
        me = psutil.Process()
        me.rlimit(psutil.RLIMIT_NOFILE, (me.rlimit(psutil.RLIMIT_NOFILE)[1],) * 2)
    print(
        f"{args.tables} tables, {args.seconds:g} s, {'compiled' if kt.COMPILED else 'interpreted'}"
    )
    with tempfile.TemporaryDirectory(dir=args.folder) as name:
        keep_bytecode(name)
        folder, port = Path(name), free_port()
        with kartentisch(port, folder / "people") as pid:
            people = [KartentischTable(port, number) for number in numbers]
            ours = measure("Kartentisch, stored in SQLite", people, pid, args.seconds)
        with boardgame_io(port := free_port(), folder) as pid:
            matches = [BoardgameTable(port, number) for number in numbers]
            theirs = measure(f"boardgame.io {VERSION}, in memory", matches, pid, args.seconds)
        ratio = (ours.moves / ours.cpu_seconds) / (theirs.moves / theirs.cpu_seconds)
        print(f"Moves per CPU second, Kartentisch to boardgame.io: {ratio:.2f}")
        with kartentisch(port := free_port(), folder / "whole") as pid:
            old = [KartentischTable(port, number, changes=False) for number in numbers]
            measure("Kartentisch, sending whole states", old, pid, args.seconds)
        with kartentisch(port := free_port(), folder / "twice") as pid:
            twice = [KartentischTable(port, number) for number in range(2 * args.tables)]
            measure("Kartentisch, twice as many tables", twice, pid, args.seconds)
        with kartentisch(port := free_port(), folder / "bots") as pid:
            mixed = [KartentischTable(port, number, 0 if number % 4 else 2) for number in numbers]
            measure("Kartentisch, two hard bots at every fourth table", mixed, pid, args.seconds)
        steps = multiply(folder / "people")
        empty, full = (seconds_to_start(folder / file) for file in ("empty", "people"))
        print(
            f"Start until healthy, median of {STARTS}: {empty:.2f} s with no table, "
            f"{full:.2f} s with {STORED_TABLES:,} tables of {steps:,} steps"
        )


if __name__ == "__main__":
    main()
