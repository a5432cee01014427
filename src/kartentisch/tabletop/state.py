"""The cards of a game from another package. It is compiled, and the game's own code need not be.

All of such a game's state is here, so copying, viewing and imagining it take no code of its own.
"""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any, Final

from mypy_extensions import i64

from kartentisch.core.errors import quote
from kartentisch.core.events import Event
from kartentisch.core.journal import NOBODY, Entry
from kartentisch.core.move import Move, Notation
from kartentisch.core.options import Options
from kartentisch.core.piles import MoveBuffer
from kartentisch.core.scoring import HIGHEST_WINS, LOWEST_WINS
from kartentisch.core.shuffling import Shuffler
from kartentisch.core.state import State
from kartentisch.tabletop.rules import Rules

SCORES: Final = (-999, 99_999)


class PlainMove(Move):
    """`card` is the first card that it names, and `choice` its other words after the verb."""

    def __init__(self, game: str, text: str, deck: tuple[str, ...]) -> None:
        super().__init__(text)
        words = text.split()[1:]
        cards = [word for word in words if word in deck][:1]
        for card in cards:
            words.remove(card)
        self.card: Final = cards[0] if cards else None
        self.choice: Final = " ".join(words) or None
        self._game: Final = game

    def __reduce__(self) -> tuple[object, ...]:
        return installed, (self._game, self._text)


def installed(game: str, move: str | None = None) -> Any:
    """For unpickling: a game's spec, or one of its moves. The registry is a room further on."""
    spec = import_module("kartentisch.games.registry").spec_of(game)
    return spec if move is None else spec.notation.parse(move)


class Spot:
    """One of the rules' places. Its cards are at `index` of `Tabletop.heaps`, plus the seat's."""

    def __init__(self, number: i64, index: i64, each_seat: bool, seen_by: str) -> None:
        self.number: Final = number
        self.index: Final = index
        self.each_seat: Final = each_seat
        self.is_open: Final = seen_by == "all"
        self.is_blind: Final = seen_by == "nobody"


class Box:
    """What is worked out once of a game's `Rules`."""

    def __init__(self, rules: Rules) -> None:
        self.rules: Final = rules
        self.names: Final = tuple(dict.fromkeys(rules.deck))
        self.numbers: Final = {name: number for number, name in enumerate(self.names)}
        self.deck: Final = [self.numbers[name] for name in rules.deck]
        moves: list[Move] = [PlainMove(rules.name, text, self.names) for text in rules.moves]
        examples = {move.verb: str(move) for move in moves}
        self.moves: Final = {str(move): move for move in moves}
        veils: dict[str, Move] = {
            it: PlainMove(rules.name, it, self.names) for it in rules.face_down
        }
        for move in moves:
            move._veiled = veils.get(move.verb)
        self.notation: Final = Notation([*moves, *veils.values()], list(examples.values()))
        self.scoring: Final = HIGHEST_WINS if rules.highest_wins else LOWEST_WINS
        self.facts: Final = {name: values[0] for name, values in rules.facts.items()}
        self.legal_moves: Final[Callable[[Any], Iterable[str]]] = rules.legal_moves
        self.play: Final[Callable[[Any, str], object]] = rules.play
        self.spots: Final = {int(players): self._spots(players) for players in rules.players}

    def _spots(self, players: int) -> dict[str, Spot]:
        spots, index = {}, 0
        for number, (name, place) in enumerate(self.rules.places.items(), 1):
            spots[name] = Spot(number, index, place.each_seat, place.seen_by)
            index += players if place.each_seat else 1
        return spots


