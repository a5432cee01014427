"""From a state to what one seat knows of it, and from that back to states that fit."""

from typing import Any, cast

from msgspec.structs import replace
from mypy_extensions import i64

from kartentisch.core.piles import DrawPile
from kartentisch.core.rng import Rng
from kartentisch.core.shuffling import Shuffler
from kartentisch.core.spec import ALL_SEEING, Options
from kartentisch.games.tippi_toppi.cards import DECK, NAMES, PILES, packed, row_of, top
from kartentisch.games.tippi_toppi.moves import TippiToppiMove
from kartentisch.games.tippi_toppi.rules import TippiToppiState
from kartentisch.games.tippi_toppi.screen import Signal, TippiToppiScreen
from kartentisch.games.tippi_toppi.talk import Said, holds
from kartentisch.games.tippi_toppi.tasks import TASK_NAMES
from kartentisch.games.tippi_toppi.variant import Variant
from kartentisch.games.tippi_toppi.view import TippiToppiView


def setup(players: int, options: Options, shuffler: Shuffler) -> TippiToppiState:
    if players == 1:  # nobody else could go on, so the bots must fear it as much as ever
        options = options | {"stuck": "lose"}
    return TippiToppiState(players, int(options["first"]), Variant(options), shuffler)


def view_of(state: TippiToppiState, seat: i64, basics: dict[str, Any]) -> TippiToppiView:
    # Which cards are unseen follows from counting the others; only their places are secret.
    unseen = state.draw_pile.cards()
    hands: list[tuple[str | None, ...]] = []
    for owner, hand in enumerate(state.hands):
        if owner == seat or seat == ALL_SEEING or state.variant.open_hands:
            hands.append(state.named(hand))
        else:
            hands.append(tuple([None for _ in hand]))
            unseen += hand
    return TippiToppiView(
        **basics,
        hand=state.named(state.hands[seat]) if seat >= 0 else (),
        hands=tuple(hands),
        piles=_names(state.row),
        draw_pile=state.draw_pile.size(),
        unseen=state.named(sorted(unseen)),
        tasks=_tasks(state.open_tasks),
        task_pile=state.task_pile.size(),
        done=_tasks(state.done),
        signals=_signals(state),
        cans=state.cans,
        ending=state.ending,
    )


def public_screen(
    state: TippiToppiState, options: Options, basics: dict[str, Any]
) -> TippiToppiScreen:
    is_open = state.variant.open_hands
    return TippiToppiScreen(
        **basics,
        hands=tuple(
            [state.named(hand) if is_open else (None,) * len(hand) for hand in state.hands]
        ),
        piles=_names(state.row),
        draw_pile=state.draw_pile.size(),
        tasks=_tasks(state.open_tasks),
        task_pile=state.task_pile.size(),
        done=_tasks(state.done),
        signals=_signals(state),
        talk=str(options["talk"]),
        speed=bool(options["speed"]),
        ending=state.ending,
    )


def own_screen(
    state: TippiToppiState, seat: i64, aid: bool, public: TippiToppiScreen
) -> TippiToppiScreen:
    hands = list(public.hands)
    hands[seat] = state.named(state.hands[seat])
    return replace(public, seat=int(seat), hands=tuple(hands))


def _tasks(tasks: list[int]) -> tuple[str, ...]:
    return tuple([TASK_NAMES[task] for task in tasks])


def _signals(state: TippiToppiState) -> tuple[Signal, ...]:
    return tuple([Signal(s.seat, s.signal, _names(s.row), s.plays) for s in state.talk])


def _names(row: i64) -> tuple[str, ...]:
    return tuple([NAMES[top(row, pile)] for pile in range(PILES)])


def _cards(names: tuple[str | None, ...]) -> list[int]:
    return [0 if name is None else NAMES.index(name) for name in names]


def imagine(view: TippiToppiView, rng: Rng) -> TippiToppiState:
    return Worlds(view, rng).deal()


class Worlds:
    """Deals complete states that fit a view. `known` is the part that all of them share."""

    def __init__(self, view: TippiToppiView, rng: Rng) -> None:
        self.rng = rng
        self.unseen = _cards(view.unseen)
        self.hidden = [seat for seat, hand in enumerate(view.hands) if None in hand]
        self.face_down_tasks = view.task_pile
        known = setup(view.players, view.options, Shuffler(rng))
        known.continue_at(view)
        known.hands = [_cards(hand) for hand in view.hands]
        known.row = row_of(_cards(view.piles))
        in_play = view.unseen + view.piles + sum(view.hands, ())
        known.buried = packed(DECK) - packed([card for card in _cards(in_play) if card])
        known.open_tasks = [TASK_NAMES.index(task) for task in view.tasks]
        known.done = [TASK_NAMES.index(task) for task in view.done]
        known.talk = [
            Said(s.seat, cast(TippiToppiMove, s.move), row_of(_cards(s.piles)), s.plays)
            for s in view.signals
        ]
        known.cans = view.cans
        known.ending = view.ending
        self.known = known
        seen = known.open_tasks + known.done
        self.other_tasks = [task for task in known.variant.task_deck if task not in seen]

    def deal(self) -> TippiToppiState:
        state = self.known.copy()
        self.rng.shuffle(self.other_tasks)
        state.task_pile = DrawPile(self.other_tasks[: self.face_down_tasks])
        cards = self.unseen
        self.rng.shuffle(cards)
        conflicts = self._hand_out(state, cards)
        # Signals can say so much of the hands that no shuffle would fit: mend one card by card.
        for _ in range(1_000_000):
            if conflicts == 0:
                return state
            one, other = self.rng.below(len(cards)), self.rng.below(len(cards))
            cards[one], cards[other] = cards[other], cards[one]
            now = self._hand_out(state, cards)
            if now <= conflicts or self.rng.below(200) == 0:
                conflicts = now
            else:
                cards[one], cards[other] = cards[other], cards[one]
        raise ValueError("no deal fits this view")

    def _hand_out(self, state: TippiToppiState, cards: list[int]) -> i64:
        """Fill the hidden hands and the draw pile. Returns how many known facts that breaks."""
        dealt = 0
        for seat in self.hidden:
            hand = cards[dealt : dealt + len(state.hands[seat])]
            hand.sort()
            state.hands[seat] = hand
            dealt += len(hand)
        state.draw_pile = DrawPile(cards[dealt:])
        conflicts: i64 = 1 if not state.over and state.is_stuck() else 0
        for said in state.talk:
            if said.signal.says == "have" and not holds(state.hands[said.seat], said.signal):
                conflicts += 1
        return conflicts
