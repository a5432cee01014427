"""What a game offers its coach, who gives hints and reviews. Every part is optional."""

from collections.abc import Callable
from typing import Any

import msgspec

Reason = tuple[str, dict[str, int | str]]
"""The end of a sentence's key in the catalogues, and what fills its blanks."""


class Coach(msgspec.Struct, frozen=True, kw_only=True):
    """`Any` stands for the game's own subclass. Sentences use only what the seat's view holds."""

    explain: Callable[[Any, Any], Reason] = lambda view, move: ("searched", {})
    """`hint.<key>`: the move with its cards, and one true thing that speaks for it."""
    describe: Callable[[Any, Any], Reason] | None = None
    """`choice.<key>`: the move with its cards. By default a review tells it as the log does."""
    compare: Callable[[Any, Any, Any], Reason | None] = lambda view, better, worse: None
    """`why.<key>`: one true thing that speaks for the first move and not for the second."""
    missed_signal: Callable[[Any, Any], tuple[Any, Reason] | None] | None = None
    """A signal that a view's seat should have given before another's move, and its `why.<key>`."""
    glaring: tuple[str, ...] = ()
    """The keys of `compare` that anybody can see. A third of `noticeable` then makes a mistake."""
    is_routine: Callable[[Any], bool] = lambda move: False
    """Whether a move is what one does for want of anything else, and so earns no praise."""
    points: Callable[[Any, int], float] | None = None
    """How well a seat stands where a rollout has stopped. By default, its lead in the scores."""
    noticeable: float = 1.0
    """So many `points` make a mistake."""
    horizon: int = 1000
    """The moves after which a review's rollout stops."""
    budget: int = 2_000_000
    """The imagined moves of one whole review."""
