"""One game at a table: the engine's game, and what people have yet to see of it."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from kartentisch.core.game import Game, event_count, shuffles_of
from kartentisch.core.spec import Options
from kartentisch.games.loading import new_game_from
from kartentisch.games.registry import spec_of
from kartentisch.protocol.messages import Ending, LessonStep, Look, Result, Round
from kartentisch.table.log import Dealt, Ended, Entry, Moved
from kartentisch.table.randomness import Randomness, Shuffles

Deals = Sequence[Sequence[str]]


def first_shuffles(
    name: str, players: int, options: Options, randomness: Randomness, deals: Deals
) -> list[list[str]]:
    """The shuffles with which a new game would begin. It uses `deals` as far as they go."""
    return shuffles_of(new_game_from(Shuffles(randomness, deals), name, players, options))


class Match:
    def __init__(
        self, dealt: Dealt, number: int, version: int, at: int, randomness: Randomness, deals: Deals
    ) -> None:
        self.spec = spec_of(dealt.game)
        self.number = number
        self.first_version = version
        self.seats = list(dealt.seats)
        self.same_deal = dealt.same_deal
        self.is_lesson = dealt.lesson
        self._dealt_at = at
        self._deals = deals
        self._shuffles = Shuffles(randomness, deals)
        self._shuffles.stored = list(dealt.shuffles)
        self.game = new_game_from(self._shuffles, dealt.game, len(dealt.seats), dealt.options)
        self._tried: tuple[Moved, Game] | None = None
        self._shuffle_count = 0
        self._check_shuffles(dealt.shuffles)
        self.options = self.game.options
        self.clock: float | None = self.spec.clock(self.options)
        self.moves = 0
        self.signals = 0
        self.sheet: list[tuple[int, ...]] = []
        self.reveal: Round | None = None
        self.unread: set[int] = set()
        self.looks: dict[int, list[Look]] = {}
        self.result: Result | None = None
        self.labels: list[str] = []
        self._witness(0)

    @property
    def version(self) -> int:
        return self.first_version + self.moves

    def is_signal(self, move: str) -> bool:
        return self.spec.notation.parse(move).is_signal

    def attempt(self, seat: int | None, move: str, move_limit: int) -> list[Entry]:
        """The entries for a move, found out on a copy. None for a signal that says nothing new."""
        chosen = self.spec.notation.parse(move)
        trial = self.game.copy()
        trial.play(chosen, seat)
        moved = Moved(seat, str(chosen), shuffles_of(trial, self._shuffle_count))
        self._tried = moved, trial
        if chosen.is_signal:
            return [] if trial.view(None) == self.game.view(None) else [moved]
        if self.moves + 1 >= move_limit and not trial.is_over:
            return [moved, Ended("move_limit")]
        return [moved]

    def play(self, moved: Moved) -> None:
        """Make a move that is stored. If it was tried here, the copy takes over."""
        move = self.spec.notation.parse(moved.move)
        since = event_count(self.game)
        tried, self._tried = self._tried, None
        if tried and tried[0] is moved:
            self.game = tried[1]
        else:
            self._shuffles.stored = list(moved.shuffles)
            self.game.play(move, moved.seat)
        self._check_shuffles(moved.shuffles)
        if move.is_signal and moved.seat is not None:
            self.signals += 1
            return
        self.moves += 1
        # Only the mover's own, and those of bots and minded seats, can still be open.
        self.reveal = None
        self.unread.clear()
        self.looks.clear()
        self._witness(since)

    def end(self, ending: Ending, reason: str | None = None) -> None:
        self.result = Result(ending, reason, self.game.scores, self.game.winners)
        self.unread.clear()
        self.looks.clear()

    def deals(self) -> Deals:
        """What "same deal again" uses: this game's deals, and any it was given beyond them."""
        dealt = shuffles_of(self.game, deals_only=True)
        return [*dealt, *self._deals[len(dealt) :]]

    def lesson_step(self) -> LessonStep | None:
        if not self.is_lesson:
            return None
        script, made = self.spec.lesson.moves, self.moves + self.signals
        if made >= len(script) or self.result:
            return LessonStep(made, len(script), None, None)
        seat, move = script[made]
        return LessonStep(made, len(script), seat, str(self.spec.notation.parse(move)))

    def record(self) -> dict[str, Any]:
        date = datetime.fromtimestamp(self._dealt_at, UTC).isoformat()
        return self.game.record() | {"names": self.labels, "date": date}

    def _check_shuffles(self, stored: list[list[str]]) -> None:
        if shuffles_of(self.game, self._shuffle_count) != stored:
            raise ValueError("the log's shuffles are not those that the rules asked for")
        self._shuffle_count += len(stored)

    def _witness(self, since: int) -> None:
        for number, event in enumerate(self.game.events(None, since), since):
            if event.kind == "see" and event.seat is not None:
                seen = self.game.events(event.seat, number)[0]
                assert seen.place is not None and seen.card is not None
                self.looks.setdefault(event.seat, []).append(Look(seen.place, seen.card))
            elif event.kind == "round_end":
                points = event.points or ()
                self.reveal = Round(event.round or 0, event.hands or (), points, event.scores or ())
                self.sheet.append(points)
                self.unread.update(range(len(self.seats)))
                self.looks.clear()
            elif event.kind == "game_end":
                self.end("finished", event.reason)
