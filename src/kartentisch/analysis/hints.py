"""Hints: the hard bot's move, with a reason."""

from typing import SupportsIndex

import msgspec

from kartentisch.core.view import View
from kartentisch.games.bots import bot
from kartentisch.games.registry import levels_of


class Hint(msgspec.Struct, frozen=True):
    """`reason` is worded as `hint.<reason>` in the game's catalogue, and `values` fills it in."""

    move: str
    reason: str
    values: dict[str, int | str]


def hint(view: View, *, think: float | None = None, seed: SupportsIndex | None = None) -> Hint:
    """What the hard bot would do with this view, and one true thing that speaks for it.

    While another seat is to move, it is the signal that the bot would give, if there is one.
    In a memory game it draws on cards that the seat has seen, so it goes with the memory aid.
    """
    hard = bot("hard", seed=seed, think=think)
    move = (not view.legal_moves and hard.signal(view)) or hard.choose(view)
    reason, values = levels_of(view.game).bot.coach.explain(view, move)
    return Hint(str(move), reason, values)
