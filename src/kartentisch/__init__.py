"""Card games as a library; `GAMES` names them. What `__all__` lists is public."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from kartentisch.adapters.policy import policy_bot
from kartentisch.analysis.entrants import BotFailed
from kartentisch.analysis.findings import Review
from kartentisch.analysis.league import League, league
from kartentisch.analysis.rating import Rating, rate
from kartentisch.analysis.results import Tournament
from kartentisch.analysis.review import review
from kartentisch.analysis.search import Search, search
from kartentisch.analysis.tournament import Interrupted, simulate
from kartentisch.bots.levels import Bot
from kartentisch.core import state as _state
from kartentisch.core.errors import BadRecord, IllegalMove
from kartentisch.core.events import Event
from kartentisch.core.game import MOVE_LIMIT, Game
from kartentisch.core.move import Move
from kartentisch.core.record import read_record
from kartentisch.core.view import View
from kartentisch.games.bots import bot
from kartentisch.games.loading import imagine, new_game, replay, view_from_json
from kartentisch.games.puzzles import Puzzle, puzzle
from kartentisch.games.registry import SPECS as _SPECS

COMPILED: bool = not _state.__file__.endswith(".py")
"""Whether the native build is in use."""

GAMES: tuple[str, ...]
"""The names that `new_game` takes."""


if not _TYPE_CHECKING:

    def __getattr__(name: str) -> tuple[str, ...]:
        """Other packages' games import this one, so they cannot be loaded along with it."""
        if name != "GAMES":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return tuple(_SPECS)


__all__ = [
    "COMPILED",
    "GAMES",
    "MOVE_LIMIT",
    "BadRecord",
    "Bot",
    "BotFailed",
    "Event",
    "Game",
    "IllegalMove",
    "Interrupted",
    "League",
    "Move",
    "Puzzle",
    "Rating",
    "Review",
    "Search",
    "Tournament",
    "View",
    "bot",
    "imagine",
    "league",
    "new_game",
    "policy_bot",
    "puzzle",
    "rate",
    "read_record",
    "replay",
    "review",
    "search",
    "simulate",
    "view_from_json",
]
