"""How bots think about one decision."""

from kartentisch.core.dice import Dice
from kartentisch.core.mind import Mind
from kartentisch.core.move import Move
from kartentisch.core.state import State
from kartentisch.games.tippi_toppi.knowledge import Worlds
from kartentisch.games.tippi_toppi.view import TippiToppiView
from kartentisch.games.tippi_toppi.yardstick import yardstick


class TippiToppiMind(Mind):
    def __init__(self, view: TippiToppiView, dice: Dice) -> None:
        super().__init__(dice)
        self.seat = view.seat or 0
        self.worlds = Worlds(view, dice)

    def world(self) -> State:
        return self.worlds.deal()

    def yardstick(self) -> Move:
        return yardstick(self.worlds.known, self.seat, self.dice)
