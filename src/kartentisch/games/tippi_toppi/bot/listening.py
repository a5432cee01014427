"""What signals tell of a hand. Each means what it says, so a person's count like a bot's."""

from functools import lru_cache
from typing import Final

from mypy_extensions import i64

from kartentisch.games.tippi_toppi.bot.outlook import finishers, fitters, only_among, size_of
from kartentisch.games.tippi_toppi.cards import (
    DECK,
    KINDS,
    NAMES,
    PILES,
    copies,
    count_of,
    covered,
    fitting,
    heap_of,
    packed,
    top,
)
from kartentisch.games.tippi_toppi.rules import TippiToppiState
from kartentisch.games.tippi_toppi.talk import Said, holds
from kartentisch.games.tippi_toppi.tasks import TASK_NAMES, Task

_ALL_CARDS: Final[i64] = packed(DECK)
EVERY_PILE: Final = 15
# Whoever says `can` at least once in so many of their own plays probably says it whenever they can.
_PLAYS_PER_CAN: Final = 5.0

Clue = list[tuple[int, float]]
"""The cards that a signal may be about, each with its chance."""


class Guess:
    """A hidden hand, going by `talk`. It has a card for each of the `clues`.

    By the chance `trust` it has none of the set `lacks`, or its player would have said so.
    """

    def __init__(self, state: TippiToppiState, talk: list[Said], seat: i64, unseen: i64) -> None:
        self.seat = seat
        self.clues: list[Clue] = []
        self.explained: list[Said] = []
        self.lacks: i64 = 0
        self.trust = 0.0
        self._held = state.variant.hand
        own = [said for said in talk if said.seat == seat]
        for said in own:
            clue = _clue(_cards_meant(state, said, own, unseen), unseen)
            if clue and len(self.clues) < len(state.hands[seat]):
                self.clues.append(clue)
                self.explained.append(said)
        # It is the next player who speaks up, and in High Speed there may have been no time.
        is_next = seat == state.after(state.turn) and not state.variant.speed
        if is_next and state.cans[seat] and not any(said.signal.says == "can" for said in own):
            for task in state.open_tasks:
                self.lacks |= known_finishers(state.variant.all_tasks[task], state.row, EVERY_PILE)
            plays = 1.0 + float(count_of(state.buried)) / float(state.players)
            self.trust = min(1.0, _PLAYS_PER_CAN * state.cans[seat] / plays)

    def misses(self, cards: i64) -> float:
        """The chance that it has none of a set. Beyond the clues, all cards are alike to it."""
        if not cards:
            return 1.0
        misses = self._free_cards_miss(cards)
        if self.trust and (fits := self._free_cards_miss(self.lacks)):
            misses += self.trust * (self._free_cards_miss(cards | self.lacks) / fits - misses)
        for clue in self.clues:
            hits = 0.0
            for card, chance in clue:
                if cards >> i64(card) & 1:
                    hits += chance
            misses *= 1.0 - hits
        return misses

    def _free_cards_miss(self, cards: i64) -> float:
        return only_among(len(KINDS) - size_of(cards), self._held - len(self.clues))


def wished_for(state: TippiToppiState, seat: i64, guesses: list[Guess]) -> list[int]:
    """The tasks that others have named, where no guess leads there by itself."""
    return [
        TASK_NAMES.index(str(said.signal.task))
        for said in state.talk
        if said.seat != seat
        and said.signal.task
        and not any(said in guess.explained for guess in guesses)
    ]


def unplayed(state: TippiToppiState) -> i64:
    """A heap of the cards in all hands and in the draw pile."""
    heap = _ALL_CARDS - state.buried
    for pile in range(i64(PILES)):
        heap -= heap_of(top(state.row, pile))
    return heap


def unseen_by(state: TippiToppiState, seat: i64) -> i64:
    return unplayed(state) - packed(state.hands[seat])


def plays_of(heap: i64, row: i64) -> list[tuple[int, int]]:
    """Each card of a heap with each pile that it fits on, counted from 0."""
    plays: list[tuple[int, int]] = []
    for card in KINDS:
        piles = fitting(card, row) if copies(heap, card) else 0
        plays += [(card, pile) for pile in range(PILES) if int(piles) >> pile & 1]
    return plays


def known_finishers(task: Task, row: i64, piles: i64) -> i64:
    """`finishers`, for a speaker, who asks about the same rows for each signal that it weighs."""
    cards: i64 = 0
    for pile, on_it in enumerate(_finishers_by_pile(task, int(row))):
        cards |= i64(on_it) * (piles >> i64(pile) & 1)
    return cards


@lru_cache(maxsize=1024)
def _finishers_by_pile(task: Task, row: int) -> list[int]:
    return [int(finishers(task, row, 1 << pile)) for pile in range(PILES)]


def _cards_meant(state: TippiToppiState, said: Said, own: list[Said], unseen: i64) -> list[int]:
    """For each card, how well it would explain a signal. Empty if that tells of no card."""
    signal, row = said.signal, state.row
    if signal.says == "have":
        return [int(holds([card], signal)) for card in range(len(NAMES))]
    if signal.task is None:
        is_part_of_a_plan = any(it.signal.task and it.row == said.row for it in own)
        is_news = signal.says == "want" and not is_part_of_a_plan
        return _each(fitters(top(row, signal.pile - 1))) if is_news else []
    # Said with a task, a pile tells where the speaker means to play, and where not.
    piles: i64 = EVERY_PILE
    for it in own:
        if it.signal.pile and it.row == said.row == row:
            bit: i64 = 1 << it.signal.pile - 1
            piles &= bit if it.signal.says == "want" else ~bit
    task = state.variant.all_tasks[TASK_NAMES.index(signal.task)]
    if signal.says == "go":
        return _helpers(task, row, piles, unseen)
    # Said just before the speaker's own play, it may be about the row after that.
    anywhere = known_finishers(task, row, EVERY_PILE) | known_finishers(task, said.row, EVERY_PILE)
    return _each(anywhere if piles == EVERY_PILE else known_finishers(task, row, piles) or anywhere)


def _each(cards: i64) -> list[int]:
    return [int(cards >> card & 1) for card in range(i64(len(NAMES)))]


@lru_cache(maxsize=64)
def _helpers(task: Task, row: i64, piles: i64, unseen: i64) -> list[int]:
    """Who goes for a task has a card for it. For each: after how many plays it would finish it."""
    counts, at_once = [0] * len(NAMES), known_finishers(task, row, EVERY_PILE)
    for card, pile in plays_of(unseen, row):
        after = covered(row, pile, card)
        cards = 0 if task.met(after) else known_finishers(task, after, piles) & ~at_once
        helper = 0
        while cards:
            counts[helper] += int(cards & 1)
            cards, helper = cards >> 1, helper + 1
    return counts


def _clue(fits: list[int], unseen: i64) -> Clue:
    weights = [(card, fits[card] * int(copies(unseen, card))) for card in KINDS] if fits else []
    total = sum([weight for _, weight in weights])
    return [(card, weight / total) for card, weight in weights if weight]
