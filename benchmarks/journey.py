"""Each mission's win rate for teams of `medium` and of `hard`, or the lengths it should have."""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import kartentisch as kt
from benchmarks.strength import SEED, TEAM
from kartentisch.analysis.match import give_signal
from kartentisch.core.missions import Mission
from kartentisch.games.registry import spec_of

SPEC = spec_of(TEAM)
FIRST, LAST = 95, 20
_TUNING_SEED = 1
_CLOSE_ENOUGH = 3
_FOR_CHILDREN, _FIRST_LENGTH = 10, 5
"""Small children begin with short missions, even if bots then win more than the target."""


def target(number: int) -> float:
    return FIRST + (LAST - FIRST) * (number - 1) / (len(SPEC.missions) - 1)


def is_won(mission: Mission, players: int, level: str, seed: int) -> bool:
    options = SPEC.mission_options(mission, players)
    shuffled = kt.new_game(TEAM, players, seed=seed, shuffles=(), **options).record()["shuffles"]
    shuffles = [mission.stacked(order, players) for order in shuffled]
    game = kt.new_game(TEAM, players, seed=seed, shuffles=shuffles, **options)
    bot = kt.bot(level, seed=seed)
    while not game.is_over:
        for seat in range(players):
            give_signal(game, seat, bot)
        game.play(bot.choose(game.view(game.to_move[0])))
    return bool(game.winners)


def rate(mission: Mission, players: int, level: str, games: int, seed: int) -> float:
    seeds = random.Random(f"{seed} {mission.name} {players}").sample(range(2**31), games)
    return 100 * sum(is_won(mission, players, level, it) for it in seeds) / games


def rates(level: str, games: int, number: int) -> str:
    mission = SPEC.missions[number - 1]
    found = [rate(mission, players, level, games, SEED) for players in SPEC.players]
    return " ".join(f"{it:4.0f}" for it in found)


def tuned(games: int, number: int) -> str:
    """From its present lengths, each goes toward the target until it has passed that."""
    mission, wanted, found = SPEC.missions[number - 1], target(number), []
    most = _FIRST_LENGTH + number if number <= _FOR_CHILDREN else len(mission.idea + mission.more)
    possible = range(4, most + 1)
    for players, length in enumerate(mission.lengths, 1):
        tried: dict[int, float] = {}
        length = min(length, most)
        while length in possible and length not in tried:
            trial = mission._replace(lengths=(length,) * len(mission.lengths))
            off = tried[length] = rate(trial, players, "medium", games, _TUNING_SEED) - wanted
            if abs(off) > _CLOSE_ENOUGH:
                length += (1 if off > 0 else -1) * (1 + (abs(off) > 15 and len(tried) < 6))
                length = max(possible[0], min(length, possible[-1]))
        best = min(tried, key=lambda it: abs(tried[it]))
        found.append((best, tried[best]))
    lengths, offs = zip(*found, strict=True)
    return f'"{" ".join(map(str, lengths))}", off by {" ".join(f"{it:+.0f}" for it in offs)}'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("missions", nargs="*", type=int, help="by default all")
    parser.add_argument("--level", choices=("medium", "hard"), default="medium")
    parser.add_argument("--games", type=int, default=400, help="for each number of players")
    parser.add_argument("--tune", action="store_true", help="on other deals than it measures with")
    args = parser.parse_args()
    numbers = args.missions or range(1, len(SPEC.missions) + 1)
    work = partial(tuned, args.games) if args.tune else partial(rates, args.level, args.games)
    print("compiled" if kt.COMPILED else "INTERPRETED: this will take hours")
    with ProcessPoolExecutor() as pool:
        for number, found in zip(numbers, pool.map(work, numbers), strict=True):
            name = SPEC.missions[number - 1].name
            print(f"{number:2} {name:15} target {target(number):2.0f}: {found}", flush=True)


if __name__ == "__main__":
    main()
