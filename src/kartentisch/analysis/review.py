"""Reviews: each decision of a game, judged on what its player could know at the time."""

import heapq
import time
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from kartentisch.analysis import duels
from kartentisch.analysis.duels import Duel
from kartentisch.analysis.findings import Decision, Review, SeatReview
from kartentisch.analysis.turning_points import FEW, Ranking
from kartentisch.analysis.unsaid import first_unsaid
from kartentisch.core.errors import BadRecord
from kartentisch.core.view import View
from kartentisch.games.records import Record
from kartentisch.games.registry import levels_of

# So many steps go to a person's odd move before the first goes to a bot's or an expected one.
_HEAD_START = 3
_SEARCHING = 0.85  # of the effort; the rest is kept for the turning points


def review(record: Mapping[str, Any], *, think: float | None = None) -> Review:
    """Grade every decision of a finished game. Raises `BadRecord` for any other record.

    `think` is seconds per decision, on average. Without it the work is fixed, and a record always
    gives the same review.
    """
    reviewer = Reviewer(Record.of(record))
    for _ in reviewer.steps(think):
        pass
    return reviewer.whole()


class Reviewer:
    """A review in small steps, the most suspicious moves first.

    A new reviewer that is given another's `duels` goes on where that one stopped, to the same end.
    """

    def __init__(self, record: Record, begun: list[Duel] | None = None) -> None:
        finished, bots = record.game, record.notes.bots or []
        if not finished.is_over:
            message = "the game in this record is not finished, so it cannot be reviewed"
            raise BadRecord(message, "record_unfinished")
        self._record = record
        self._game = finished.name
        self._players = finished.players
        self._coach = levels_of(finished.name).bot.coach
        self._people = [seat for seat, bot in enumerate(bots) if not bot] or range(self._players)
        self._choices = dict(record.choices())
        self.duels = begun or [
            duels.begin(index, self.view_at(index), move)
            for index, (_, _, move) in self._choices.items()
        ]

    def view_at(self, index: int) -> View:
        """What the player knew before the record's `moves[index]`."""
        game, seat, _ = self._choices[index]
        return game.view(seat)

    def steps(self, think: float | None = None) -> Iterator[float]:
        """Do the work. After each step it yields roughly the share that is done."""
        coach, start = self._coach, time.perf_counter()
        work = sum(duel.work for duel in self.duels)
        queue = [(self._urgency(duel), duel) for duel in self.duels if duel.is_open(coach)]
        heapq.heapify(queue)

        def spent() -> float:
            if think is None:
                return work / coach.budget
            allowed = think * len(self.duels)
            return (time.perf_counter() - start) / allowed if allowed else 1.0

        while (share := spent()) < 1:
            is_searching = bool(queue) and share < _SEARCHING
            duel = heapq.heappop(queue)[1] if is_searching else self._worth_telling()
            if duel is None:
                return
            work -= duel.work
            duels.advance(duel, self.view_at(duel.index), is_told=not is_searching)
            work += duel.work
            if duel.is_open(coach) and share < _SEARCHING:
                heapq.heappush(queue, (self._urgency(duel), duel))
            yield max(share, _SEARCHING * (1 - len(queue) / len(self.duels)))

    def whole(self) -> Review:
        """Once the steps are done."""
        return replace(self.so_far(), unsaid=first_unsaid(self._record, self._people))

    def so_far(self) -> Review:
        """The review as far as it has got. What has not been weighed yet counts as fine."""
        decisions = [duel.decision(self._coach) for duel in self.duels]
        ranking = Ranking(self._game, self.duels, self.view_at)
        seats = [_sum_up(seat, decisions, ranking) for seat in range(self._players)]
        told = ranking.turning_points([one for one in decisions if one.seat in self._people])
        return Review(decisions, seats, turning_points=told)

    def _worth_telling(self) -> Duel | None:
        """A turning point that needs a closer look or, while they are too few, a likely one."""
        coach = self._coach
        told = [point.decision.index for point in self.so_far().turning_points]
        for duel in self.duels:
            if duel.index in told and duel.is_rough:
                return duel
        own = [duel for duel in self.duels if duel.seat in self._people and len(told) < FEW]
        hopeful = [duel for duel in own if duel.promise(coach) > 1]
        return max(hopeful, key=lambda duel: duel.promise(coach), default=None)

    def _urgency(self, duel: Duel) -> tuple[int, int, int]:
        can_wait = (duel.rank == 0) + (duel.seat not in self._people)
        return duel.steps + _HEAD_START * can_wait, -duel.rank, duel.index


def _sum_up(seat: int, decisions: list[Decision], ranking: Ranking) -> SeatReview:
    own = [decision for decision in decisions if decision.seat == seat]
    mistakes, best = ranking.mistakes(own), ranking.good_choices(own)
    return SeatReview(seat, len(own), len(mistakes), mistakes[:FEW], best[:FEW])
