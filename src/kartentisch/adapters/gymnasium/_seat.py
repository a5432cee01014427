"""One seat of a game as a Gymnasium environment. Bots play the others."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from kartentisch.adapters import _rendering, _spaces
from kartentisch.adapters._episode import ILLEGAL_REWARD, Episode
from kartentisch.adapters._layout import action_of, in_turns
from kartentisch.adapters._spaces import Observation
from kartentisch.analysis.entrants import BotSource
from kartentisch.core.checks import integer
from kartentisch.core.errors import IllegalMove
from kartentisch.core.game import MOVE_LIMIT, Game

SEEDS = 1 << 32


class SeatEnv(gymnasium.Env[Observation, np.int64]):
    """Action N is `moves[N]`. The bots' moves happen inside `step`.

    Gymnasium expects every action to be allowed. So one that the mask rules out moves nothing,
    costs `ILLEGAL_REWARD`, counts towards the limit and has its reason in `info["illegal"]`.
    """

    metadata = {"render_modes": _rendering.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        name: str,
        players: SupportsIndex = 2,
        *,
        bots: str | Sequence[BotSource] = "medium",
        seat: SupportsIndex = 0,
        think: float | None = None,
        signals: bool = False,
        move_limit: SupportsIndex = MOVE_LIMIT,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        layout = in_turns(name, players, options, bool(signals))
        self._seating = _spaces.against_bots(layout, move_limit, seat, bots, think)
        self._begun: Episode | None = None
        self.seat: int = self._seating.seat
        self.moves = layout.moves
        self.feature_names = layout.feature_names()
        self.render_mode = _rendering.checked_mode(render_mode)
        self.observation_space = _spaces.observation_space(layout)
        self.action_space = gymnasium.spaces.Discrete(layout.actions)

    @property
    def game(self) -> Game:
        """The game being played, for `view`, `record` and so on. Move only through `step`."""
        return self._episode.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=None if seed is None else integer("seed", seed))
        self._begun = self._seating.begin(lambda: int(self.np_random.integers(SEEDS)), True)
        return self._observe(), {}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode, game = self._episode, self.game
        if episode.has_ended():
            raise gymnasium.error.ResetNeeded("the game is over: call reset()")
        number = action_of(episode.layout, action)  # outside the space is a bug, not a bad choice
        reward = 0.0
        info: dict[str, Any] = {}
        try:
            _spaces.act(episode, number)
        except IllegalMove as refusal:
            episode.moves_left -= 1
            reward, info = ILLEGAL_REWARD, {"illegal": str(refusal)}
        episode.let_bots_act()
        if game.is_over:
            reward = episode.layout.worth(game.scores, game.winners, self.seat)
            info = {"scores": game.scores, "winners": game.winners}
        truncated = not game.is_over and episode.has_ended()
        return self._observe(), reward, game.is_over, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that Stable-Baselines3's MaskablePPO looks for."""
        return _spaces.mask(self._episode, self.seat).view(np.bool_)

    def render(self) -> Any:
        """The table as this seat knows it."""
        return _rendering.rendered(self.game.view(self.seat), self.render_mode)

    @property
    def _episode(self) -> Episode:
        if self._begun is None:
            raise gymnasium.error.ResetNeeded("there is no game yet: call reset() first")
        return self._begun

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return _spaces.observe(self._episode, self.seat)
