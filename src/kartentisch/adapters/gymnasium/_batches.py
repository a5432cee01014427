"""Many games a call, as Gymnasium's `VectorEnv`."""

import random
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from kartentisch.adapters import _rendering, _spaces
from kartentisch.adapters._episode import EVERY_SEAT, ILLEGAL_REWARD, Seating
from kartentisch.adapters._episodes import Episodes, Outcome
from kartentisch.adapters._features import divide, parts_of
from kartentisch.adapters._layout import in_turns
from kartentisch.adapters._spaces import Observation
from kartentisch.adapters.gymnasium._seat import SEEDS
from kartentisch.analysis.entrants import BotSource
from kartentisch.core.checks import integer
from kartentisch.core.errors import IllegalMove, quote
from kartentisch.core.game import MOVE_LIMIT
from kartentisch.core.view import View

Info = dict[str, Any]
Flags = NDArray[np.bool_]

_MOST_GAMES = 1 << 20
_SEEDS_AT_ONCE = 128


class _DrawnSeeds:
    """Those that `SeatEnv` draws from its `np_random`, which is quicker for many at once."""

    def __init__(self, seed: int | None) -> None:
        self._rng = np.random.default_rng(seed)
        self._left = array("I")

    def __call__(self) -> int:
        if not self._left:
            drawn = self._rng.integers(SEEDS, size=_SEEDS_AT_ONCE, dtype=np.uint32)
            self._left.frombytes(drawn[::-1].tobytes())
        return self._left.pop()


