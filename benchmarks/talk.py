"""What talk is worth in Tippi Toppi: each team plays the same deals silent, and then talking."""

import argparse
import dataclasses
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec.structs import replace

import kartentisch as kt
from benchmarks.signals import is_true
from benchmarks.strength import SEED, SILENT, TEAM, span
from kartentisch.analysis.entrants import entrant
from kartentisch.analysis.match import Timing, play
from kartentisch.analysis.standings import rate_difference
from kartentisch.analysis.tournament import plan_for
from kartentisch.core.rng import key_from
from kartentisch.games.bots import LevelBot
from kartentisch.games.records import Record

TEAMS = ("hard,medium", "hard,hard", "hard,half")


class Half(LevelBot):
    """`medium`, but every second signal passes it by."""

    def __init__(self, seed: int) -> None:
        super().__init__("medium", key_from(seed), None)
        self._seed = seed

    def choose(self, view: Any) -> kt.Move:
        heard = tuple(it for it in view.signals if it.seat == view.seat or self._hears(it))
        # A `can` that it has missed is no silence to draw conclusions from.
        missed = {it.seat for it in view.signals if it not in heard and it.move.says == "can"}
        cans = tuple(0 if seat in missed else count for seat, count in enumerate(view.cans))
        return super().choose(replace(view, signals=heard, cans=cans))

    def _hears(self, signal: Any) -> bool:
        return random.Random(f"{self._seed} {signal.move} {signal.piles}").random() < 0.5


class Outcome(NamedTuple):
    is_won: bool
    turns: int
    said: Counter[str]
    false: int


def play_deal(team: str, talk: str, deal: int) -> Outcome:
    """The deals and the bots' seeds are those of `strength`. The partners take turns to begin."""
    seats = [entrant(Half if level == "half" else level) for level in team.split(",")]
    plan = plan_for(TEAM, "medium", len(seats), SEED, None, 10_000, SILENT | {"talk": talk})
    first = deal % len(seats)
    plan = dataclasses.replace(plan, lineups=((*seats[first:], *seats[:first]),))
    _, game = play(plan, deal, Timing())
    steps: list[Any] = list(pairwise(Record(game).mainline()))
    given = [(before.game, it.seat, it.move) for before, it in steps if it.move.is_signal]
    said = Counter(signal.says for *_, signal in given)
    false = sum(not is_true(*it) for it in given)
    return Outcome(bool(game.winners), len(steps) - len(given), said, false)


def report(team: str, talk: str, silent: list[Outcome], talking: list[Outcome]) -> None:
    pairs = enumerate(zip(silent, talking, strict=True))
    lead = rate_difference({deal: [ours.is_won - theirs.is_won] for deal, (theirs, ours) in pairs})
    before, after = (100 * sum(it.is_won for it in each) / len(each) for each in (silent, talking))
    said, turns = sum((it.said for it in talking), Counter()), sum(it.turns for it in talking)
    print(
        f"{team}, {len(silent)} deals: silent {before:.1f}, {talk} {after:.1f}, {span(lead, '+')}"
    )
    kinds = ", ".join(f"{says} {count / turns:.2f}" for says, count in said.most_common())
    false = f"{sum(it.false for it in talking)} of {said.total()} false"
    print(f"  {said.total() / turns:.2f} signals a turn ({kinds}), {false}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teams", nargs="*", default=TEAMS, help="levels, or half, with commas")
    parser.add_argument("--talk", choices=("limited", "free"), default="limited")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--workers", type=int, help="by default one for each core")
    args = parser.parse_args()
    print("compiled" if kt.COMPILED else "INTERPRETED: this will take hours")
    with ProcessPoolExecutor(args.workers) as pool:

        @cache
        def outcomes(team: str, talk: str) -> list[Outcome]:
            return list(pool.map(partial(play_deal, team, talk), range(args.deals)))

        for team in args.teams:
            silent = outcomes(team.replace("half", "medium"), "silent")  # there they are the same
            report(team, args.talk, silent, outcomes(team, args.talk))
