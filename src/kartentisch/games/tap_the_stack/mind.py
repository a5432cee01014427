"""How bots think about one decision in Tap the Stack."""

import math
from typing import Final, cast

from kartentisch.core.dice import Dice
from kartentisch.core.mind import Habit, Mind, Reason, lowest_wins
from kartentisch.core.move import Move
from kartentisch.core.state import State
from kartentisch.games.tap_the_stack.cards import HIGHEST, count, size, up_to
from kartentisch.games.tap_the_stack.knowledge import Worlds
from kartentisch.games.tap_the_stack.moves import PICKUP, SELF, TapTheStackMove, laying
from kartentisch.games.tap_the_stack.rules import PLAY
from kartentisch.games.tap_the_stack.thumb import WEIGHTS, Thumb
from kartentisch.games.tap_the_stack.view import TapTheStackView
from kartentisch.games.tap_the_stack.yardstick import Yardstick

_YARDSTICK: Final = Yardstick()


class TapTheStackMind(Mind):
    def __init__(self, view: TapTheStackView, dice: Dice) -> None:
        super().__init__(view, dice, horizon=600, budget=200_000)
        self.worlds = Worlds(view, dice)
        self.known = self.worlds.known
        self.thumb = Thumb(WEIGHTS)

    def world(self) -> State:
        return self.worlds.deal()

    def yardstick(self) -> Move:
        return _YARDSTICK.choose(self.known, self.seat, self.dice)

    def easy(self) -> Move:
        """Lays all of whichever number catches its eye, and flips only when it must."""
        state, player = self.known, self.known.seats[self.seat]
        numbers = [number for number in range(1, state.top + 1) if player.can_reach(number)]
        if state.step != PLAY or not numbers:
            return self.yardstick()
        number = max(self.dice.pick(numbers), self.dice.pick(numbers))
        return laying(number, count(player.hand, number), player.showing(number))

    def medium(self) -> Move:
        # The thumb counts the cards in other hands, so it needs a world that has them.
        return self.thumb.choose(self.worlds.deal(), self.seat, self.dice)

    def shortlist(self) -> list[Move]:
        return self.thumb.ranking(self.worlds.deal(), self.seat, self.dice)[:4]

    def likely_world(self) -> State:
        state = self.worlds.deal()
        state.limit = 0
        return state

    def habits(self) -> list[Habit]:
        return [
            self.thumb if seat == self.seat or self.dice.below(2) else _YARDSTICK
            for seat in range(self.known.players)
        ]

    def win_chance(self, state: State) -> float:
        if not state.over:
            return 0.0  # a round that drags on is nothing to aim for
        to_go = float(self.known.limit - max(state.scores))
        # Even the last round is blurred a little: points then guide where the result is settled.
        return lowest_wins(
            state.scores, self.seat, 8.0 if to_go <= 0 else 20 + 2 * math.sqrt(to_go)
        )

    def reason(self, move: Move) -> Reason:
        chosen, state = cast(TapTheStackMove, move), self.known
        player = state.seats[self.seat]
        laid = chosen.from_hand + len(chosen.piles)
        stuck = up_to(player.in_reach(), state.top) == 0
        if move.verb != "flip" and laid == player.card_count():
            return "go_out", {}
        if chosen.number:
            values: dict[str, int | str] = {"number": chosen.number}
            if state.taps(chosen.number, laid):
                return "clear", values
            if chosen.piles:
                return "from_table", values
            higher = up_to(player.in_reach(), state.top) != up_to(player.in_reach(), chosen.number)
            return "lay_low" if higher else "lay_highest", values
        if move.verb == "flip":
            if state.top == HIGHEST:
                return "flip_safe", {}
            return "flip_stuck" if stuck else "flip", {"count": size(state.stack)}
        if move.verb in ("tapout", "aim"):
            return (
                ("keep_out", {}) if chosen.other == SELF else ("give_out", {"seat": chosen.other})
            )
        if move is PICKUP:
            return "pickup_stuck" if stuck else "pickup", {}
        return move.verb, {}