class Tabletop(State):
    """What the rules' functions get. They use the methods from `cards` on, and read `players`,
    `options`, `round` and `scores`. They may set `turn`, and `facts`, which everybody knows.

    Where a `seat` is left out, it is the one whose turn it is.
    """

    def __init__(self, box: Box, players: i64, options: Options, shuffler: Shuffler) -> None:
        super().__init__(players, int(options["first"]), box.names, shuffler)
        self.box = box
        self.options = options
        self.facts: dict[str, Any] = box.facts
        self.spots = box.spots[int(players)]
        self.heaps: list[list[str]] = []
        self._legal: list[Move] | None = None

    def deal(self) -> None:
        if self.round == 0:
            self.facts = self.box.facts.copy()
        self.begin_round()
        order = self.shuffler.deal(self.box.deck, self.names)
        self.heaps = [self._face_down(order)]
        for spot in self.spots.values():
            if spot.index:
                self.heaps += [[] for _ in range(self.players if spot.each_seat else 1)]
        self._legal = None
        self.box.rules.deal(self)

    def moves(self, seat: i64) -> list[Move]:
        return self._legal_moves().copy()

    def offer(self, seat: i64, moves: MoveBuffer[Move]) -> None:
        moves.add_all(self._legal_moves())

    def _legal_moves(self) -> list[Move]:
        legal = self._legal
        if legal is None:
            known = self.box.moves
            legal = []
            for text in self.box.legal_moves(self) or ():
                move = known.get(text)
                if move is None:
                    raise LookupError(f"legal_moves gave {quote(text)}, which is not among moves")
                legal.append(move)
            if not legal:
                raise LookupError("legal_moves gave no move; offer a pass, or finish the game")
            self._legal = legal
        return legal

    def play(self, seat: i64, move: Move) -> None:
        self._legal = None
        self.box.play(self, move._text)

    def copy(self) -> "Tabletop":
        twin = Tabletop(self.box, self.players, self.options, self.shuffler)
        twin.continue_from(self)
        twin.facts = self.facts.copy()
        twin.heaps = [heap.copy() for heap in self.heaps]
        twin._legal = self._legal
        return twin

    def census(self) -> list[int]:
        return [self.box.numbers[card] for heap in self.heaps for card in heap]

    def cards_of(self, seat: i64) -> tuple[str, ...]:
        own = [spot.index + seat for spot in self.spots.values() if spot.each_seat]
        return tuple([card for index in own for card in self.heaps[index]])

    def cards(self, place: str, seat: int = -1) -> list[str]:
        """Those in a place, with the top one last. Change them only by the methods below."""
        spot = self._spot(place)
        return self._heap(spot, self._owner(spot, seat))

    def draw(self, source: str, target: str, count: int = 1, seat: int = -1) -> None:
        """Move cards from the top of one place to another, one by one, as far as there are any."""
        start, end = self._spot(source), self._spot(target)
        giver, taker = self._owner(start, seat), self._owner(end, seat)
        heap = self._heap(start, giver)
        for _ in range(min(count, len(heap))):
            self._carry(heap.pop(), start, giver, end, taker)

    def move(self, card: str, source: str, target: str, seat: int = -1, to: int = -1) -> None:
        """Move one card to the top of a place, which is that of the seat `to` if one is named."""
        start, end = self._spot(source), self._spot(target)
        giver, taker = self._owner(start, seat), self._owner(end, seat if to < 0 else to)
        heap = self._heap(start, giver)
        for at in range(len(heap) - 1, -1, -1):
            if heap[at] == card:
                return self._carry(heap.pop(at), start, giver, end, taker)
        raise LookupError(f"the card to move is not in the place {source}")

    def shuffle(self, place: str, seat: int = -1) -> None:
        if not self._spot(place).is_blind:
            raise LookupError(f"only a place that nobody sees is shuffled, and {place} is seen")
        heap = self.cards(place, seat)
        cards = [self.box.numbers[card] for card in heap]
        heap[:] = self._face_down(self.shuffler.reshuffle(cards, self.names))

    def end_turn(self) -> None:
        self.turn = self.after(self.turn)

    def announce(self, kind: str, seat: int = -1, card: str | None = None) -> None:
        """Tell everybody something, worded as `event.<kind>`."""
        if self.witnessed:
            self.report(Event(kind, int(self.turn) if seat < 0 else seat, card=card))

    def end_round(self, points: Any) -> None:
        """Show each seat's cards, add its points to its score, and deal the next round."""
        self._score(points)
        self.deal()

    def finish(self, points: Any, reason: str = "over") -> None:
        """Like `end_round`, but the game is over, and the best score wins."""
        self._score(points)
        self.end_game(self.box.scoring.winners(self.scores), reason)

    def _score(self, given: Any) -> None:
        points: list[Any] = list(given) if isinstance(given, list | tuple) else []
        if len(points) != self.players or not all(type(it) is int for it in points):
            raise TypeError(f"points must list a whole number for each seat, not {quote(given)}")
        self.add_points(points)

    def _face_down(self, order: list[int]) -> list[str]:
        """A shuffle has its top card first."""
        names = self.names
        return [names[order[at]] for at in range(len(order) - 1, -1, -1)]

    def _spot(self, place: str) -> Spot:
        spot = self.spots.get(place)
        if spot is None:
            raise LookupError(f"{quote(place)} is not among the places {', '.join(self.spots)}")
        return spot

    def _owner(self, spot: Spot, seat: int) -> i64:
        if not spot.each_seat:
            return NOBODY
        owner: i64 = self.turn if seat < 0 else seat
        if not 0 <= owner < self.players:
            raise LookupError(f"there is no seat {owner} among {self.players} players")
        return owner

    def _heap(self, spot: Spot, owner: i64) -> list[str]:
        return self.heaps[spot.index + owner if spot.each_seat else spot.index]

    def _carry(self, card: str, start: Spot, giver: i64, end: Spot, taker: i64) -> None:
        self._heap(end, taker).append(card)
        if self.witnessed:
            self._note("take", card, start, giver)
            self._note("put", card, end, taker)

    def _note(self, kind: str, card: str, spot: Spot, owner: i64) -> None:
        """Each end of a card's way is seen by whoever sees that place."""
        seen = None if spot.is_blind else card
        self.journal = Entry(self.journal, kind, owner, spot.number, seen, not spot.is_open)
