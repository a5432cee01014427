"""What a seat knows in Tippi Toppi."""

from kartentisch.core.view import View, one_hot
from kartentisch.games.tippi_toppi.cards import KINDS, NAMES
from kartentisch.games.tippi_toppi.screen import Signal, TippiToppiScreen
from kartentisch.games.tippi_toppi.tasks import TASK_NAMES

_KINDS = [NAMES[card] for card in KINDS]


class TippiToppiView(View, frozen=True, kw_only=True):
    hand: tuple[str, ...]
    """This seat's cards, sorted by colour and value; empty for a spectator."""
    hands: tuple[tuple[str | None, ...], ...]
    """One a seat, with `None` for each hidden card."""
    piles: tuple[str, ...]
    """The top cards of piles 1 to 4."""
    draw_pile: int
    """How many cards it has."""
    unseen: tuple[str, ...]
    """The cards in the draw pile and the hidden hands, sorted."""
    tasks: tuple[str, ...]
    """The open tasks."""
    task_pile: int
    """How many tasks still lie face down."""
    done: tuple[str, ...]
    """The tasks done, in order."""
    signals: tuple[Signal, ...]
    """The signals that still stand, oldest first."""
    ending: str | None
    """Why the game is over: `all_done`, `stuck`, `no_cards` or `timeup`."""

    def screen(self, aid: bool = False) -> TippiToppiScreen:
        return TippiToppiScreen(
            **self._screen_basics(),
            hands=self.hands,
            piles=self.piles,
            draw_pile=self.draw_pile,
            tasks=self.tasks,
            task_pile=self.task_pile,
            done=self.done,
            signals=self.signals,
            talk=str(self.options["talk"]),
            speed=bool(self.options["speed"]),
            ending=self.ending,
        )

    def features(self) -> list[float]:
        """A heap is the share of each card's two copies in it, from green1 to purple7 (28).

        For each seat, this one first: the known hand (heap), hand size / 4, to move. Then four top
        cards (one-hot, 28 each), the unseen cards (heap), open tasks (50), done tasks (50),
        task pile / 50 and draw pile / 56. Signals are left out.
        """
        numbers: list[float] = []
        for seat in self._seats_from_here():
            hand = self.hands[seat]
            numbers += (*_heap(hand), len(hand) / 4, float(seat == self.turn))
        for card in self.piles:
            numbers += one_hot(card, _KINDS)
        numbers += _heap(self.unseen)
        for tasks in (self.tasks, self.done):
            numbers += [float(task in tasks) for task in TASK_NAMES]
        return [*numbers, self.task_pile / 50, self.draw_pile / 56]


def _heap(cards: tuple[str | None, ...]) -> list[float]:
    return [cards.count(name) / 2 for name in _KINDS]
