"""From a state to what one seat knows of it, and from that back to states that fit."""

from typing import Any

from msgspec.structs import replace
from mypy_extensions import i64

from kartentisch.core.journal import NO_CARD, NOBODY
from kartentisch.core.piles import DrawPile
from kartentisch.core.rng import Rng
from kartentisch.core.shuffling import Shuffler
from kartentisch.core.spec import ALL_SEEING, Options
from kartentisch.games.biberbande.cards import ENDS, NAMES
from kartentisch.games.biberbande.row import EVERYONE, Hidden
from kartentisch.games.biberbande.rules import DRAWN, STEPS, BiberbandeState
from kartentisch.games.biberbande.screen import BiberbandeScreen
from kartentisch.games.biberbande.variant import Variant
from kartentisch.games.biberbande.view import BiberbandeView, Slot


def setup(players: int, options: Options, shuffler: Shuffler) -> BiberbandeState:
    return BiberbandeState(players, int(options["first"]), Variant(options), shuffler)


def _card_for(seat: i64, hidden: Hidden) -> str | None:
    if seat == NOBODY:
        return NAMES[hidden.card] if hidden.seen_by == EVERYONE else None
    return NAMES[hidden.card] if seat == ALL_SEEING or hidden.known_to(seat) else None


def _drawn_for(seat: i64, state: BiberbandeState) -> str | None:
    sees_it = state.step == DRAWN and (seat == state.turn or seat == ALL_SEEING)
    return NAMES[state.drawn] if sees_it else None


def view_of(state: BiberbandeState, seat: i64, basics: dict[str, Any]) -> BiberbandeView:
    shuffles = sorted({int(hidden.shuffle) for row in state.rows for hidden in row}, reverse=True)
    if shuffles[0] != state.reshuffles:
        shuffles.insert(0, state.reshuffles)
    # Which cards a pool has follows from counting the others; only their places are secret.
    pools: list[list[int]] = [state.draw_pile.cards()] + [[] for _ in shuffles[1:]]
    drawn = _drawn_for(seat, state)
    if state.step == DRAWN and drawn is None:
        pools[0].append(state.drawn)
    rows: list[tuple[Slot, ...]] = []
    for row in state.rows:
        slots: list[Slot] = []
        for hidden in row:
            pool = shuffles.index(hidden.shuffle)
            card = _card_for(seat, hidden)
            if card is None:
                pools[pool].append(hidden.card)
            seen_by = tuple(
                [other for other in range(int(state.players)) if hidden.known_to(other)]
            )
            public = hidden.seen_by == EVERYONE
            slots.append(Slot(card, seen_by, public, pool, hidden.ceiling, hidden.shunned))
        rows.append(tuple(slots))
    return BiberbandeView(
        **basics,
        rows=tuple(rows),
        discards=state.named(state.discards),
        draw_pile=state.draw_pile.size(),
        unseen=tuple([state.named(sorted(cards)) for cards in pools]),
        step=STEPS[state.step],
        drawn=drawn,
        second_chance=state.second_chance,
        may_knock=state.may_knock(),
        knocker=None if state.knocker == NOBODY else int(state.knocker),
        turns=state.turns,
    )


def public_screen(
    state: BiberbandeState, options: Options, basics: dict[str, Any]
) -> BiberbandeScreen:
    open_ends = bool(options["open_ends"])
    rows: list[tuple[str | None, ...]] = []
    for row in state.rows:
        cards: list[str | None] = []
        for place, hidden in enumerate(row):
            lies_open = state.over or (open_ends and place + 1 in ENDS)
            cards.append(_card_for(NOBODY, hidden) if lies_open else None)
        rows.append(tuple(cards))
    return BiberbandeScreen(
        **basics,
        rounds=0 if options["limit"] else int(options["rounds"]),
        open_ends=open_ends,
        rows=tuple(rows),
        discard=NAMES[state.discards[-1]],
        discard_count=len(state.discards),
        draw_pile=state.draw_pile.size(),
        step=STEPS[state.step],
        drawn=None,
        second_chance=state.second_chance,
        may_knock=state.may_knock(),
        knocker=None if state.knocker == NOBODY else int(state.knocker),
    )


def own_screen(
    state: BiberbandeState, seat: i64, aid: bool, public: BiberbandeScreen
) -> BiberbandeScreen:
    rows = public.rows
    if aid:
        rows = tuple([tuple([_card_for(seat, hidden) for hidden in row]) for row in state.rows])
    return replace(public, seat=int(seat), rows=rows, drawn=_drawn_for(seat, state))


def imagine(view: BiberbandeView, rng: Rng) -> BiberbandeState:
    return Worlds(view, rng).deal()


class Worlds:
    """Deals complete states that fit a view. `known` is the part that all of them share."""

    def __init__(self, view: BiberbandeView, rng: Rng) -> None:
        self.rng = rng
        self.pools = [[NAMES.index(card) for card in pool] for pool in view.unseen]
        known = setup(view.players, view.options, Shuffler(rng))
        known.continue_at(view)
        known.rows = [[_hidden(slot) for slot in row] for row in view.rows]
        known.discards = [NAMES.index(card) for card in view.discards]
        known.step = STEPS.index(view.step)
        known.drawn = NO_CARD if view.drawn is None else NAMES.index(view.drawn)
        known.second_chance = view.second_chance
        known.knocker = NOBODY if view.knocker is None else view.knocker
        known.turns = view.turns
        self.known = known

    def deal(self) -> BiberbandeState:
        state = self.known.copy()
        pools = [pool.copy() for pool in self.pools]
        for row in state.rows:
            for hidden in row:
                if hidden.card == NO_CARD:
                    pool = pools[-hidden.shuffle]
                    at = self.pick(pool, hidden)
                    hidden.card = pool[at]
                    pool[at] = pool[-1]
                    pool.pop()
        self.rng.shuffle(pools[0])
        state.draw_pile = DrawPile(pools[0])
        if state.step == DRAWN and state.drawn == NO_CARD:
            state.drawn = state.draw_pile.draw()
        return state

    def pick(self, pool: list[int], hidden: Hidden) -> i64:
        """Which card of `pool` becomes `hidden`. Here all are equally likely."""
        return self.rng.below(len(pool))


def _hidden(slot: Slot) -> Hidden:
    card = NO_CARD if slot.card is None else NAMES.index(slot.card)
    seen_by = EVERYONE if slot.public else sum([1 << seat for seat in slot.seen_by])
    return Hidden(card, seen_by, -slot.pool, slot.ceiling, slot.shunned)