class _Batch(VectorEnv[Observation, Any, Any]):
    metadata = {  # noqa: RUF012
        "render_modes": ["ansi", "rgb_array"],
        "render_fps": 1,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        seating: Seating,
        num_envs: SupportsIndex,
        autoreset_mode: AutoresetMode | str,
        copy: bool,
        render_mode: str | None,
        max_episode_steps: SupportsIndex | None,
    ) -> None:
        layout, is_self_play = seating.layout, seating.seat == EVERY_SEAT
        self.num_envs = integer("num_envs", num_envs, range(1, _MOST_GAMES + 1))
        self.moves = layout.moves
        self.feature_names = layout.feature_names()
        self.render_mode = _rendering.checked_mode(render_mode)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        seat: dict[str, Any] = {"seat": spaces.Discrete(layout.players)} if is_self_play else {}
        self.single_observation_space = _spaces.observation_space(layout, **seat)
        self.single_action_space = spaces.Discrete(layout.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._seating, self._layout, self._copy = seating, layout, copy
        self._episodes = Episodes(seating, self.num_envs)
        self._parts = parts_of(self._episodes.features).reshape(self.num_envs, -1)
        self._seen: Observation = {}
        self._ended = np.zeros(self.num_envs, bool)
        self._steps = np.zeros(self.num_envs, int)
        self._most_steps = 0
        if max_episode_steps is not None:
            self._most_steps = integer("max_episode_steps", max_episode_steps, range(1, 1 << 62))

    def __copy__(self) -> "_Batch":
        return deepcopy(self)

    def __getstate__(self) -> Info:
        """The arrays share their memory with the episodes, so a copy makes its own."""
        return self.__dict__ | {"_parts": None, "_seen": bool(self._seen)}

    def __setstate__(self, state: Info) -> None:
        self.__dict__ |= state | {"_seen": {}}
        self._parts = parts_of(self._episodes.features).reshape(self.num_envs, -1)
        if state["_seen"]:
            self._observe_all()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """One `seed` gives game `i` the seed `seed + i`. `options["reset_mask"]` picks games."""
        seeds, is_first = self._one_seed_each(seed), not self._seen
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, one a game")
        if is_first and not chosen.all():
            raise ResetNeeded("there are no games yet: first call reset() without a mask")
        with self._bots_at_work():
            for index in np.flatnonzero(chosen).tolist():
                if is_first or seeds[index] is not None:
                    self._episodes.seed(index, self._seed_source(seeds[index]))
                else:
                    self._episodes.restart(index)
        super().reset(seed=seeds[0])  # for `np_random` and `np_random_seed`
        self._ended &= ~chosen
        self._steps[chosen] = 0
        return self._observe_all(), {}

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        chosen = self._checked(actions)
        actors = self._seen["seat"].copy() if "seat" in self._seen else None
        self._blank()
        with self._bots_at_work():
            outcome = self._episodes.step(chosen)
        terminated, truncated = self._flags(outcome.finished), self._flags(outcome.truncated)
        rewards, info = np.zeros(self.num_envs), self._info(outcome, terminated)
        rewards[outcome.illegal] = ILLEGAL_REWARD
        if outcome.finished:
            seats = self._seating.seat if actors is None else actors[terminated]
            rewards[terminated] = info["returns"][terminated, seats]
        if self._most_steps:
            truncated |= self._count_steps()
        self._ended = terminated | truncated
        if self.autoreset_mode == AutoresetMode.SAME_STEP and self._ended.any():
            with self._bots_at_work():
                info = self._restart_at_once(info)
        return self._finished_observation(), rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        """The last observation's masks, as booleans."""
        masks: Flags = self._observation()["action_mask"].astype(bool)
        return masks

    def view(self, index: SupportsIndex) -> View:
        """What the observation of game `index` was made from."""
        self._observation()
        episode = self._episodes.episode(integer("index", index, range(self.num_envs)))
        seat = self._seating.seat
        return episode.game.view(episode.actor() if seat == EVERY_SEAT else seat)

    def render(self) -> tuple[Any, ...] | None:
        mode = self.render_mode
        views = map(self.view, range(self.num_envs))
        return tuple(_rendering.rendered(view, mode) for view in views) if mode else None

    def _seed_source(self, seed: int | None) -> Callable[[], int]:
        """It gives the seeds that the single environment would use."""
        raise NotImplementedError

    @contextmanager
    def _bots_at_work(self) -> Iterator[None]:
        """After a bot's failure or Ctrl-C, some games have moved on and others have not."""
        try:
            yield
        except BaseException as error:
            self._seen = {}
            error.add_note(f"This was in game {self._episodes.stepping}. The batch needs reset().")
            raise

    def _one_seed_each(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if np.ndim(seed) == 0:
            seed = range(integer("seed", seed), integer("seed", seed) + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"there are {self.num_envs} games, but {len(seed)} seeds")
        return [None if one is None else integer("seed", one, range(1 << 62)) for one in seed]

    def _observation(self) -> Observation:
        if not self._seen:
            raise ResetNeeded("there are no games yet: call reset() first")
        return self._seen

    def _checked(self, actions: Any) -> list[int]:
        self._observation()
        if self.autoreset_mode == AutoresetMode.DISABLED and self._ended.any():
            raise ResetNeeded(f"game {self._ended.argmax()} is over: reset it with a reset_mask")
        given, limit = np.asarray(actions), self._layout.actions
        if given.shape != (self.num_envs,):
            shape = f"({self.num_envs},), one a game"
            raise ValueError(f"actions must have the shape {shape}, not {given.shape}")
        if given.dtype.kind not in "iuf":
            raise ValueError(f"actions must be numbers, not of the type {given.dtype}")
        is_good = (given >= 0) & (given < limit)
        if given.dtype.kind == "f":
            is_good &= given == np.floor(given)
        if not is_good.all():
            index = int(is_good.argmin())
            cause = f"an action is a number from 0 to {limit - 1}, not {quote(given[index].item())}"
            raise IllegalMove(f"game {index}: {cause}", "not_a_move")
        chosen: list[int] = given.astype(np.int64, copy=False).tolist()
        return chosen

    def _blank(self) -> None:
        """Arrays of zeros, for the episodes to write into."""
        episodes, rows = self._episodes, (self.num_envs, -1)
        if self._seen and not self._copy:
            self._seen["action_mask"].fill(0)
        else:
            episodes.renew_arrays()
            self._seen = {
                "action_mask": np.frombuffer(episodes.masks, np.int8).reshape(rows),
                "observation": np.empty((self.num_envs, self._layout.features), np.float32),
            }
            if self._seating.seat == EVERY_SEAT:
                self._seen["seat"] = np.frombuffer(episodes.seats, "<i8")
        self._parts.fill(0)

    def _observe_all(self) -> Observation:
        self._blank()
        self._episodes.observe(list(range(self.num_envs)))
        return self._finished_observation()

    def _count_steps(self) -> Flags:
        """Ends the games that have had their `max_episode_steps`, as `TimeLimit` would."""
        self._steps = np.where(self._ended, 0, self._steps + 1)
        is_over: Flags = self._steps >= self._most_steps
        for index in np.flatnonzero(is_over).tolist():
            self._episodes.episode(index).moves_left = 0
        return is_over

    def _finished_observation(self) -> Observation:
        divide(self._layout, self._parts, self._seen["observation"])
        return self._seen.copy()

    def _flags(self, indices: list[int]) -> Flags:
        flags = np.zeros(self.num_envs, bool)
        flags[indices] = True
        return flags

    def _info(self, outcome: Outcome, finished: Flags) -> Info:
        """As Gymnasium has it: `_key` says for which games `key` holds anything."""
        info: Info = {}
        if outcome.illegal:
            info["illegal"], info["_illegal"] = (self._flags(outcome.illegal) for _ in range(2))
        by_seat: dict[str, list[Any]] = {
            "scores": outcome.scores,
            "won": outcome.won,
            "returns": outcome.returns,
        }
        for key, values in by_seat.items() if outcome.finished else ():
            rows = np.reshape(values, (-1, self._layout.players))
            info[key], info[f"_{key}"] = (
                np.zeros((self.num_envs, rows.shape[1]), rows.dtype),
                finished.copy(),
            )
            info[key][finished] = rows
        return info

    def _restart_at_once(self, info: Info) -> Info:
        ended, self._ended = self._ended, np.zeros(self.num_envs, bool)
        indices, final = np.flatnonzero(ended).tolist(), np.full(self.num_envs, None)
        last = {key: array[ended] for key, array in self._seen.items()}
        divide(self._layout, self._parts[ended], last["observation"])
        for row, index in enumerate(indices):
            final[index] = {key: rows[row] for key, rows in last.items()}
            self._episodes.restart(index)
        self._parts[ended] = self._seen["action_mask"][ended] = self._steps[ended] = 0
        self._episodes.observe(indices)
        going_on = {key: info[key] & ~ended for key in ("illegal", "_illegal") if key in info}
        finals = {"final_obs": final, "_final_obs": ended, "final_info": info, "_final_info": ended}
        return going_on | finals


class BatchEnv(_Batch):
    """`num_envs` times `SeatEnv`. With `copy=False`, each step overwrites the last observation."""

    def __init__(
        self,
        num_envs: SupportsIndex,
        name: str,
        players: SupportsIndex = 2,
        *,
        bots: str | Sequence[BotSource] = "medium",
        seat: SupportsIndex = 0,
        think: float | None = None,
        signals: bool = False,
        move_limit: SupportsIndex = MOVE_LIMIT,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        render_mode: str | None = None,
        max_episode_steps: SupportsIndex | None = None,
        **options: object,
    ) -> None:
        layout = in_turns(name, players, options, bool(signals))
        seating = _spaces.against_bots(layout, move_limit, seat, bots, think)
        super().__init__(seating, num_envs, autoreset_mode, copy, render_mode, max_episode_steps)

    def _seed_source(self, seed: int | None) -> Callable[[], int]:
        return _DrawnSeeds(seed)


class SelfPlayEnv(_Batch):
    """`num_envs` games in which the learner has every seat, each like PettingZoo's environment.

    An observation is for its `seat`. A reward is for the seat that has just acted, and
    `info["returns"]` has all seats'. An action that the mask rules out raises `IllegalMove`.
    """

    def __init__(
        self,
        num_envs: SupportsIndex,
        name: str,
        players: SupportsIndex = 2,
        *,
        signals: bool = False,
        move_limit: SupportsIndex = MOVE_LIMIT,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        render_mode: str | None = None,
        max_episode_steps: SupportsIndex | None = None,
        **options: object,
    ) -> None:
        layout = in_turns(name, players, options, bool(signals))
        seating = Seating(layout, _spaces.checked_limit(move_limit))
        super().__init__(seating, num_envs, autoreset_mode, copy, render_mode, max_episode_steps)

    def _seed_source(self, seed: int | None) -> Callable[[], int]:
        return _spaces.DealSeeds(seed, random.Random())

    def _checked(self, actions: Any) -> list[int]:
        chosen = super()._checked(actions)
        if (index := self._episodes.first_illegal(chosen)) >= 0:
            why = _spaces.refusal(self._episodes.episode(index), chosen[index])
            raise IllegalMove(f"game {index}: {why}", why.key)
        return chosen
