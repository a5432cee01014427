"""How bots think about one decision."""

from kartentisch.core.dice import Dice
from kartentisch.core.mind import Mind
from kartentisch.core.move import Move
from kartentisch.core.state import State
from kartentisch.games.tap_the_stack.knowledge import Worlds
from kartentisch.games.tap_the_stack.view import TapTheStackView
from kartentisch.games.tap_the_stack.yardstick import yardstick


class TapTheStackMind(Mind):
    def __init__(self, view: TapTheStackView, dice: Dice) -> None:
        super().__init__(dice)
        self.seat = view.seat or 0
        self.worlds = Worlds(view, dice)

    def world(self) -> State:
        return self.worlds.deal()

    def yardstick(self) -> Move:
        return yardstick(self.worlds.known)
