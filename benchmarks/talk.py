"""What talk is worth in Tippi Toppi: each team plays the same deals silent, and then talking."""

import argparse
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

import kartentisch as kt
from benchmarks.signals import is_true
from benchmarks.strength import SEED, TEAM, span
from kartentisch.analysis.standings import rate_difference
from kartentisch.games.tippi_toppi.view import TippiToppiView

TEAMS = ("hard,medium", "hard,hard", "hard,half", "medium,medium")


class Half:
    """`medium`, but every second signal passes it by."""

    def __init__(self, seed: int) -> None:
        self._bot, self._seed = kt.bot("medium", seed=seed), seed
        self.signals = self._bot.signals

    def choose(self, view: TippiToppiView) -> kt.Move:
        heard = [
            it
            for it in view.signals
            if random.Random(f"{self._seed} {it.move} {it.piles}").random() < 0.5
        ]
        return self._bot.choose(replace(view, signals=tuple(heard)))


class Outcome(NamedTuple):
    is_won: bool
    turns: int
    said: Counter[str]
    false: int


def play(team: str, talk: str, seed: int, deal: int) -> Outcome:
    levels, rng = team.split(","), random.Random(f"{seed} {deal}")
    options: dict[str, Any] = {"tasks": 20, "talk": talk, "first": deal % len(levels)}
    game = kt.new_game(TEAM, len(levels), seed=rng.getrandbits(48), **options)
    seeds = [rng.getrandbits(32) for _ in levels]
    bots: list[Any] = [
        Half(own) if level == "half" else kt.bot(level, seed=own)
        for level, own in zip(levels, seeds, strict=True)
    ]
    said: Counter[str] = Counter()
    turns = false = 0
    while not game.is_over:
        for seat, bot in enumerate(bots):
            for signal in bot.signals(game.view(seat)):
                false += not is_true(game, seat, signal)
                said[signal.says] += 1
                game.play(signal, seat)
        game.play(bots[game.to_move[0]].choose(game.view(game.to_move[0])))
        turns += 1
    return Outcome(bool(game.winners), turns, said, false)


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
        for team in args.teams:
            games = [partial(play, team, talk, SEED) for talk in ("silent", args.talk)]
            report(team, args.talk, *(list(pool.map(it, range(args.deals))) for it in games))
