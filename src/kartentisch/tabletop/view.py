"""What a seat knows of a game from another package, and what the plain board shows."""

from typing import Any

import msgspec

from kartentisch.core.rng import Rng
from kartentisch.core.screen import FACE_DOWN, Face, Line, Screen
from kartentisch.core.shuffling import Shuffler
from kartentisch.core.spec import ALL_SEEING
from kartentisch.core.view import View
from kartentisch.tabletop.deck import DECK
from kartentisch.tabletop.state import Box, Tabletop

_RED, _BLACK = "#c62828", "#2b2b3a"


class Heap(msgspec.Struct, frozen=True):
    """The cards in one place, or in one seat's part of it."""

    place: str
    seat: int | None
    spread: bool
    count: int
    cards: tuple[str, ...]
    """The top one last; none if they are hidden. Of a pile, a screen has only the top one."""


class PlainScreen(Screen, frozen=True, kw_only=True):
    heaps: tuple[Heap, ...]
    facts: dict[str, bool | int | str]

    def sketch(self) -> list[Line]:
        facts = [Line(name, [Face(str(value))]) for name, value in self.facts.items() if value]
        return self.places() + facts

    def places(self) -> list[Line]:
        return [Line(it.place, _faces(it), it.seat) for it in self.heaps]


def _faces(heap: Heap) -> list[Face]:
    shown = [Face(it, _RED if it in DECK and it[-1] in "dh" else _BLACK) for it in heap.cards]
    return shown or ([FACE_DOWN] * heap.count if heap.spread else [Face(str(heap.count))])


class PlainView(View, frozen=True, kw_only=True):
    heaps: tuple[Heap, ...]
    facts: dict[str, bool | int | str]

    def cards(self, place: str, seat: int | None = None) -> tuple[str, ...]:
        """Those that this seat knows in a place, which by default is its own part of that."""
        return self._heap(place, seat).cards

    def count(self, place: str, seat: int | None = None) -> int:
        return self._heap(place, seat).count

    def _heap(self, place: str, seat: int | None) -> Heap:
        for heap in self.heaps:
            if heap.place == place and heap.seat in (None, self.seat if seat is None else seat):
                return heap
        raise ValueError(f"this view has no place {place!r} of seat {seat}")

    def screen(self, aid: bool = False) -> PlainScreen:
        replace = msgspec.structs.replace
        shown = [it if it.spread else replace(it, cards=it.cards[-1:]) for it in self.heaps]
        return self._screen(PlainScreen, heaps=tuple(shown))


def view_of(state: Tabletop, seat: int, basics: dict[str, Any]) -> PlainView:
    heaps = []
    for name, place in state.box.rules.places.items():
        for owner in range(state.players) if place.each_seat else [None]:
            cards = state.cards(name, owner or 0)
            is_own = place.seen_by == "owner" and seat == owner
            is_seen = place.seen_by == "all" or is_own or seat == ALL_SEEING
            heaps.append(Heap(name, owner, place.is_spread, len(cards), tuple(cards) * is_seen))
    return PlainView(**basics, heaps=tuple(heaps), facts=state.facts.copy())


def imagine(box: Box, view: PlainView, rng: Rng) -> Tabletop:
    unseen = list(box.rules.deck)
    for card in (card for heap in view.heaps for card in heap.cards):
        unseen.remove(card)
    rng.shuffle(unseen)
    state = Tabletop(box, view.players, view.options, Shuffler(rng))
    state.continue_at(view)
    state.facts = view.facts.copy()
    state.heaps = [list(it.cards) or [unseen.pop() for _ in range(it.count)] for it in view.heaps]
    return state
