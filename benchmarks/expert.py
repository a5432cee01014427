"""Expert iteration for Tippi Toppi: learn from `hard`'s searches, search with that, and repeat.

`play` adds games to a file, and `learn` fits an apprentice to such files. Training deals come from
negative seeds.
"""

import argparse
import json
import math
import time
from pathlib import Path
from typing import Any

import numpy as np

import kartentisch as kt
from benchmarks.strength import SILENT, TEAM
from kartentisch.analysis.match import Timing, play
from kartentisch.analysis.tournament import plan_for
from kartentisch.bots.search import Trial, decide
from kartentisch.core.rng import Rng, key_from
from kartentisch.games.bots import LevelBot
from kartentisch.games.registry import levels_of
from kartentisch.games.tippi_toppi.bot import apprentice as learned
from kartentisch.games.tippi_toppi.bot.endgame import cards_left
from kartentisch.games.tippi_toppi.bot.heuristic import heuristic_for
from kartentisch.games.tippi_toppi.moves import NOTATION

DECAY = 0.8  # how much of a later search's value, and at last of the result, goes to a position


def play_games(players: int, seed: int, games: int, file: Path, learnt: dict[str, Any]) -> None:
    notes: list[dict[str, list[float]] | None] = []

    class Expert(LevelBot):
        def choose(self, view: Any) -> kt.Move:
            self._decisions += 1
            rng = Rng(self._key, self._decisions)
            rollouts: Any = levels_of(TEAM).rollouts(view, rng) if not learnt else None
            if learnt:
                parts = learnt["policy"], learnt["value"], learnt["plays"]
                rollouts = learned.ApprenticeRollouts(view, rng, *parts)
                rollouts.horizon, rollouts.is_judging = learnt["horizon"], bool(learnt["judges"])
                rollouts.budget = int(rollouts.budget * learnt["budget"])
            trial = Trial(rollouts, rollouts.shortlist())
            columns, move = dict(trial.chances), decide(trial, math.inf)
            best = columns[move]
            notes.append(
                {
                    str(it): [np.mean(own) - np.mean(best[: len(own)]) + np.mean(best), len(own)]
                    for it, own in columns.items()
                    if own
                }
            )
            return move

    bots = {"hard": lambda seed: Expert("hard", key_from(seed), None)}
    plan = plan_for(TEAM, bots, players, seed, None, 10_000, SILENT)
    for number in range(len(file.read_text().splitlines()) if file.exists() else 0, games):
        notes.clear()
        timing, began = Timing(), time.process_time()
        row, game = play(plan, number, timing)
        line = {"n": number, "bots": row.bots, "winners": row.winners, "scores": row.scores}
        line |= {"cpu": time.process_time() - began, "decisions": timing.decisions["hard"]}
        with file.open("a") as out:
            print(json.dumps(line | {"record": game.record(), "notes": notes}), file=out)


def learn(files: list[Path]) -> dict[str, Any]:
    """The policy by least squares on the moves' values; the value by logistic regression."""
    moves, leads, positions, values = [], [], [], []
    for line in (json.loads(it) for file in files for it in file.read_text().splitlines()):
        record = line["record"]
        game = kt.new_game(TEAM, record["players"], shuffles=record["shuffles"], **SILENT)
        state: Any = game.unchecked.state
        zeros = [0.0] * learned.POLICY_FEATURES, [0.0] * learned.VALUE_FEATURES
        pupil, searched = learned.Apprentice(heuristic_for(state.variant), *zeros), []
        for (seat, played), found in zip(record["moves"], line["notes"], strict=True):
            state = game.unchecked.state
            if found and cards_left(state) > 6:
                pupil.noted = []
                pupil.log_odds(state)
                positions.append(pupil.noted)
                searched.append(min(max(found[played][0], 0.0), 1.0))
                pupil.noted, trusted = [], [it for it in found]
                for move in map(NOTATION.parse, trusted):
                    pupil.score(state, seat, move, pupil.first_sight(state, seat, move))
                features = np.reshape(pupil.noted, (len(trusted), -1))
                worths = np.array([found[it][0] for it in trusted])
                chance = worths.mean().clip(0.02, 0.98)
                spread = math.sqrt(chance * (1 - chance))
                # Telling good moves apart matters more than knowing how bad a bad one is.
                weights = np.exp((worths - worths.max()) / spread / 0.3)[:, None]
                moves.append((features - features.mean(0)) * spread * weights**0.5)
                leads.append((worths - worths.mean()) * weights[:, 0] ** 0.5)
            game.play(played, seat)
        later, targets = float(bool(line["winners"])), []
        for value in reversed(searched):
            later = DECAY * later + (1 - DECAY) * value if targets else later
            targets.append(later)
        values += reversed(targets)
    policy = np.linalg.lstsq(np.concatenate(moves), np.concatenate(leads))[0]
    x, y, value_weights = np.array(positions), np.array(values), np.zeros(learned.VALUE_FEATURES)
    for _ in range(12):
        p = 1 / (1 + np.exp(-x @ value_weights))
        curvature = (x.T * (p * (1 - p))) @ x + 1e-3 * np.eye(len(value_weights))
        value_weights += np.linalg.solve(curvature, x.T @ (y - p))
    return {"policy": policy.round(4).tolist(), "value": value_weights.round(4).tolist()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("play", "learn"))
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--apprentice", type=Path, help="to write, or to search with")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--seed", type=int, default=-1)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--plays", type=int, default=1, help="of each rollout, by the apprentice")
    parser.add_argument("--horizon", type=int, default=6, help="plays after those")
    parser.add_argument("--judges", type=int, default=1, help="0 keeps the old value")
    parser.add_argument("--budget", type=float, default=1.0, help="a factor, to make times equal")
    args = parser.parse_args()
    if args.step == "learn":
        args.apprentice.write_text(json.dumps(learn(args.files)))
    else:
        how = {name: getattr(args, name) for name in ("plays", "horizon", "judges", "budget")}
        learnt = json.loads(args.apprentice.read_text()) | how if args.apprentice else {}
        play_games(args.players, args.seed, args.games, args.files[0], learnt)
