"""How often the bots win, with 95% intervals, on deals that no tuning has seen."""

import argparse
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import kartentisch as kt
from kartentisch.bots.levels import RUNGS

SEED = 2026
ISMCTS = "kartentisch.adapters.openspiel:ismcts"
EARLY_KNOCKER = "benchmarks.early_knocker:EarlyKnocker"
RIVALS = ("biberbande", "tap-the-stack")
TEAM = "tippi-toppi"
SILENT = {"tasks": 20, "talk": "silent"}


class Match(NamedTuple):
    game: str
    players: int
    bots: tuple[str, ...]
    games: int
    options: dict[str, Any]


def ladder() -> Iterator[Match]:
    """Each rung against the one below. Those that search get fewer games."""
    steps = [(higher, lower) for lower, higher in pairwise(RUNGS)]
    for game, counts in {
        "biberbande": (4000, 4000, 4000, 4000, 4000, 4000, 400),
        "tap-the-stack": (400, 400, 400, 400, 150, 54, 60),
    }.items():
        for step, games in zip(steps, counts, strict=True):
            yield Match(game, 2, step, games, {})
    yield Match(TEAM, 2, RUNGS[:-2], 1000, {"tasks": 18})
    yield Match(TEAM, 2, RUNGS[-2:], 60, {"tasks": 18})


def targets() -> Iterator[Match]:
    """`hard` against fixed players, and as a team."""
    yield Match("biberbande", 2, ("hard", "yardstick"), 1600, {})
    yield Match("biberbande", 4, ("hard", "yardstick"), 900, {})
    yield Match("biberbande", 2, ("hard", EARLY_KNOCKER), 424, {})
    yield Match("tap-the-stack", 2, ("hard", "yardstick"), 60, {})
    yield Match("tap-the-stack", 4, ("hard", "yardstick"), 600, {})
    yield Match("tap-the-stack", 4, ("hard", "medium"), 1100, {})
    for players, games in {1: 1040, 2: 1000, 4: 680}.items():
        yield Match(TEAM, players, ("hard", "yardstick"), games, SILENT)


def levels() -> Iterator[Match]:
    """Each level against the one below, and `medium` against the yardsticks."""
    for game in RIVALS:
        yield Match(game, 2, ("medium", "easy"), 2000, {})
        yield Match(game, 2, ("medium", "yardstick"), 2000, {})
        yield Match(game, 4, ("medium", "yardstick"), 2000, {})
    yield Match("biberbande", 2, ("hard", "medium"), 400, {})
    yield Match("tap-the-stack", 2, ("hard", "medium"), 50, {})


def openspiel() -> Iterator[Match]:
    """`hard` against OpenSpiel's search, both with the same time for a decision."""
    think = {"think": 0.05}
    yield Match("biberbande", 2, ("hard", ISMCTS), 200, think)
    yield Match("tap-the-stack", 2, ("hard", ISMCTS), 16, think | {"limit": 1})
    yield Match(TEAM, 2, ("hard", ISMCTS), 40, think | SILENT)


def lobby() -> Iterator[Match]:
    """What the lobby says of each difficulty: the game's `win_rates.py`."""
    for players in range(1, 5):
        for tasks in (6, 12, 14, 16, 18, 20):
            yield Match(TEAM, players, ("easy", "medium"), 600, {"tasks": tasks})
            yield Match(TEAM, players, ("hard",), 60, {"tasks": tasks})


PARTS = {part.__name__: part for part in (ladder, targets, levels, openspiel, lobby)}


def span(estimate: Any, sign: str = "") -> str:
    mean, low, high = (100 * x for x in (estimate.mean, estimate.low, estimate.high))
    return f"{mean:{sign}.1f} ({low:{sign}.1f} to {high:{sign}.1f})"


def run(match: Match, scale: float, workers: int | None = None) -> None:
    games = max(2, round(match.games * scale / match.players)) * match.players
    options = {"players": match.players, "seed": SEED, "workers": workers, **match.options}
    result = kt.simulate(match.game, match.bots, games, **options)
    print(f"{match.game}, {match.players} players {match.options}, {games} games")
    for standing in result.standings.values():
        mean, longest = 1000 * standing.seconds_per_decision, 1000 * standing.longest_decision
        times = f"{mean:.1f} ms a decision, {longest:.0f} at most, {standing.unfinished} unfinished"
        print(f"  {standing.bot}: {span(standing.win_rate)}, {times}", flush=True)
    for lead in result.differences:
        if (lead.bot, lead.other) in pairwise(result.standings):
            print(f"  {lead.bot} - {lead.other}: {span(lead.win_rate, '+')}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; default all"
    )
    parser.add_argument("--game", choices=kt.GAMES, help="this game alone")
    parser.add_argument("--players", type=int, help="this player count alone")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of games")
    parser.add_argument("--workers", type=int, help="by default one for each core")
    args = parser.parse_args()
    print("compiled" if kt.COMPILED else "INTERPRETED: this will take hours")
    for part in args.parts or PARTS:
        for each in PARTS[part]():
            if args.game in (None, each.game) and args.players in (None, each.players):
                run(each, args.scale, args.workers)
