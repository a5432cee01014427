"""A game as its package declares it: where cards lie, who sees them, and three functions."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, get_args

from kartentisch.core.errors import IllegalMove, quote
from kartentisch.core.move import SEAT_LETTERS
from kartentisch.core.options import Option
from kartentisch.tabletop.deck import DECK

LANGUAGES = ("en", "de")
NAME = re.compile(r"[a-z][a-z0-9-]{0,29}")

_WORD = re.compile(r"[a-z0-9_]+")
_MOVE = re.compile(r"[a-z][a-z0-9_]*( [A-Za-z0-9_]+)*")
_MOST_CARDS = 256

Sight = Literal["all", "owner", "nobody"]


@dataclass(frozen=True)
class Place:
    """Where cards lie. Unless they are `spread`, only the top one shows."""

    seen_by: Sight
    _: KW_ONLY
    each_seat: bool = False
    spread: bool = False


@dataclass(frozen=True)
class Lesson:
    """A short game that seat 0 wins. The stock begins with `top`, and `moves` is all of it."""

    players: int
    top: Sequence[str]
    moves: Sequence[str]


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules:
    """`Any` stands for a `Tabletop`. docs/adding-a-game.md explains each field."""

    name: str
    players: range
    places: Mapping[str, Place]
    moves: Sequence[str]
    deal: Callable[[Any], None]
    legal_moves: Callable[[Any], list[str]]
    play: Callable[[Any, str], None]
    words: Mapping[str, Mapping[str, str]]
    deck: Sequence[str] = DECK
    facts: Mapping[str, Sequence[int | str]] = field(default_factory=dict)
    options: Sequence[Option] = ()
    highest_wins: bool = False
    refusal: Callable[[Any, str], IllegalMove | None] = lambda table, move: None
    bot: Callable[[Any], str] | None = None
    lesson: Lesson | None = None
    pictures: Mapping[str, str] = field(default_factory=dict)
    board: str | None = None

    def __post_init__(self) -> None:
        """Raises `ValueError`, which says what to mend."""
        _require(NAME.fullmatch(self.name), "name must be up to 30 small letters, digits and -")
        seats = range(1, len(SEAT_LETTERS) + 1)
        is_span = isinstance(self.players, range) and self.players.step == 1
        is_span = is_span and bool(self.players) and set(self.players) <= set(seats)
        _require(is_span, f"players must be a range within {seats}")
        _require(0 < len(self.deck) <= _MOST_CARDS, f"deck must have 1 to {_MOST_CARDS} cards")
        options = [option.name for option in self.options]
        named = {"deck": self.deck, "places": self.places, "facts": self.facts, "options": options}
        for part, names in named.items():
            for name in names:
                is_word = isinstance(name, str) and _WORD.fullmatch(name)
                _require(is_word, f"{part} has {quote(name)}; use small letters, digits and _")
        _require("first" not in options, "options has 'first', which every game has already")
        self._check_places()
        self._check_moves()
        for name, values in self.facts.items():
            _require(len(values), f"the fact {name} needs its possible values, the first one first")
        _require(self.words, "words needs one language at least")
        for language, words in self.words.items():
            _require(language in LANGUAGES, f"words has {quote(language)}; use 'en' or 'de'")
            for key, text in words.items():
                _require(isinstance(text, str), f"words has no text for {quote(key)}")

    def _check_places(self) -> None:
        first = next(iter(self.places.values()), None)
        is_stock = first and first.seen_by == "nobody" and not first.each_seat
        _require(is_stock, "the first of places gets the shuffled deck: make it Place('nobody')")
        for name, place in self.places.items():
            sights = get_args(Sight)
            _require(place.seen_by in sights, f"the place {name} must be seen by one of {sights}")
            has_owner = place.each_seat or place.seen_by != "owner"
            _require(has_owner, f"the place {name} has an owner only with each_seat=True")

    def _check_moves(self) -> None:
        _require(self.moves, "moves must list every move that is ever legal")
        for move in self.moves:
            is_move = isinstance(move, str) and _MOVE.fullmatch(move)
            _require(is_move, f"moves has {quote(move)}; write words with spaces, like 'play 8h'")
        for move, count in Counter(move.lower() for move in self.moves).items():
            _require(count == 1, f"moves has {quote(move)} twice")


def _require(condition: object, advice: str) -> None:
    if not condition:
        raise ValueError(f"in these Rules, {advice}")
