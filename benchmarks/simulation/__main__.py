"""Simulates tables with lost and repeated messages, restarts, undos, clocks and failing bots."""

import argparse
import sys
import time
from collections import Counter

from .checks import Broken
from .world import World

COMMANDS_A_TABLE = 10_000


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.simulation", description=__doc__)
    parser.add_argument("--commands", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1, help="of the first table")
    args = parser.parse_args()
    counts: Counter[str] = Counter()
    began, seed = time.monotonic(), args.seed
    while (left := args.commands - counts["commands"]) > 0:
        try:
            World.run(seed, min(left, COMMANDS_A_TABLE), counts)
        except Broken as broken:
            sys.exit(f"With seed {seed}: {broken}")
        seed += 1
    for name, count in counts.most_common():
        print(f"{count:>9,} {name}")
    print(f"{time.monotonic() - began:>9.0f} seconds")


if __name__ == "__main__":
    main()
