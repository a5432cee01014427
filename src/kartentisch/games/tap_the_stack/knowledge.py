"""From a state to what one seat knows of it, and from that back to states that fit."""

from typing import Any, Final

from msgspec.structs import replace
from mypy_extensions import i64

from kartentisch.core.rng import Rng
from kartentisch.core.shuffling import Shuffler
from kartentisch.core.spec import ALL_SEEING, Options
from kartentisch.games.tap_the_stack.cards import (
    DECK,
    HIGHEST,
    NAMES,
    PILES,
    bag,
    packed,
    size,
    unpacked,
)
from kartentisch.games.tap_the_stack.player import Player
from kartentisch.games.tap_the_stack.rules import STEPS, TapTheStackState
from kartentisch.games.tap_the_stack.screen import Pile, Place, TapTheStackScreen
from kartentisch.games.tap_the_stack.variant import Variant
from kartentisch.games.tap_the_stack.view import Holding, TapTheStackView

_ALL_CARDS: Final[i64] = packed(DECK)
_PILES: Final = [[Pile(height, top) for top in (None, *NAMES[1:])] for height in range(16)]
"""By height and visible top."""


def setup(players: int, options: Options, shuffler: Shuffler) -> TapTheStackState:
    return TapTheStackState(players, int(options["first"]), Variant(options), shuffler)


def view_of(state: TapTheStackState, seat: i64, basics: dict[str, Any]) -> TapTheStackView:
    seen = state.stack + state.gone
    holdings: list[Holding] = []
    for owner, player in enumerate(state.seats):
        sees_hand = owner == seat or seat == ALL_SEEING or state.over
        seen += player.hand if sees_hand else player.shown
        piles: list[Pile] = []
        for at, pile in enumerate(player.piles):
            top = pile[-1] if pile and seat == ALL_SEEING else player.visible_top(at)
            piles.append(Pile(len(pile), NAMES[top] if top else None))
            seen += bag(top) if top else 0
        hand = unpacked(player.hand)
        holdings.append(
            Holding(
                state.named(hand) if sees_hand else None,
                len(hand),
                state.named(unpacked(player.shown)),
                player.above,
                tuple(piles),
                player.tapped_out,
            )
        )
    return TapTheStackView(
        **basics,
        holdings=tuple(holdings),
        hand=state.named(unpacked(state.seats[seat].hand)) if seat >= 0 else (),
        stack=state.named(unpacked(state.stack))[::-1],
        gone=state.named(unpacked(state.gone)),
        unseen=state.named(unpacked(_ALL_CARDS - seen)),
        step=STEPS[state.step],
        owes=state.owes,
        flipped_pile=int(state.flipped_pile) or None,
    )


def public_screen(
    state: TapTheStackState, options: Options, basics: dict[str, Any]
) -> TapTheStackScreen:
    places: list[Place] = []
    for player in state.seats:
        hand = state.named(unpacked(player.hand)) if state.over else None
        piles = tuple([_PILES[player.height(at)][player.visible_top(at)] for at in range(PILES)])
        places.append(Place(hand, size(player.hand), piles, player.tapped_out))
    return TapTheStackScreen(
        **basics,
        limit=int(options["limit"]),
        places=tuple(places),
        stack=state.named(unpacked(state.stack))[::-1],
        step=STEPS[state.step],
        owes=state.owes,
    )


def own_screen(
    state: TapTheStackState, seat: i64, aid: bool, public: TapTheStackScreen
) -> TapTheStackScreen:
    places = list(public.places)
    places[seat] = replace(places[seat], hand=state.named(unpacked(state.seats[seat].hand)))
    return replace(public, seat=int(seat), places=tuple(places))


def _bag(cards: tuple[str, ...]) -> i64:
    return packed([NAMES.index(card) for card in cards])


class _Known:
    """One player as far as a view knows them. A table card that it does not know is 0."""

    def __init__(self, seat: i64, holding: Holding) -> None:
        cards = holding.shown if holding.hand is None else holding.hand
        piles = [[0] * pile.height for pile in holding.piles]
        for at, pile in enumerate(holding.piles):
            if pile.top is not None:
                piles[at][-1] = NAMES.index(pile.top)
        self.seat = seat
        self.missing: i64 = holding.hand_size - len(cards)
        self.player = Player(piles, _bag(cards))
        self.player.shown = _bag(holding.shown)
        self.player.above = holding.above
        self.player.tapped_out = holding.tapped_out


def imagine(view: TapTheStackView, rng: Rng) -> TapTheStackState:
    return Worlds(view, rng).deal()


class Worlds:
    """Deals complete states that fit a view. `known` is the part that all of them share."""

    def __init__(self, view: TapTheStackView, rng: Rng) -> None:
        self.rng = rng
        self.unseen = [NAMES.index(card) for card in view.unseen]
        players = [_Known(seat, holding) for seat, holding in enumerate(view.holdings)]
        # The choosiest hands go first, so that enough high cards are left for them.
        self.players = sorted(players, key=lambda known: -int(known.player.above))
        known = setup(view.players, view.options, Shuffler(rng))
        known.continue_at(view)
        known.seats = [each.player for each in players]
        known.stack = _bag(view.stack)
        known.top = int(view.stack[-1]) if view.stack else HIGHEST
        known.gone = _bag(view.gone)
        known.step = STEPS.index(view.step)
        known.owes = view.owes
        known.flipped_pile = view.flipped_pile or 0
        self.known = known

    def deal(self) -> TapTheStackState:
        state = self.known.copy()
        pool = self.unseen.copy()
        for known in self.players:
            player = state.seats[known.seat]
            for _ in range(known.missing):
                player.hand += bag(self._draw(pool, player.above))
        for player in state.seats:
            for pile in player.piles:
                for layer in range(len(pile)):
                    if pile[layer] == 0:
                        pile[layer] = self._draw(pool, 0)
        return state

    def _draw(self, pool: list[int], above: i64) -> i64:
        for _ in range(10_000):
            at = self.rng.below(len(pool))
            card: i64 = pool[at]
            if card > above:
                pool[at] = pool[-1]
                pool.pop()
                return card
        raise ValueError("no deal fits this view")
