"""A record that has been checked: its game, its notes, and each of its positions."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple, Self

from kartentisch.core.events import Event
from kartentisch.core.game import Game
from kartentisch.core.move import Move
from kartentisch.core.notes import Notes
from kartentisch.games.loading import new_game, replay


class Position(NamedTuple):
    """A game, and the move that has led there. After the deal there is none."""

    game: Game
    seat: int | None
    move: Move | None
    events: list[Event]
    """What a spectator has witnessed since the position before."""


class Choice(NamedTuple):
    before: Game
    seat: int
    move: Move


class Record(NamedTuple):
    game: Game
    """After the last move."""
    notes: Notes = Notes()

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> Self:
        """Raises `BadRecord`."""
        game = replay(data)
        return cls(game, Notes.of(data, game.players))

    def mainline(self) -> Iterator[Position]:
        """The position after the deal, and after each move. Each has a game of its own."""
        data = self.game.record()
        game = new_game(data["game"], data["players"], shuffles=data["shuffles"], **data["options"])
        yield Position(game, None, None, game.events(None))
        for seat, move in data["moves"]:
            since, game = game.unchecked.event_count(), game.copy()
            game.play(move, seat)
            events = game.events(None, since)
            yield Position(game, seat, game.events(seat, since)[0].move, events)

    def choices(self) -> Iterator[tuple[int, Choice]]:
        """Each move that had an alternative, by its index in the record."""
        for index, (before, (_, seat, move, _)) in enumerate(pairwise(self.mainline())):
            if seat is None or not move or move.is_signal:
                continue
            if len(before.game.legal_moves(seat)) > 1:
                yield index, Choice(before.game, seat, move)
