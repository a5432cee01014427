"""Each game as a PettingZoo AEC environment."""

import random
from typing import Any, ClassVar, SupportsIndex

from kartentisch.analysis.extras import needing

with needing("pettingzoo", "gymnasium", purpose="The PettingZoo adapter"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

from kartentisch.adapters import _spaces
from kartentisch.adapters._encoding import Encoding
from kartentisch.core.checks import integer
from kartentisch.core.game import MOVE_LIMIT, Game

__all__ = ["KartentischEnv", "env"]


class KartentischEnv(AECEnv):  # type: ignore[misc]  # PettingZoo has no types
    """Agent `player_N` has seat N, and action N is `moves[N]`. Get one from `env`."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "kartentisch_v1",
        "render_modes": _spaces.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, encoding: Encoding, move_limit: int, render_mode: str | None) -> None:
        super().__init__()
        self.moves = encoding.moves
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(encoding.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {a: _spaces.observation_space(encoding) for a in self._seats}
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in self._seats}
        self._encoding = encoding
        self._move_limit = move_limit
        self._seeds = random.Random()
        self._game: Game | None = None

    @property
    def game(self) -> Game:
        """The game being played, for `view`, `record` and so on. Move only through `step`."""
        if self._game is None:
            raise RuntimeError("there is no game yet: call reset() first")
        return self._game

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: object = None) -> None:
        """Deal as `new_game` does for `seed`. Later resets without one follow from it."""
        game = None
        if seed is not None:
            self._seeds.seed(number := integer("seed", seed))
            game = self._encoding.deal(number)
        while game is None or game.is_over:  # a deal alone can decide a game
            game = self._encoding.deal(self._seeds.getrandbits(64))
        self._game = game
        self._moves_left = self._move_limit
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[game.to_move[0]]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        return self._encoding.observe(self.game, self._seats[agent])

    def step(self, action: SupportsIndex | None) -> None:
        """An action that the mask rules out raises `IllegalMove`, and changes nothing."""
        game = self.game
        if game.is_over or not self._moves_left:
            if not self.agents:
                raise RuntimeError("the game is over: call reset()")
            self._was_dead_step(action)
            return
        game.play(self._encoding.playable(action))
        self._moves_left -= 1
        if game.is_over:
            returns = self._encoding.returns(game.scores, game.winners)
            self.rewards = dict(zip(self.agents, returns, strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {a: {"scores": game.scores, "winners": game.winners} for a in self.agents}
        else:
            self.agent_selection = self.agents[game.to_move[0]]
            if not self._moves_left:
                self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as a spectator sees it."""
        return _spaces.rendered(self.game.view(None), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


def env(
    name: str,
    players: SupportsIndex = 2,
    *,
    move_limit: SupportsIndex = MOVE_LIMIT,
    render_mode: str | None = None,
    **options: object,
) -> KartentischEnv:
    """An AEC environment, truncated after `move_limit` moves. The game's options are keywords."""
    encoding = Encoding(name, players, options)
    return KartentischEnv(
        encoding, _spaces.checked_limit(move_limit), _spaces.checked_mode(render_mode)
    )
