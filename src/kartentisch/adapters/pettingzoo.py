"""Each game as a PettingZoo AEC environment."""

import random
from typing import Any, ClassVar, SupportsIndex

from kartentisch.analysis.extras import needing

with needing("pettingzoo", "gymnasium", purpose="The PettingZoo adapter"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

from kartentisch.adapters import _rendering, _spaces
from kartentisch.adapters._episode import Episode, Seating
from kartentisch.adapters._layout import in_turns
from kartentisch.core.checks import integer
from kartentisch.core.game import MOVE_LIMIT, Game

__all__ = ["KartentischEnv", "env"]


class KartentischEnv(AECEnv):  # type: ignore[misc]  # PettingZoo has no types
    """Agent `player_N` has seat N, and action N is `moves[N]`. Get one from `env`."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "kartentisch_v1",
        "render_modes": _rendering.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, seating: Seating, render_mode: str | None) -> None:
        super().__init__()
        layout = seating.layout
        self.moves = layout.moves
        self.feature_names = layout.feature_names()
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(layout.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {a: _spaces.observation_space(layout) for a in self._seats}
        self.action_spaces = {agent: spaces.Discrete(layout.actions) for agent in self._seats}
        self._seating = seating
        self._seeds = random.Random()
        self._begun: Episode | None = None

    @property
    def game(self) -> Game:
        """The game being played, for `view`, `record` and so on. Move only through `step`."""
        return self._episode.game

    @property
    def _episode(self) -> Episode:
        if self._begun is None:
            raise RuntimeError("there is no game yet: call reset() first")
        return self._begun

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: object = None) -> None:
        """Deal as `new_game` does for `seed`. Later resets without one follow from it."""
        seeds = _spaces.DealSeeds(None if seed is None else integer("seed", seed), self._seeds)
        self._begun = self._seating.begin(seeds, True)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[self._begun.actor()]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        return _spaces.observe(self._episode, self._seats[agent])

    def step(self, action: SupportsIndex | None) -> None:
        """An action that the mask rules out raises `IllegalMove`, and changes nothing."""
        episode, game = self._episode, self.game
        if episode.has_ended():
            if not self.agents:
                raise RuntimeError("the game is over: call reset()")
            self._was_dead_step(action)
            return
        _spaces.act(episode, action)
        if game.is_over:
            returns = episode.layout.returns(game.scores, game.winners)
            self.rewards = dict(zip(self.agents, returns, strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {a: {"scores": game.scores, "winners": game.winners} for a in self.agents}
        else:
            self.agent_selection = self.agents[episode.actor()]
            if episode.has_ended():
                self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        """The table as a spectator sees it."""
        return _rendering.rendered(self.game.view(None), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


def env(
    name: str,
    players: SupportsIndex = 2,
    *,
    signals: bool = False,
    move_limit: SupportsIndex = MOVE_LIMIT,
    render_mode: str | None = None,
    **options: object,
) -> KartentischEnv:
    """An AEC environment, truncated after `move_limit` moves. The game's options are keywords."""
    layout = in_turns(name, players, options, bool(signals))
    seating = Seating(layout, _spaces.checked_limit(move_limit))
    return KartentischEnv(seating, _rendering.checked_mode(render_mode))
