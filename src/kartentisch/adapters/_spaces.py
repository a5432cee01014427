"""What the PettingZoo and Gymnasium environments share."""

import numpy as np
from gymnasium import spaces

from kartentisch.adapters._encoding import Encoding
from kartentisch.core.checks import integer
from kartentisch.core.errors import quote
from kartentisch.core.view import View

RENDER_MODES = ["ansi", "human"]


def observation_space(encoding: Encoding) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (encoding.features,), np.float32),
        action_mask=spaces.Box(0, 1, (len(encoding.moves),), np.int8),
    )


def checked_limit(move_limit: object) -> int:
    return integer("move_limit", move_limit, range(1, 1_000_000_001))


def checked_mode(render_mode: str | None) -> str | None:
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {quote(render_mode)}")
    return render_mode


def rendered(view: View, render_mode: str | None) -> str | None:
    if render_mode == "human":
        print(view, end="\n\n")
    return str(view) if render_mode == "ansi" else None
