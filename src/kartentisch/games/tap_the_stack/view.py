"""What a seat knows in Tap the Stack."""

import msgspec

from kartentisch.core.view import View, one_hot
from kartentisch.games.tap_the_stack.cards import COPIES, NAMES
from kartentisch.games.tap_the_stack.rules import STEPS
from kartentisch.games.tap_the_stack.screen import Pile, Place, TapTheStackScreen

_KINDS = NAMES[1:]


class Holding(msgspec.Struct, frozen=True):
    """What is known of one player's cards. Cards are sorted: numbers, Tap Ins, Tap Outs."""

    hand: tuple[str, ...] | None
    """`None` for other players."""
    hand_size: int
    shown: tuple[str, ...]
    """The hand cards that everyone saw being picked up."""
    above: int
    """The other hand cards include no number up to this: the player once could not play on it."""
    piles: tuple[Pile, ...]
    """Table piles t1 to t4."""
    tapped_out: bool
    """A Tap Out is waiting for this player."""


class TapTheStackView(View, frozen=True, kw_only=True):
    holdings: tuple[Holding, ...]
    """One a seat."""
    hand: tuple[str, ...]
    """This seat's hand, sorted; empty for a spectator."""
    stack: tuple[str, ...]
    """Top card last."""
    gone: tuple[str, ...]
    """The cards cleared or spent in this round, waiting Tap Outs included."""
    unseen: tuple[str, ...]
    """The cards whose place this seat does not know, those never dealt included."""
    step: str
    """`play`, `tapped_out` (skip or cancel), `add` (after a flip that fits) or `aim`."""
    owes: bool
    """The player to move owes a card."""
    flipped_pile: int | None
    """In the step `add`: the pile just flipped, which cannot add."""

    def screen(self, aid: bool = False) -> TapTheStackScreen:
        return TapTheStackScreen(
            **self._screen_basics(),
            limit=int(self.options["limit"]),
            places=tuple(Place(h.hand, h.hand_size, h.piles, h.tapped_out) for h in self.holdings),
            stack=self.stack,
            step=self.step,
            owes=self.owes,
        )

    def features(self) -> list[float]:
        """A heap is the share of each kind's copies in it, over 1–12, in, out (14).

        For each seat, this one first: the known hand (heap), hand size / 114, four piles (top
        card one-hot, height / 4), tapped out, to move, total / limit. Then the stack (heap), its
        top (one-hot), the unseen cards (heap), step (4) and owes.
        """
        numbers: list[float] = []
        for seat in self._seats_from_here():
            holding = self.holdings[seat]
            numbers += _heap(holding.shown if holding.hand is None else holding.hand)
            numbers.append(holding.hand_size / 114)
            for pile in holding.piles:
                numbers += (*one_hot(pile.top, _KINDS), pile.height / 4)
            numbers += (float(holding.tapped_out), float(seat == self.turn))
            numbers.append(min(self.scores[seat] / int(self.options["limit"]), 1.0))
        numbers += _heap(self.stack) + one_hot(self.stack[-1] if self.stack else None, _KINDS)
        numbers += (*_heap(self.unseen), *one_hot(self.step, STEPS), float(self.owes))
        return numbers


def _heap(cards: tuple[str, ...]) -> list[float]:
    return [cards.count(name) / copies for name, copies in zip(_KINDS, COPIES[1:], strict=True)]
