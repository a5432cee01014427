"""Four-seat tables at a move every two seconds: Kartentisch on SQLite, and boardgame.io."""

import argparse
import gc
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil
import uvloop

import kartentisch as kt

from .driver import Figures, Table, drive
from .ours import KartentischTable
from .processes import free_port, kartentisch, keep_bytecode
from .starts import time_starts
from .theirs import VERSION, BoardgameTable, boardgame_io, install

OURS, THEIRS = "Kartentisch, stored in SQLite", f"boardgame.io {VERSION}, in memory"


@dataclass
class Runs:
    """Each has a server and a store of its own."""

    folder: Path
    tables: int
    seconds: float
    database: Path | None = None
    """Of Kartentisch's last run."""

    def ours(self, title: str, times: int = 1, changes: bool = True, bots: int = 0) -> Figures:
        self.database, port = self._new_folder() / "tables", free_port()
        tables = [
            KartentischTable(port, number, 0 if number % 4 else bots, changes)
            for number in range(times * self.tables)
        ]
        with kartentisch(port, self.database) as pid:
            return self._measure(title, tables, pid)

    def theirs(self, title: str, is_stored: bool = False) -> Figures:
        installed, port = self.folder / "node", free_port()
        if not installed.exists():
            install(installed)
        tables = [BoardgameTable(port, number) for number in range(self.tables)]
        with boardgame_io(port, installed, self._new_folder() if is_stored else None) as pid:
            return self._measure(title, tables, pid)

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def _measure(self, title: str, tables: Sequence[Table], pid: int) -> Figures:
        gc.collect()
        gc.disable()  # the driver's pauses would count as the server's
        found = uvloop.run(drive(tables, pid, self.seconds))
        gc.enable()
        report(title, [found])
        return found


def report(title: str, runs: list[Figures]) -> None:
    def middle(figure: Callable[[Figures], float]) -> float:
        return median(map(figure, runs))

    print(
        f"{title}\n"
        f"  {middle(lambda run: run.moves / run.seconds):.0f} moves a second, "
        f"{middle(lambda run: len(run.latencies) / run.seconds):.0f} of them people's\n"
        f"  command to last seat: median {middle(lambda run: run.milliseconds(0.5)):.1f} ms, "
        f"p99 {middle(lambda run: run.milliseconds(0.99)):.1f} ms, "
        f"worst {middle(lambda run: 1000 * run.latencies[-1]):.0f} ms\n"
        f"  server: {middle(lambda run: run.moves_per_cpu_second):.0f} moves per CPU second, "
        f"{middle(lambda run: run.cpu_seconds / run.seconds):.0%} of a core, "
        f"{middle(lambda run: run.megabytes):.0f} MB",
        flush=True,
    )
    if megabytes := middle(lambda run: run.worker_megabytes):
        share = middle(lambda run: run.worker_cpu_seconds / run.seconds)
        print(f"  workers: {share:.0%} of a core, {megabytes:.0f} MB", flush=True)


def compare(runs: Runs, pairs: int) -> None:
    """A machine's speed drifts, so only neighbours are compared, and each side leads in turn."""
    ours, theirs, ratios = [], [], []
    for pair in range(pairs):
        if pair % 2:
            their, our = runs.theirs(THEIRS), runs.ours(OURS)
        else:
            our, their = runs.ours(OURS), runs.theirs(THEIRS)
        ours.append(our)
        theirs.append(their)
        ratios.append(our.moves_per_cpu_second / their.moves_per_cpu_second)
    report(f"Median of {pairs}: {OURS}", ours)
    report(f"Median of {pairs}: {THEIRS}", theirs)
    each = ", ".join(f"{ratio:.2f}" for ratio in ratios)
    print(f"Moves per CPU second, ours to theirs: median {median(ratios):.2f}, of {each}")


def start(runs: Runs) -> None:
    if not runs.database:
        runs.ours(OURS)
    assert runs.database
    time_starts(runs.database)


def main() -> None:
    parts: dict[str, Callable[[], object]] = {
        "pairs": lambda: compare(runs, args.pairs),
        "start": lambda: start(runs),
        "flatfile": lambda: runs.theirs(f"boardgame.io {VERSION}, in FlatFile", True),
        "twice": lambda: runs.ours("Kartentisch, twice as many tables", times=2),
        "whole": lambda: runs.ours("Kartentisch, sending whole states", changes=False),
        "bots": lambda: runs.ours("Kartentisch, two hard bots at every fourth table", bots=2),
    }
    parser = argparse.ArgumentParser("python -m benchmarks.load", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--pairs", type=int, default=5)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=30, help="measured, for each run")
    parser.add_argument("--folder", help="for the databases; it should be on a real disk")
    args = parser.parse_args()
    if psutil.LINUX:
        me = psutil.Process()
        me.rlimit(psutil.RLIMIT_NOFILE, (me.rlimit(psutil.RLIMIT_NOFILE)[1],) * 2)
    print(
        f"{args.tables} tables, {args.seconds:g} s, {'compiled' if kt.COMPILED else 'interpreted'}"
    )
    with tempfile.TemporaryDirectory(dir=args.folder) as name:
        keep_bytecode(name)
        runs = Runs(Path(name), args.tables, args.seconds)
        for part in args.only:
            parts[part]()


if __name__ == "__main__":
    main()
