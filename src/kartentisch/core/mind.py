"""What bots need from a game: its ways of thinking about one decision."""

from kartentisch.core.dice import Dice
from kartentisch.core.move import Move
from kartentisch.core.state import State


class Mind:
    """Made from one view and nothing else, so that no bot can cheat."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice

    def world(self) -> State:
        """A complete state, at random, that fits everything the view knows."""
        raise NotImplementedError

    def yardstick(self) -> Move:
        """The fixed player that strength is measured against. It never changes."""
        raise NotImplementedError
