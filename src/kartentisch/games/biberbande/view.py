"""What a seat knows in Biberbande."""

import msgspec

from kartentisch.core.view import View, one_hot
from kartentisch.games.biberbande.cards import COPIES, HIGHEST, NAMES
from kartentisch.games.biberbande.rules import STEPS
from kartentisch.games.biberbande.screen import BiberbandeScreen


class Slot(msgspec.Struct, frozen=True):
    """One face-down card. Everything here follows the card through swaps."""

    card: str | None
    """`None` unless this seat has seen it."""
    seen_by: tuple[int, ...]
    """The seats that know it."""
    public: bool
    """It lay face up, so spectators know it too."""
    pool: int
    """If unknown, it is one of `unseen[pool]`."""
    ceiling: int
    """The most it is worth if its owners chose sensibly: they kept it over a card of that worth."""
    shunned: bool
    """An owner who knew it swapped it away."""


class BiberbandeView(View, frozen=True, kw_only=True):
    rows: tuple[tuple[Slot, ...], ...]
    """Four slots a seat; `rows[seat][0]` is slot 1."""
    discards: tuple[str, ...]
    """The discard pile, top card last."""
    draw_pile: int
    """How many cards it has."""
    unseen: tuple[tuple[str, ...], ...]
    """The cards whose place this seat does not know, sorted, in pools. Pool 0 has the draw pile;
    there are more only after a reshuffle, which sets apart the cards already in the rows."""
    step: str
    """`start` (take or draw), `drawn` (the player holds a card) or `close` (knock or pass)."""
    drawn: str | None
    """The card in hand, for the player who drew it."""
    second_chance: bool
    """The card in hand is the first of a `twice`, so discarding it draws another."""
    may_knock: bool
    """This turn closes, or will close, with `knock` or `pass`."""
    knocker: int | None
    turns: int
    """Turns finished in this round, by all seats together."""

    def screen(self, aid: bool = False) -> BiberbandeScreen:
        shown = aid or self.is_over
        return BiberbandeScreen(
            **self._screen_basics(),
            rounds=int(self.options["rounds"]),
            rows=tuple(tuple(slot.card if shown else None for slot in row) for row in self.rows),
            discard=self.discards[-1],
            discard_count=len(self.discards),
            draw_pile=self.draw_pile,
            step=self.step,
            drawn=self.drawn,
            second_chance=self.second_chance,
            may_knock=self.may_knock,
            knocker=self.knocker,
        )

    def features(self) -> list[float]:
        """Cards are one-hot over 0–9, swap, peek, twice (13), and all zero if unknown.

        For each seat, this one first: four slots (card, known to its owner, ceiling / 9, shunned),
        then total / 200, to move, knocked. Then top discard, drawn card, share of each card's
        copies unseen (13), step (3), second chance, may knock, draw pile / 66, laps / 20 and
        rounds to come / 20.
        """
        numbers: list[float] = []
        for seat in self._seats_from_here():
            for slot in self.rows[seat]:
                numbers += one_hot(slot.card, NAMES)
                numbers += (
                    float(seat in slot.seen_by),
                    slot.ceiling / HIGHEST,
                    float(slot.shunned),
                )
            numbers.append(min(self.scores[seat] / 200, 1.0))
            numbers += (float(seat == self.turn), float(seat == self.knocker))
        numbers += one_hot(self.discards[-1], NAMES) + one_hot(self.drawn, NAMES)
        unseen = sum(self.unseen, ())
        numbers += [unseen.count(name) / copies for name, copies in zip(NAMES, COPIES, strict=True)]
        numbers += one_hot(self.step, STEPS)
        numbers += (float(self.second_chance), float(self.may_knock), self.draw_pile / 66)
        numbers.append(min(self.turns / self.players / 20, 1.0))
        numbers.append((int(self.options["rounds"]) - self.round) / 20)
        return numbers
