"""One game at a table: its cards, and what people have yet to see of it."""

from datetime import UTC, datetime
from typing import Any

from msgspec import Struct

from kartentisch.core.game import Game
from kartentisch.core.move import Move
from kartentisch.core.narration import Phrase
from kartentisch.core.notes import Notes
from kartentisch.core.spec import Options, Spec
from kartentisch.games.registry import levels_of
from kartentisch.protocol.bodies import PastGame
from kartentisch.protocol.messages import Ending, LessonStep, Look, Result, Round
from kartentisch.table.cards import Cards
from kartentisch.table.log import Dealt, Ended, Entry, Moved, OfTheDay
from kartentisch.table.people import Person
from kartentisch.table.turns import Turns, UndoRequest


class Match(Struct, eq=False):
    cards: Cards
    number: int
    dealt_at: int
    first_version: int
    version: int
    seats: list[int]
    options: Options
    clock: float | None
    turns: Turns
    same_deal: bool
    is_lesson: bool
    is_second_try: bool
    mission: int | None
    daily: OfTheDay | None
    moves: int = 0
    signals: dict[int, int] = {}
    """How many each seat has given."""
    sheet: list[tuple[int, ...]] = []
    reveal: Round | None = None
    unread: set[int] = set()
    looks: dict[int, list[Look]] = {}
    excuse: Phrase | None = None
    """Why the last move, a bot's, went against a request."""
    result: Result | None = None
    put_aside: tuple[set[int], dict[int, list[Look]]] | None = None
    """What was unread and looked at, for as long as the game may go on after all."""
    players: list[Person] = []
    """As they were when the game ended."""
    hands: set[tuple[int, int]] = set()
    """Each device that has held a seat, and so has seen its cards, with that seat."""
    left: dict[int, Person] = {}
    """Those whose seats a bot has taken for good."""
    undo: UndoRequest | None = None
    undos: int = 0
    taken_back: int = 0
    helped: set[int] = set()
    """Seats whose result is not their player's alone."""

    @classmethod
    def begin(cls, dealt: Dealt, cards: Cards, *, number: int, version: int, at: int) -> "Match":
        _check_shuffles(cards, dealt.shuffles)
        spec, options = cards.game.unchecked.spec, cards.game.options
        match = cls(
            cards,
            number=number,
            dealt_at=at,
            first_version=version,
            version=version,
            seats=list(dealt.seats),
            options=options,
            clock=spec.clock(options),
            turns=Turns(spec.one_move_a_turn),
            same_deal=dealt.same_deal,
            is_lesson=dealt.lesson,
            is_second_try=dealt.moves is not None,
            mission=dealt.mission,
            daily=dealt.daily,
        )
        if dealt.moves:  # what there was to read and look at is long past
            events = cards.game.events(None)
            match.moves = sum(not event.move.is_signal for event in events if event.move)
            match.sheet = [event.points or () for event in events if event.kind == "round_end"]
        else:
            match._witness(0)
        return match

    @property
    def game(self) -> Game:
        return self.cards.game

    @property
    def spec(self) -> Spec:
        return self.cards.game.unchecked.spec

    @property
    def open_undo(self) -> UndoRequest | None:
        return self.undo if self.undo and self.undo.status == "open" else None

    def parse(self, move: str) -> Move:
        return self.spec.notation.parse(move)

    def may_signal(self, seat: int, signals_per_game: int) -> bool:
        """Each seat has its share, so that no talker silences the others."""
        return self.signals.get(seat, 0) * len(self.seats) < signals_per_game

    def attempt(self, seat: int | None, move: Move, move_limit: int) -> list[Entry]:
        """The entries for a move. None for a signal that says nothing new."""
        trial = self.cards.after(seat, move)
        moved = Moved(seat, str(move), trial.shuffles)
        if move.is_signal:
            return [] if trial.game.view(None) == self.game.view(None) else [moved]
        if self.moves + 1 >= move_limit and not trial.game.is_over:
            return [moved, Ended("move_limit")]
        return [moved]

    def play(self, moved: Moved, person: int | None, by_own_bot: bool) -> None:
        """Make a stored move: a `person`'s, one of the table's own bots', or neither."""
        move, before = self.parse(moved.move), self.cards
        self.cards = before.after_stored(moved.seat, move, moved.shuffles)
        _check_shuffles(self.cards, moved.shuffles)
        if move.is_signal and moved.seat is not None:
            self.signals[moved.seat] = self.signals.get(moved.seat, 0) + 1
            return
        self.excuse = None
        if by_own_bot and not self.is_lesson:
            self.excuse = levels_of(self.spec.name).excuse(before.game, moved.seat or 0, move)
        self.turns.note(moved.seat or 0, person, self.moves, before.recorded)
        if moved.shuffles:
            self.turns.forget(ends_turn=False)
        if person is not None or not self.open_undo:
            self.undo = None
        self.moves += 1
        self.version += 1
        # Only the mover's own, and those of bots and minded seats, can still be open.
        self.reveal = None
        self.unread.clear()
        self.looks.clear()
        self._witness(before.game.unchecked.event_count())

    def undo_turn(self) -> None:
        """Go back to where the last person's turn began."""
        turn = self.turns.pop()
        self.cards = self.cards.back_to(turn.recorded)
        self.excuse = None
        self.undos += 1
        self.taken_back += self.moves - turn.moves
        self.moves = turn.moves
        self.version += 1
        self.looks.clear()

    def end(self, ending: Ending, reason: str | None = None, for_good: bool = True) -> None:
        self.result = Result(ending, reason, self.game.scores, self.game.winners)
        self.put_aside = None if for_good else (self.unread, self.looks)
        self.undo, self.unread, self.looks = None, set(), {}

    def reopen(self) -> None:
        assert self.put_aside
        self.unread, self.looks = self.put_aside
        self.result = self.put_aside = None

    def lesson_step(self) -> LessonStep | None:
        if not self.is_lesson or not self.spec.lesson:
            return None
        script, made = self.spec.lesson.moves, self.cards.recorded
        if made >= len(script) or self.result:
            return LessonStep(made, len(script), None, None)
        seat, move = script[made]
        return LessonStep(made, len(script), seat, str(self.parse(move)))

    def record(self) -> dict[str, Any]:
        notes = Notes(
            names=[player.label for player in self.players],
            avatars=[player.avatar for player in self.players],
            bots=[player.is_bot for player in self.players],
            rungs=[player.rung for player in self.players],
            date=datetime.fromtimestamp(self.dealt_at, UTC).isoformat(),
            same_deal=self.same_deal,
            taken_back=self.taken_back,
        )
        return self.game.record() | notes.to_json()

    def summary(self) -> PastGame:
        assert self.result
        names = [player.label for player in self.players]
        name = self.game.name
        return PastGame(self.number, name, self.dealt_at, names, self.same_deal, self.result)

    def _witness(self, since: int) -> None:
        for number, event in enumerate(self.game.events(None, since), since):
            if event.kind == "see" and event.seat is not None:
                seen = self.game.events(event.seat, number)[0]
                assert seen.place is not None and seen.card is not None
                self.looks.setdefault(event.seat, []).append(Look(seen.place, seen.card))
            elif event.kind == "round_end":
                points = event.points or ()
                sums = event.hands or (), points, event.scores or ()
                self.reveal = Round(event.round or 0, *sums, event.seat, event.reason)
                self.sheet.append(points)
                self.turns.forget(ends_turn=True)
                self.unread.update(range(len(self.seats)))
                self.looks.clear()
            elif event.kind == "game_end":
                self.end("finished", event.reason)


def _check_shuffles(cards: Cards, stored: list[list[str]]) -> None:
    if cards.shuffles != stored:
        raise ValueError("the log's shuffles are not those that the rules asked for")
