"""One seat of a game as a Gymnasium environment. Bots play the others."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

from kartentisch.analysis.extras import needing

with needing("gymnasium", purpose="The Gymnasium adapter"):
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray

from kartentisch.adapters import _spaces
from kartentisch.adapters._encoding import Encoding
from kartentisch.analysis.entrants import BotSource, entrants, fill
from kartentisch.bots.levels import Bot
from kartentisch.core.checks import integer
from kartentisch.core.errors import IllegalMove
from kartentisch.core.game import MOVE_LIMIT, Game

__all__ = ["SeatEnv", "env"]

ILLEGAL_REWARD = -0.01
Observation = dict[str, Any]


class SeatEnv(gymnasium.Env[Observation, np.int64]):
    """Action N is `moves[N]`. The bots' moves happen inside `step`.

    Gymnasium expects every action to be allowed. So one that the mask rules out moves nothing,
    costs `ILLEGAL_REWARD`, counts towards the limit and has its reason in `info["illegal"]`.
    """

    metadata = {"render_modes": _spaces.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        name: str,
        players: SupportsIndex = 2,
        *,
        bots: str | Sequence[BotSource] = "medium",
        seat: SupportsIndex = 0,
        move_limit: SupportsIndex = MOVE_LIMIT,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        self._encoding = encoding = Encoding(name, players, options)
        self._entrants = fill(entrants(bots), encoding.players - 1) if encoding.players > 1 else []
        self._move_limit = _spaces.checked_limit(move_limit)
        self._game: Game | None = None
        self.seat = integer("seat", seat, range(encoding.players))
        self.moves = encoding.moves
        self.render_mode = _spaces.checked_mode(render_mode)
        self.observation_space = _spaces.observation_space(encoding)
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))

    @property
    def game(self) -> Game:
        """The game being played, for `view`, `record` and so on. Move only through `step`."""
        if self._game is None:
            raise gymnasium.error.ResetNeeded("there is no game yet: call reset() first")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=None if seed is None else integer("seed", seed))
        others = [seat for seat in range(self._encoding.players) if seat != self.seat]
        while True:  # a game can end before this seat has moved
            self._game = self._encoding.deal(self._seed())
            self._bots: dict[int, Bot] = {
                seat: entrant.make(self._seed(), None)
                for seat, entrant in zip(others, self._entrants, strict=True)
            }
            self._moves_left = MOVE_LIMIT
            self._let_bots_move()
            if not self._game.is_over:
                break
        self._moves_left = self._move_limit
        return self._observe(), {}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game = self.game
        if game.is_over or self._moves_left <= 0:
            raise gymnasium.error.ResetNeeded("the game is over: call reset()")
        self._encoding.move(action)  # outside the action space is a bug, not a bad choice
        reward = 0.0
        info: dict[str, Any] = {}
        self._moves_left -= 1
        try:
            game.play(self._encoding.playable(action), self.seat)
        except IllegalMove as refusal:
            reward, info = ILLEGAL_REWARD, {"illegal": str(refusal)}
        self._let_bots_move()
        if game.is_over:
            reward = self._encoding.returns(game.scores, game.winners)[self.seat]
            info = {"scores": game.scores, "winners": game.winners}
        truncated = not game.is_over and self._moves_left <= 0
        return self._observe(), reward, game.is_over, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that Stable-Baselines3's MaskablePPO looks for."""
        return self._encoding.mask(self.game.legal_moves(self.seat)).astype(np.bool_)

    def render(self) -> Any:
        """The table as this seat knows it."""
        return _spaces.rendered(self.game.view(self.seat), self.render_mode)

    def _seed(self) -> int:
        return int(self.np_random.integers(1 << 32))

    def _let_bots_move(self) -> None:
        game = self.game
        while not game.is_over and self._moves_left > 0 and game.to_move[0] != self.seat:
            seat = game.to_move[0]
            game.play(self._bots[seat].choose(game.view(seat)), seat)
            self._moves_left -= 1

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self._encoding.observe(self.game, self.seat)


env = SeatEnv

gymnasium.register("Kartentisch-v1", entry_point=f"{__name__}:SeatEnv")
