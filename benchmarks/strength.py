"""How often the bots win, with 95% intervals, on deals that no tuning has seen."""

import argparse
from collections.abc import Iterator
from typing import Any, NamedTuple

import kartentisch as kt

SEED = 2026
ISMCTS = "kartentisch.adapters.openspiel:ismcts"
RIVALS = ("biberbande", "tap-the-stack")
TEAM = "tippi-toppi"


class Match(NamedTuple):
    game: str
    players: int
    bots: tuple[str, ...]
    games: int
    options: dict[str, Any]
    target: int | None = None


def targets() -> Iterator[Match]:
    """`hard` against the yardsticks."""
    for game, players, games, target in [
        ("biberbande", 2, 1600, 61),
        ("biberbande", 4, 400, 35),
        ("tap-the-stack", 2, 200, 98),
        ("tap-the-stack", 4, 120, 86),
    ]:
        yield Match(game, players, ("hard", "yardstick"), games, {}, target)
    for players, row in {1: (87, 64, 30), 2: (95, 86, 60), 4: (96, 90, 72)}.items():
        for tasks, target in zip((12, 16, 20), row, strict=True):
            options = {"tasks": tasks, "talk": "silent"}
            games = 400 if (players, tasks) == (2, 20) else 200
            yield Match(TEAM, players, ("hard", "yardstick"), games, options, target)
    for players, target in {2: 68, 4: 78}.items():
        yield Match(TEAM, players, ("hard",), 800 // players, {"tasks": 20}, target)


def levels() -> Iterator[Match]:
    """Each level against the one below."""
    for game in RIVALS:
        yield Match(game, 2, ("medium", "easy"), 2000, {})
        yield Match(game, 2, ("medium", "yardstick"), 2000, {})
        yield Match(game, 4, ("medium", "yardstick"), 2000, {})
    yield Match("biberbande", 2, ("hard", "medium"), 400, {})
    yield Match("tap-the-stack", 2, ("hard", "medium"), 50, {})
    yield Match("tap-the-stack", 4, ("hard", "medium"), 60, {})
    yield Match(TEAM, 2, ("hard", "medium", "easy"), 60, {"tasks": 20})


def openspiel() -> Iterator[Match]:
    """`hard` against OpenSpiel's search, both with the same time for a decision."""
    think = {"think": 0.05}
    yield Match("biberbande", 2, ("hard", ISMCTS), 200, think)
    yield Match("tap-the-stack", 2, ("hard", ISMCTS), 16, think | {"limit": 1})
    yield Match(TEAM, 2, ("hard", ISMCTS), 40, think | {"talk": "silent", "tasks": 20})


def lobby() -> Iterator[Match]:
    """What the lobby says of each difficulty: the game's `win_rates.py`."""
    for players in range(1, 5):
        for tasks in (6, 12, 14, 16, 18, 20):
            yield Match(TEAM, players, ("easy", "medium"), 600, {"tasks": tasks})
            yield Match(TEAM, players, ("hard",), 60, {"tasks": tasks})


PARTS = {part.__name__: part for part in (targets, levels, openspiel, lobby)}


def span(estimate: Any, sign: str = "") -> str:
    mean, low, high = (100 * x for x in (estimate.mean, estimate.low, estimate.high))
    return f"{mean:{sign}.1f} ({low:{sign}.1f} to {high:{sign}.1f})"


def run(match: Match, scale: float) -> None:
    games = max(2, round(match.games * scale / match.players)) * match.players
    result = kt.simulate(
        match.game, match.bots, games, players=match.players, seed=SEED, **match.options
    )
    target = "" if match.target is None else f", target {match.target}"
    print(f"{match.game}, {match.players} players {match.options}, {games} games{target}")
    for standing in result.standings.values():
        mean, longest = 1000 * standing.seconds_per_decision, 1000 * standing.longest_decision
        times = f"{mean:.1f} ms a decision, {longest:.0f} at most, {standing.unfinished} unfinished"
        print(f"  {standing.bot}: {span(standing.win_rate)}, {times}", flush=True)
    for difference in result.differences:
        print(
            f"  {difference.bot} - {difference.other}: {span(difference.win_rate, '+')}", flush=True
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; default all"
    )
    parser.add_argument("--game", choices=kt.GAMES, help="this game alone")
    parser.add_argument("--players", type=int, help="this player count alone")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of games")
    args = parser.parse_args()
    print("compiled" if kt.COMPILED else "INTERPRETED: this will take hours")
    for part in args.parts or PARTS:
        for each in PARTS[part]():
            if args.game in (None, each.game) and args.players in (None, each.players):
                run(each, args.scale)
