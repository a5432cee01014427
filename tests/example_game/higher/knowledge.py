"""From a state to what one seat knows of it, and from that back to a state that fits."""

from typing import Any

from kartentisch.games.higher.moves import DECK, NAMES
from kartentisch.games.higher.rules import HigherState, setup
from kartentisch.games.higher.view import HigherView

from kartentisch.core.rng import Rng
from kartentisch.core.shuffling import Shuffler
from kartentisch.core.spec import ALL_SEEING


def view_of(state: HigherState, seat: int, basics: dict[str, Any]) -> HigherView:
    hands = [
        state.named(hand) if seat in (owner, ALL_SEEING) else (None,) * len(hand)
        for owner, hand in enumerate(state.hands)
    ]
    return HigherView(**basics, hands=tuple(hands), pile=state.named(state.pile))


def imagine(view: HigherView, rng: Rng) -> HigherState:
    seen = [*view.pile, *[card for hand in view.hands for card in hand]]
    unseen = [card for card in DECK if NAMES[card] not in seen]
    rng.shuffle(unseen)
    state = setup(view.players, view.options, Shuffler(rng))
    state.continue_at(view)
    state.hands = [
        sorted([NAMES.index(card) if card else unseen.pop() for card in hand])
        for hand in view.hands
    ]
    state.pile, state.aside = [NAMES.index(card) for card in view.pile], unseen
    return state
