"""A game as its package declares it: where cards lie, who sees them, and three functions."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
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
# Options are keywords of `new_game`, `simulate`, `league` and the environments, beside these.
_TAKEN = {"first", "name", "players", "seed", "shuffles", "bots", "games", "deals", "think", "seat"}
_TAKEN |= {"workers", "cluster", "progress", "move_limit", "signals", "render_mode", "num_envs"}
_TAKEN |= {"anchors", "margin", "folder", "patience", "bot"}

Sight = Literal["all", "owner", "nobody"]


@dataclass(frozen=True)
class Place:
    """Where cards lie. Unless they are `spread`, as an owner's are, only the top one shows."""

    seen_by: Sight
    _: KW_ONLY
    each_seat: bool = False
    spread: bool | None = None

    @property
    def is_spread(self) -> bool:
        return self.seen_by == "owner" if self.spread is None else self.spread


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
    legal_moves: Callable[[Any], Iterable[str]]
    play: Callable[[Any, str], None]
    words: Mapping[str, Mapping[str, str]]
    deck: Sequence[str] = DECK
    facts: Mapping[str, Sequence[int | str]] = field(default_factory=dict)
    face_down: Sequence[str] = ()
    options: Sequence[Option] = ()
    highest_wins: bool = False
    refusal: Callable[[Any, str], IllegalMove | None] = lambda table, move: None
    bot: Callable[[Any], str] | None = None
    lesson: Lesson | None = None
    pictures: Mapping[str, str] = field(default_factory=dict)
    board: str | None = None

    def __post_init__(self) -> None:
        """Raises `ValueError`, which says what to mend."""
        _require(NAME.fullmatch(self.name), "name must be up to 30 of a to z, digits and -")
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
                _require(is_word, f"{part} has {quote(name)}; use only a to z, digits and _")
        for name in sorted(_TAKEN.intersection(options)):
            _require(False, f"options has {name!r}, which is a keyword already; rename it")
        for option in self.options:
            is_number = type(option.default) is int or option.name in ("rounds", "limit")
            _require(option.span or not is_number, f"the option {option.name} needs a span")
            if option.default is not None:
                option.check(option.default)
        self._check_places()
        self._check_moves()
        for name, values in self.facts.items():
            is_list = isinstance(values, Sequence) and not isinstance(values, str) and values
            _require(is_list, f"the fact {name} needs all its values, such as (False, True)")
        for name, markup in self.pictures.items():
            _require(name in (*self.deck, "back", "cover"), f"pictures has no card {quote(name)}")
            _require(markup.lstrip()[:1] == "<", f"the picture {name} must be SVG markup itself")
        _require(
            "export" in (self.board or "export"), "board must be a module's text, not its path"
        )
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
            _require(is_move, f"moves has {quote(move)}; use words of a to z, like 'play 8h'")
        for verb in self.face_down:
            is_verb = any(move.startswith(f"{verb} ") for move in self.moves)
            _require(
                is_verb and verb not in self.moves,
                f"face_down has {quote(verb)}; list verbs that always name a card",
            )
        for move, count in Counter(move.lower() for move in self.moves).items():
            _require(count == 1, f"moves has {quote(move)} twice")


def _require(condition: object, advice: str) -> None:
    if not condition:
        raise ValueError(f"in these Rules, {advice}")
