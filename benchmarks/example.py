"""The example's Crazy Eights beside OpenSpiel's, both from Python: plain, and compiled by mypyc."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from statistics import median

import kartentisch as kt
from benchmarks.speed import openspiel_from_python, ours_from_python, rate
from kartentisch.games.registry import added

ROOT = Path(__file__).parents[1]


def compare(pairs: int, seconds: float) -> None:
    """With whichever `crazy_eights` is in the current folder."""
    package = import_module("crazy_eights")
    with added(package.RULES):
        batches = ours_from_python(package.RULES.name), openspiel_from_python("crazy_eights")
        rates = [[rate(batch, seconds) for batch in batches] for _ in range(pairs)]
    ours, theirs = map(median, zip(*rates, strict=True))
    ratio = median(one / other for one, other in rates)
    build = "plain" if package.rules.__file__.endswith(".py") else "compiled"
    print(f"{build:8} {ours:9,.0f} decisions/s, OpenSpiel {theirs:9,.0f}: {ratio:.2f} times")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=15)
    parser.add_argument("--seconds", type=float, default=0.3)
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.here:
        compare(args.pairs, args.seconds)
        sys.exit()
    print("Kartentisch is", "compiled" if kt.COMPILED else "INTERPRETED", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "examples/crazy-eights/crazy_eights", Path(folder, "crazy_eights"))
        measure = [sys.executable, "-m", "benchmarks.example", "--here", *sys.argv[1:]]
        compile_ = [sys.executable, "-m", "mypyc", "crazy_eights/rules.py"]
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        for command in (measure, compile_, measure):
            output = subprocess.DEVNULL if command is compile_ else None
            subprocess.run(command, cwd=folder, env=environment, stdout=output, check=True)
