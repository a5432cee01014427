"""How bots think about one decision in Biberbande."""

import math
from typing import Final, cast

from mypy_extensions import i64

from kartentisch.core.dice import Dice
from kartentisch.core.journal import NOBODY
from kartentisch.core.mind import Habit, Mind, Reason, best_first, lowest_wins
from kartentisch.core.move import Move
from kartentisch.core.state import State
from kartentisch.games.biberbande.cards import HIGHEST, SWAP
from kartentisch.games.biberbande.knowledge import Worlds
from kartentisch.games.biberbande.moves import DISCARD, BiberbandeMove
from kartentisch.games.biberbande.row import UNKNOWN_WORTH, Hidden
from kartentisch.games.biberbande.rules import BiberbandeState
from kartentisch.games.biberbande.thumb import THUMB
from kartentisch.games.biberbande.view import BiberbandeView
from kartentisch.games.biberbande.yardstick import Yardstick

_FORGETS: Final = 0.35
_SENSIBLE_PEOPLE: Final[list[Habit]] = [Yardstick(knock_at) for knock_at in range(7, 13)]


class _LikelyWorlds(Worlds):
    """Deals, mostly, cards that their owners' choices suggest."""

    def pick(self, pool: list[int], hidden: Hidden) -> i64:
        while True:
            at = self.dice.below(len(pool))
            card: i64 = pool[at]
            worth = card if card <= HIGHEST else UNKNOWN_WORTH
            weight = 1.0 if worth <= hidden.ceiling else 0.02
            if hidden.shunned:
                weight *= float(worth + 1) / float(max(worth, hidden.ceiling) + 1)
            if self.dice.chance() < weight:
                return at


class BiberbandeMind(Mind):
    def __init__(self, view: BiberbandeView, dice: Dice) -> None:
        super().__init__(view, dice, horizon=400, budget=250_000)
        self.view = view
        self.worlds = _LikelyWorlds(view, dice)
        self.known = self.worlds.known

    def world(self) -> State:
        return Worlds(self.view, self.dice).deal()

    def yardstick(self) -> Move:
        return Yardstick().choose(self.known, self.seat, self.dice)

    def easy(self) -> Move:
        state = self.known.copy()
        for owner, row in enumerate(state.rows):
            for hidden in row:
                if owner != self.seat or self.dice.chance() < _FORGETS:
                    hidden.seen_by = 0
        laps = state.turns // state.players
        return Yardstick(knock_at=8 + laps).choose(state, self.seat, self.dice)

    def medium(self) -> Move:
        return THUMB.choose(self.known, self.seat, self.dice)

    def shortlist(self) -> list[Move]:
        favourite = self.medium()
        moves = [move for move in self.view.legal_moves if move is not favourite]
        gains = {move: self._gain(cast(BiberbandeMove, move)) for move in moves}
        hopeful = [move for move in moves if gains[move] > -2.5]
        most = 6 if self.known.drawn == SWAP else 3
        return [favourite, *best_first(hopeful, [gains[move] for move in hopeful])[:most]]

    def likely_world(self) -> State:
        while True:
            state = self.worlds.deal()
            if self.dice.chance() < self._fits_the_knocking(state):
                state.rounds = state.round
                return state

    def habits(self) -> list[Habit]:
        return [
            THUMB
            if seat == self.seat or self.dice.below(3) == 0
            else self.dice.pick(_SENSIBLE_PEOPLE)
            for seat in range(self.known.players)
        ]

    def win_chance(self, state: State) -> float:
        to_come = float(self.known.rounds - self.known.round)
        return lowest_wins(state.scores, self.seat, 0.3 + 4.5 * math.sqrt(to_come))

    def reason(self, move: Move) -> Reason:
        chosen, state = cast(BiberbandeMove, move), self.known
        row = state.rows[self.seat]
        values: dict[str, int | str] = {"slot": chosen.slot} if chosen.slot else {}
        if move.verb in ("take", "keep"):
            card: i64 = state.discards[-1] if move.verb == "take" else state.drawn
            old = row[chosen.slot - 1]
            values["number"] = card
            if not old.known_to(self.seat):
                return "replace_unknown", values
            if old.card > HIGHEST:
                return "replace_special", values
            return "replace_higher" if card < old.card else "replace", {**values, "old": old.card}
        if move.verb == "swap":
            given, taken = row[chosen.slot - 1], state.rows[chosen.other][chosen.other_slot - 1]
            values.update({"seat": chosen.other, "other_slot": chosen.other_slot})
            lower = THUMB.guess(taken, self.seat) < THUMB.guess(given, self.seat)
            return "swap_lower" if lower else "swap", values
        if move.verb == "peek":
            return "peek_again" if row[chosen.slot - 1].known_to(self.seat) else "peek", values
        if move is DISCARD:
            return "discard_for_second" if state.second_chance else "discard", values
        if move.verb == "draw" and state.discards[-1] > HIGHEST:
            return "must_draw", values
        if move.verb in ("knock", "pass"):
            values["total"] = round(THUMB.total(row, self.seat))
        return move.verb, values

    def _gain(self, move: BiberbandeMove) -> float:
        """Roughly what the move takes off the row; enough to rule out nonsense."""
        state = self.known
        if move.slot == 0:
            return 0.0
        own = state.rows[self.seat][move.slot - 1]
        if move.verb == "peek":
            return -9.0 if own.known_to(self.seat) else 0.0
        worth = THUMB.guess(own, self.seat)
        if move.verb == "swap":
            return worth - THUMB.guess(state.rows[move.other][move.other_slot - 1], self.seat)
        return (
            worth
            - float(state.discards[-1] if move.verb == "take" else state.drawn)
            - (2.0 if move.verb == "take" else 1.0)
        )

    def _fits_the_knocking(self, state: BiberbandeState) -> float:
        """People knock on a row that looks low to them, and pass on one that does not."""
        weight = 1.0
        for seat, row in enumerate(state.rows):
            worth: i64 = 0
            for hidden in row:
                worth += hidden.worth_to(seat)
            if seat == self.seat or any(hidden.shunned for hidden in row):
                continue
            if seat == state.knocker:
                weight *= 1.0 if worth <= 10 else max(0.05, 1.0 - 0.3 * float(worth - 10))
            elif state.knocker == NOBODY and state.turns >= 2 * state.players - 1:
                weight *= 1.0 if worth > 10 else max(0.1, 0.6 - 0.15 * float(10 - worth))
        return max(weight, 0.02)
