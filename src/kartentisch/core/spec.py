"""A spec: everything that the rest of Kartentisch needs to know about one game."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, Final

import msgspec

from kartentisch.core.checks import integer
from kartentisch.core.errors import Conflict, IllegalMove, quote
from kartentisch.core.events import Event
from kartentisch.core.missions import Mission
from kartentisch.core.move import Move, Notation
from kartentisch.core.narration import Phrase, narrate, plain_wording
from kartentisch.core.options import Option as Option
from kartentisch.core.options import Options as Options
from kartentisch.core.puzzles import Puzzler
from kartentisch.core.rng import Rng
from kartentisch.core.scoring import Scoring
from kartentisch.core.screen import Screen
from kartentisch.core.shuffling import Shuffler
from kartentisch.core.state import State
from kartentisch.core.stickers import Stickers
from kartentisch.core.tempo import Tempo
from kartentisch.core.view import View

ALL_SEEING: Final = -2
"""In place of a seat: the viewer of a finished game's replay, who sees every card."""


class Lesson(msgspec.Struct, frozen=True):
    """A guided game on a stacked deck. The learner is seat 0, and `moves` is the whole game."""

    players: int
    options: Options
    shuffles: tuple[tuple[str, ...], ...]
    moves: tuple[tuple[int, str], ...]


class Spec(msgspec.Struct, frozen=True, kw_only=True, eq=False):
    """Each game's `spec.py` has one, as `SPEC`. `Any` stands for the game's own subclass."""

    name: str
    title: str
    players: range
    options: tuple[Option, ...]
    """Apart from `first`, the starting seat, which every game has. A lobby shows the one that is
    named first, and the others on request. The score pad follows `rounds` and `limit`."""
    conflict: Callable[[Options], Conflict | None] = lambda options: None
    """Why options that are each accepted do not go together, if they do not."""
    with_children: Options
    rule_sets: dict[str, Options] = {}
    """More sets of options for a lobby, worded as `set.<name>`."""
    is_eased: Callable[[Options], bool] = lambda options: False
    """Whether house rules make a team's win easier. On the ladder that counts as help."""
    knockers_points: Callable[[Options], Callable[[list[int], int], int] | None] = lambda _: None
    """If it matters who has ended a round: that seat's points, from all sums and the seat."""
    scoring: Scoring
    score_range: tuple[int, int]
    """Bounds on a seat's final score, whatever the options."""
    memory_game: bool = False
    """Cards are glimpsed (`see` events) and then hidden again, so a memory aid makes sense."""
    one_move_a_turn: bool = False
    """Otherwise a turn is all the moves that a seat makes in a row."""
    difficulty: str | None = None
    """The option that sets the score which a team must reach."""
    clock: Callable[[Options], int | None] = lambda options: None
    """Seconds until a table plays `time_up`. A game on the clock has no turns."""
    time_up: Move | None = None
    """No seat makes this move. The state offers it among the signals of `NOBODY`."""
    notation: Notation
    lesson: Lesson | None = None
    puzzler: Puzzler | None = None
    missions: tuple[Mission, ...] = ()
    """A journey's, whose lengths are values of `difficulty`."""
    daily: tuple[int, Options] | None = None
    """The players and options of a short game, if it takes its turn as the deal of the day."""
    stickers: Stickers = {}
    view_type: type[View]
    setup: Callable[[int, Options, Shuffler], State]
    """The state before the first deal, for that many players."""
    view: Callable[[Any, int, dict[str, Any]], View]
    """Adds to the fields of every view what a seat, `NOBODY` or `ALL_SEEING` knows of a state."""
    public_screen: Callable[[Any, Options, dict[str, Any]], Screen] | None = None
    """Adds to the fields of every screen what spectators are shown of a state with these options.
    This and the next are short cuts for a table, and must give what the views' screens are."""
    own_screen: Callable[[Any, int, bool, Any], Screen] | None = None
    """Adds to the spectators' screen what a seat is shown of a state, with or without its aid."""
    imagine: Callable[[Any, Rng], State]
    """A complete state, at random, that fits everything a view knows."""
    refusal: Callable[[Any, int, Any], IllegalMove]
    """Why, in a state, a seat may not make a move. It gives away no card hidden from them."""
    wording: Callable[[Any], Phrase] = plain_wording
    """How to tell a move. The seat that makes it is added to the values."""
    narrated: tuple[str, ...] = ()
    """The game's own kinds of event that are told, as `event.<kind>`. The others are silent."""
    tempo: Tempo = msgspec.field(default_factory=Tempo)

    def __reduce__(self) -> tuple[object, ...]:
        return spec_beside, (self.view_type.__module__,)

    @property
    def cooperative(self) -> bool:
        return self.scoring.cooperative

    def narrate(self, event: Event) -> Phrase | None:
        """What to say about `event`, or `None` if it is silent."""
        return narrate(event, self.wording, self.narrated)

    def defaults(self, players: int) -> Options:
        return _defaults(self, players).copy()

    def changed(self, options: Mapping[str, int | str | bool]) -> Options:
        """Those that have an effect, and are not known to be the default."""
        return {
            it.name: options[it.name]
            for it in self.options
            if options.get(it.name, it.default) != it.default
            and not options.get(it.replaced_by or "")
        }

    def mission_options(self, mission: Mission, players: int) -> Options:
        assert self.difficulty
        return mission.options | {self.difficulty: mission.lengths[players - 1]}

    def recorded(self, options: Options) -> Options:
        """All but the house rules that are off."""
        off = [it.name for it in self.options if it.house_rule and options[it.name] == it.default]
        return {name: value for name, value in options.items() if name not in off}

    def check(self, players: object, options: Mapping[str, object]) -> tuple[int, Options]:
        """The player count and every option, or a `ValueError` that says what is accepted."""
        count = integer(f"players in {self.title}", players, self.players)
        checked = self.defaults(count)
        for option in self.options if options else ():
            if option.name in options:
                checked[option.name] = option.check(options[option.name])
        checked["first"] = integer("first", options.get("first", 0), range(count))
        for name in options:
            if name not in checked:
                known = ", ".join(checked)
                raise ValueError(f"{self.title} has no option {quote(name)}; it has {known}")
        if conflict := self.conflict(checked):
            raise conflict
        return count, checked


@cache
def _defaults(spec: Spec, players: int) -> Options:
    return {it.name: players if it.default is None else it.default for it in spec.options}


def spec_beside(module: str) -> Spec:
    """The spec of the game that `module` belongs to."""
    spec: Spec = import_module("..spec", module).SPEC
    return spec


def stacked(deck: list[int], names: tuple[str, ...], top: str) -> tuple[str, ...]:
    """An order of `deck` that starts with the cards named in `top`."""
    rest = [names[card] for card in deck]
    for name in top.split():
        rest.remove(name)
    return (*top.split(), *rest)
