"""The real command line, with its randomness replaced by a seed or a stacked deck.

Run as `python seeded.py SEEDS serve ...`, where SEEDS is JSON for `SeededRandomness`, and for
SQLite's `synchronous` if that is to be other than usual.
"""

import json
import random
import sys


class SeededRandomness:
    """Every game gets `shuffles` first, where the cards fit, and then shuffles from `seed`."""

    def __init__(self, seed=1, shuffles=()):
        self.seed, self.shuffles = seed, shuffles

    def shuffle(self, cards, number):
        if number < len(self.shuffles) and sorted(self.shuffles[number]) == sorted(cards):
            return self.shuffles[number]
        return random.Random(f"{self.seed} {number}").sample(sorted(cards), len(cards))

    def bot_seed(self, version):
        return self.seed * 100_000 + version


if __name__ == "__main__":
    from kartentisch.cli import main, serve
    from kartentisch.storage import database

    seeds = json.loads(sys.argv[1])
    if synchronous := seeds.pop("synchronous"):
        database._PRAGMAS += (f"synchronous = {synchronous}",)
    serve.SystemRandomness = lambda: SeededRandomness(**seeds)
    main.main(sys.argv[2:])
