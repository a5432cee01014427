"""Teach a small network Biberbande by policy gradient, with NumPy alone.

python examples/train.py
kartentisch simulate biberbande --option rounds=1 --bots examples/train.py:trained,random
"""

import argparse
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

import kartentisch as kt
from kartentisch.adapters.gymnasium import env

Array = NDArray[np.float64]
TABLE = env("biberbande", players=2, bots="yardstick", rounds=1, move_limit=200)
WEIGHTS = "agent.npz"
HIDDEN, GAMES_PER_UPDATE, LEARNING_RATE = 32, 50, 0.01


class Agent:
    """One hidden layer, and a softmax over the legal moves."""

    def __init__(self, layers: list[Array], seed: int | None = None) -> None:
        self.layers = layers
        self.rng = np.random.default_rng(seed)

    def chances(self, features: Array, masks: Array) -> tuple[Array, Array]:
        hidden = np.tanh(features @ self.layers[0])
        logits = np.where(masks, hidden @ self.layers[1], -np.inf)
        odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
        return odds / odds.sum(axis=-1, keepdims=True), hidden

    def act(self, features: Array, mask: Array) -> int:
        chances, _ = self.chances(features, mask)
        return int(chances.cumsum().searchsorted(self.rng.random() * chances.sum(), "right"))

    def choose(self, view: kt.View) -> kt.Move:
        """With this the agent is a bot, and can sit at any table for two."""
        mask = np.array([move in view.legal_moves for move in TABLE.moves])
        return TABLE.moves[self.act(np.array(view.features()), mask)]

    def gradients(self) -> list[Array]:
        """Play some games, and see how to make the moves of the good ones likelier (REINFORCE)."""
        steps = []
        leads: list[int] = []
        for _ in range(GAMES_PER_UPDATE):
            seen, _ = TABLE.reset(seed=int(self.rng.integers(1 << 32)))
            over = cut_off = False
            while not (over or cut_off):
                action = self.act(seen["observation"], seen["action_mask"])
                steps.append((seen["observation"], seen["action_mask"], action))
                seen, _, over, cut_off, _ = TABLE.step(action)
            own, other = TABLE.game.scores  # the margin teaches more than who won
            leads += [other - own] * (len(steps) - len(leads))
        features, masks, actions = map(np.array, zip(*steps, strict=True))
        advantages = (np.array(leads) - np.mean(leads)) / (np.std(leads) + 1e-9)
        chances, hidden = self.chances(features, masks)
        pull = (np.eye(len(TABLE.moves))[actions] - chances) * advantages[:, None]
        return [features.T @ (pull @ self.layers[1].T * (1 - hidden**2)), hidden.T @ pull]


def trained(seed: int | None = None) -> Agent:
    """The agent that the last run left in the current folder."""
    with np.load(WEIGHTS) as saved:
        return Agent(list(saved.values()), seed)


def report(label: str, layers: list[Array], games: int) -> None:
    def agent(seed: int) -> Agent:
        return Agent(layers, seed)

    result = kt.simulate("biberbande", [agent, "yardstick"], games, seed=1, workers=1, rounds=1)
    print(label, result, sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--updates", type=int, default=1000)
    parser.add_argument("--test-games", type=int, default=2000)
    arguments = parser.parse_args()
    rng = np.random.default_rng(1)
    sizes = (TABLE.reset()[0]["observation"].size, HIDDEN, len(TABLE.moves))
    agent = Agent([rng.normal(0, 0.1, shape) for shape in pairwise(sizes)], seed=1)
    report("Before training:", agent.layers, arguments.test_games)
    squares = [np.ones_like(layer) for layer in agent.layers]
    for _ in range(arguments.updates):
        for layer, square, gradient in zip(agent.layers, squares, agent.gradients(), strict=True):
            square += 0.05 * (gradient**2 - square)  # RMSProp
            layer += LEARNING_RATE * gradient / (np.sqrt(square) + 1e-6)
    report("\nAfter training:", agent.layers, arguments.test_games)
    np.savez(WEIGHTS, *agent.layers)


if __name__ == "__main__":
    main()
