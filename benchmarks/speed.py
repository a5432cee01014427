"""Decisions per CPU second in random four-player games, deals included, beside other engines.

Also checks that time and memory per move do not grow with the length of a game.
"""

import argparse
import random
import time
import tracemalloc
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

import pyspiel
import rlcard

import kartentisch as kt
from kartentisch.core.rng import Rng, key_from
from kartentisch.core.shuffling import Shuffler
from kartentisch.core.state import play_out
from kartentisch.games.registry import spec_of

PLAYERS = 4

# Plays some games and returns how many decisions they took.
Batch = Callable[[], float]


def ours_from_python(name: str) -> Batch:
    chance = random.Random(1)

    def one_game() -> int:
        game = kt.new_game(name, PLAYERS, seed=chance.getrandbits(32))
        decisions = 0
        while not game.is_over and decisions < kt.MOVE_LIMIT:
            game.play(chance.choice(game.legal_moves()))
            decisions += 1
        return decisions

    return one_game


def ours_compiled(name: str) -> Batch:
    spec = spec_of(name)
    _, options = spec.check(PLAYERS, {})
    rng = Rng(key_from(1))
    shuffler = Shuffler(rng)

    def games() -> int:
        decisions = 0
        for _ in range(50):
            state = spec.setup(PLAYERS, options, shuffler)
            state.deal()
            decisions += play_out(state, rng, kt.MOVE_LIMIT)
        return decisions

    return games


def _openspiel(name: str) -> "pyspiel.Game":
    return pyspiel.load_game(name, {"players": PLAYERS} if name == "crazy_eights" else {})


def openspiel_from_python(name: str) -> Batch:
    game, chance = _openspiel(name), random.Random(1)

    def one_game() -> int:
        state = game.new_initial_state()
        decisions = 0
        while not state.is_terminal():
            # Dealing by legal_actions is OpenSpiel's quickest way; chance_outcomes is slower.
            decisions += not state.is_chance_node()
            state.apply_action(chance.choice(state.legal_actions()))
        return decisions

    return one_game


def openspiel_in_cpp(name: str) -> Batch:
    game, seeds = _openspiel(name), range(200)

    def played() -> Iterator["pyspiel.State"]:
        bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(PLAYERS)]
        for seed in seeds:
            state = game.new_initial_state()
            pyspiel.evaluate_bots(state, bots, seed)
            yield state

    # The same games are played each time, so counting their decisions stays off the clock.
    decisions = sum(step.player >= 0 for state in played() for step in state.full_history())

    def games() -> int:
        deque(played(), maxlen=0)
        return decisions

    return games


def uno_from_python() -> Batch:
    game, chance = rlcard.make("uno", config={"seed": 1}).game, random.Random(1)
    game.configure({"game_num_players": PLAYERS})

    def one_game() -> int:
        game.init_game()
        decisions = 0
        while not game.is_over():
            game.step(chance.choice(game.get_legal_actions()))
            decisions += 1
        return decisions

    return one_game


def rate(batch: Batch, seconds: float) -> float:
    decisions, start = 0.0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        decisions += sum(batch() for _ in range(5))
    return decisions / spent


def compare(seconds: float, rounds: int) -> None:
    batches = {("uno", "Python"): uno_from_python()}
    for name in ("crazy_eights", "hearts"):
        batches[name, "Python"] = openspiel_from_python(name)
        batches[name, "native"] = openspiel_in_cpp(name)
    for name in kt.GAMES:
        batches[name, "Python"] = ours_from_python(name)
        batches[name, "native"] = ours_compiled(name)
    # A shared machine has slow spells, so the engines take turns and each one's best round counts.
    runs = [{key: rate(batch, seconds) for key, batch in batches.items()} for _ in range(rounds)]
    rates = {key: max(run[key] for run in runs) for key in batches}
    for (name, loop), found in sorted(rates.items(), key=lambda item: item[0][1]):
        ratio = found / rates["crazy_eights", loop]
        print(f"{name:14} {loop:6} loop {found:12,.0f} decisions/s {ratio:6.2f}x crazy_eights")


def stalling_move(game: kt.Game) -> None:
    """Play on without ever ending the round, asking for the mover's view as a bot would."""
    moves = game.view(game.to_move[0]).legal_moves
    idle = [move for move in moves if move.verb in ("pickup", "pass", "discard", "draw")]
    # Whoever lays a card leaves a stack for the next to pick up, so the cards just go round.
    game.play((idle or [move for move in moves if str(move).endswith(" h1")])[0])


def chatting_move(game: kt.Game) -> None:
    """A game that cannot be stalled can still grow, by its signals."""
    game.play(game.view(0).legal_signals[0], 0)


def growth(name: str, stretch: int = 2_000, age: int = 100_000) -> None:
    def stepper(moves: int) -> Callable[[], None]:
        game = kt.new_game(name, 3, seed=1)  # an odd number, so that all lay and pick up in turn
        step = partial(chatting_move if game.legal_signals(0) else stalling_move, game)
        for _ in range(moves):
            step()
        return step

    def cost(step: Callable[[], None], meter: Callable[[], float]) -> float:
        before = meter()
        for _ in range(stretch):
            step()
        return (meter() - before) / stretch

    old = stepper(age)
    pairs = [[cost(step, time.process_time) for step in (stepper(0), old)] for _ in range(15)]
    early, late = (1e6 * min(column) for column in zip(*pairs, strict=True))
    tracemalloc.start()
    small, large = (cost(s, lambda: tracemalloc.get_traced_memory()[0]) for s in (stepper(0), old))
    tracemalloc.stop()
    print(
        f"{name:14} a move with its view: {early:.1f} µs and {small:.0f} B at first, "
        f"{late:.1f} µs and {large:.0f} B after {age:,} moves"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.5, help="per engine and round")
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    print("compiled" if kt.COMPILED else "INTERPRETED: install the wheel for real figures")
    compare(args.seconds, args.rounds)
    for game_name in kt.GAMES:
        growth(game_name)
