"""Steps per CPU second of each PettingZoo environment, beside RLCard's uno environment.

Random legal play with four players, deals included. A step builds the next player's observation
and legal actions, and applies one of them. Run it alone, on the compiled build.
"""

import argparse
import random
import statistics
import sys
from collections.abc import Callable
from time import process_time

import rlcard

import kartentisch as kt
from kartentisch.adapters.pettingzoo import env

PLAYERS = 4
TARGET = 2.0
UNO = "RLCard uno"
Episode = Callable[[], int]


def ours(name: str) -> Episode:
    table, rng = env(name, PLAYERS), random.Random(1)
    table.reset(seed=1)

    def episode() -> int:
        table.reset()
        steps = 0
        for _ in table.agent_iter():
            observation, _, terminated, truncated, _ = table.last()
            if terminated or truncated:
                table.step(None)
            else:
                # NumPy searches booleans four times as fast as the same bytes as int8.
                legal = observation["action_mask"].view(bool).nonzero()[0]
                table.step(rng.choice(legal.tolist()))
                steps += 1
        return steps

    return episode


def uno() -> Episode:
    table, rng = rlcard.make("uno", config={"seed": 1}), random.Random(1)
    table.game.configure({"game_num_players": PLAYERS})  # `make` ignores this for uno
    table.num_players = PLAYERS

    def episode() -> int:
        state, _ = table.reset()
        steps = 0
        while not table.is_over():
            state, _ = table.step(rng.choice(list(state["legal_actions"])))
            steps += 1
        return steps

    return episode


def rate(episode: Episode, seconds: float) -> float:
    steps, started = 0, process_time()
    while (spent := process_time() - started) < seconds:
        steps += episode()
    return steps / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1.0, help="for each measurement")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    episodes = {UNO: uno(), **{name: ours(name) for name in kt.GAMES}}
    rates: dict[str, list[float]] = {name: [] for name in episodes}
    for _ in range(arguments.repeats):  # in turns, so that a slow spell hits all alike
        for name, episode in episodes.items():
            rates[name].append(rate(episode, arguments.seconds))
    medians = {name: statistics.median(measured) for name, measured in rates.items()}
    print(f"{'compiled' if kt.COMPILED else 'interpreted'}, median of {arguments.repeats}")
    for name, median in medians.items():
        print(f"{name:<14} {median:>8,.0f} steps per CPU second  {median / medians[UNO]:.2f}x")
    if slow := [name for name in kt.GAMES if medians[name] < TARGET * medians[UNO]]:
        sys.exit(f"below {TARGET}x: {', '.join(slow)}")


if __name__ == "__main__":
    main()
