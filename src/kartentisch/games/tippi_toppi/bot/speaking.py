"""What to say: the true signals that would most help a partner who takes them at their word."""

from typing import Final, cast

from mypy_extensions import i64

from kartentisch.core.move import Move
from kartentisch.core.rng import Rng
from kartentisch.games.tippi_toppi.bot.heuristic import Heuristic, heuristic_for
from kartentisch.games.tippi_toppi.bot.levels import STUCK, WITHIN_REACH
from kartentisch.games.tippi_toppi.bot.listening import (
    EVERY_PILE,
    Guess,
    known_finishers,
    plays_of,
    unplayed,
    unseen_by,
)
from kartentisch.games.tippi_toppi.bot.outlook import misfits, only_among, outlook, peril_of, set_of
from kartentisch.games.tippi_toppi.bot.requests import asked_for
from kartentisch.games.tippi_toppi.cards import PILES, copies, count_of, covered, heap_of
from kartentisch.games.tippi_toppi.knowledge import Worlds
from kartentisch.games.tippi_toppi.moves import CANS, GOS, HAVES, LEAVES, WANTS, TippiToppiMove
from kartentisch.games.tippi_toppi.rules import TippiToppiState
from kartentisch.games.tippi_toppi.talk import after_saying, holds
from kartentisch.games.tippi_toppi.view import TippiToppiView

_AT_ONCE: Final = 2
_WORTH_SAYING: Final = 0.02  # of a task
_RUDE: Final = 9.0  # more than any play is worth


def signals(view: TippiToppiView, rng: Rng) -> list[Move]:
    """Only the player after the one to move speaks, since that hand bears on the next play.

    It always says when it can finish a task, so that its silence means something too.
    """
    state, seat = Worlds(view, rng).known, view.seat or 0
    variant = state.variant
    is_next = variant.speed or state.after(state.turn) == seat
    if state.players == 1 or variant.open_hands or not (is_next and state.hands[seat]):
        return []
    own = [said for said in state.talk if said.seat == seat]
    room = _AT_ONCE - len([said for said in own if said.row == state.row])
    doable = _doable(state, seat, EVERY_PILE)
    chosen: list[Move] = []
    if room > 0 and doable and not any(said.signal is CANS[it] for it in doable for said in own):
        rarest = min(doable, key=lambda it: outlook(variant.all_tasks[it], state.row, variant.hand))
        chosen.append(CANS[rarest])
    if variant.speed or len(chosen) >= room:
        return chosen
    forecast = Forecast(state, seat)
    true = _true_signals(state, seat, forecast)
    while len(chosen) < room:
        worths = [forecast.worth([*chosen, signal]) for signal in true]
        if not worths or max(worths) < forecast.worth(chosen) + _WORTH_SAYING:
            break
        chosen.append(true[worths.index(max(worths))])
    return chosen


def _doable(state: TippiToppiState, seat: i64, piles: i64) -> list[int]:
    hand, tasks = set_of(state.hands[seat]), state.variant.all_tasks
    return [it for it in state.open_tasks if known_finishers(tasks[it], state.row, piles) & hand]


def _true_signals(state: TippiToppiState, seat: i64, forecast: "Forecast") -> list[Move]:
    """One wants the pile that one would play on now, and can ask to leave any other."""
    hand, doable = state.hands[seat], _doable(state, seat, EVERY_PILE)
    favourite = -1 if doable else forecast.heuristic.favourite_pile(state, seat)
    wanted = [pile for pile in range(PILES) if pile == favourite or _doable(state, seat, 1 << pile)]
    true = [WANTS[pile] if pile in wanted else LEAVES[pile] for pile in range(PILES) if wanted]
    for at, task in enumerate(state.open_tasks):
        if task in doable:
            true.append(CANS[task])
        elif any(play.finishers[at] & int(set_of(hand)) for play in forecast.plays):
            true.append(GOS[task])
    if state.variant.talk == "free":
        true += [have for have in HAVES if holds(hand, cast(TippiToppiMove, have))]
    return true


class Play:
    """One that the partner might make: how it looks to them, and its `worth` with the next hand."""

    def __init__(self, state: TippiToppiState, card: i64, pile: i64, heuristic: Heuristic) -> None:
        row, variant = covered(state.row, pile, card), state.variant
        tasks = [variant.all_tasks[task] for task in state.open_tasks]
        self.card, self.pile = card, pile + 1
        self.met = float(len([task for task in tasks if task.met(row)]))
        self.finishers = [
            0 if task.met(row) else int(known_finishers(task, row, EVERY_PILE)) for task in tasks
        ]
        self.risk = STUCK * peril_of(variant) * only_among(misfits(row), variant.hand)
        self.worth = heuristic.as_the_next_sees_it(state, card, row)


class Forecast:
    """How the partner who is to move would answer a seat's signals, whatever they hold."""

    def __init__(self, state: TippiToppiState, seat: i64) -> None:
        self.state, self.seat = state, seat
        self.unseen = unseen_by(state, seat)
        self.unplayed = unplayed(state)
        self.heuristic = heuristic_for(state.variant)
        self.heuristic.aim(state)
        self.plays = [
            Play(state, card, pile, self.heuristic)
            for card, pile in plays_of(self.unseen, state.row)
        ]

    def worth(self, signals: list[Move]) -> float:
        """The tasks that the next two plays can be expected to bring, after these signals."""
        state, talk = self.state, self.state.talk
        for signal in signals:
            talk = after_saying(talk, self.seat, cast(TippiToppiMove, signal), state.row, False)
        asked, guess = asked_for(talk, state.turn), Guess(state, talk, self.seat, self.unplayed)
        appeals: dict[Play, float] = {}
        for play in self.plays:
            appeal = play.met - play.risk - (_RUDE if play.pile in asked and not play.met else 0.0)
            for cards in play.finishers:
                appeal += WITHIN_REACH * (1.0 - guess.misses(cards)) if cards else 0.0
            appeals[play] = appeal
        return self._expected(sorted(self.plays, key=lambda play: -appeals[play]))

    def _expected(self, by_appeal: list[Play]) -> float:
        """A play is made if the partner holds its card, and none for a more appealing play."""
        rest, held = self.unseen, len(self.state.hands[self.state.turn])
        left, expected, none_yet = int(count_of(rest)), 0.0, 1.0
        for play in by_appeal:
            while copies(rest, play.card) and left >= held:
                chance = none_yet * held / left
                expected, none_yet = expected + chance * play.worth, none_yet - chance
                rest, left = rest - heap_of(play.card), left - 1
        return expected / (1.0 - none_yet) if none_yet < 1.0 else 0.0
