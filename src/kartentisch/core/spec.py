"""A spec: everything that the rest of Kartentisch needs to know about one game."""

from collections.abc import Mapping
from typing import Any, ClassVar, Final

import msgspec

from kartentisch.core.checks import integer
from kartentisch.core.dice import Dice
from kartentisch.core.errors import IllegalMove, quote
from kartentisch.core.mind import Mind
from kartentisch.core.move import Move, Notation
from kartentisch.core.shuffling import Shuffler
from kartentisch.core.state import State
from kartentisch.core.view import View

Options = dict[str, int | str | bool]

ALL_SEEING: Final = -2
"""In place of a seat: the viewer of a finished game's replay, who sees every card."""


class Option(msgspec.Struct, frozen=True):
    """One keyword of `new_game`: a number within `span`, one of `choices`, or else a switch."""

    name: str
    default: int | str | bool | None
    """`None` stands for the number of players."""
    span: tuple[int, int] | None = None
    choices: tuple[str, ...] = ()
    offered: tuple[int, ...] = ()
    """The numbers that a lobby proposes."""

    def check(self, value: object) -> int | str | bool:
        if self.span:
            return integer(self.name, value, range(self.span[0], self.span[1] + 1))
        if self.choices:
            if isinstance(value, str) and value in self.choices:
                return str(value)
            accepted = "one of " + ", ".join(map(repr, self.choices))
        elif type(value).__name__ == "bool":  # NumPy's too
            return bool(value)
        else:
            accepted = "true or false"
        raise ValueError(f"{self.name} must be {accepted}, not {quote(value)}")


class Lesson(msgspec.Struct, frozen=True):
    """A guided game on a stacked deck. The learner is seat 0, and `moves` is the whole game."""

    players: int
    options: Options
    shuffles: tuple[tuple[str, ...], ...]
    moves: tuple[tuple[int, str], ...]


class Spec:
    """Each game has one subclass, and the registry one instance of that."""

    name: ClassVar[str]
    title: ClassVar[str]
    players: ClassVar[range]
    options: ClassVar[tuple[Option, ...]]
    """Apart from `first`, the starting seat, which every game has."""
    with_children: ClassVar[Options]
    notation: ClassVar[Notation]
    view_type: ClassVar[type[View]]
    lesson: ClassVar[Lesson]
    score_range: ClassVar[tuple[int, int]]
    """Bounds on a seat's final score, whatever the options."""
    cooperative: ClassVar[bool] = False
    """All win or lose together, and a high score is good. Otherwise the lowest total wins."""
    memory_game: ClassVar[bool] = False
    """Cards are glimpsed (`see` events) and then hidden again, so a memory aid makes sense."""
    difficulty: ClassVar[str | None] = None
    """The option that makes a cooperative game harder."""
    bot_wins: ClassVar[Mapping[str, Mapping[int, Mapping[int, int]]]] = {}
    """Per cent of games that a team of bots wins, by level, players and difficulty."""

    def setup(self, players: int, options: Options, shuffler: Shuffler) -> State:
        """The state before the first deal."""
        raise NotImplementedError

    def view(self, state: State, seat: int, basics: dict[str, Any]) -> View:
        """Add to the `basics` of every view what `seat`, `NOBODY` or `ALL_SEEING` knows."""
        raise NotImplementedError

    def imagine(self, view: View, dice: Dice) -> State:
        """Deal, at random, a complete state that fits everything in `view`."""
        raise NotImplementedError

    def refusal(self, state: State, seat: int, move: Move) -> IllegalMove:
        """Why `seat` may not make `move`. It must give away no card that is hidden from them."""
        raise NotImplementedError

    def mind(self, view: View, dice: Dice) -> Mind:
        """How bots think about the decision in `view`."""
        raise NotImplementedError

    def prepare(self) -> None:
        """Work out, or load, whatever the strongest bot needs. May take seconds, once."""

    def clock(self, options: Options) -> int | None:
        """Seconds until a table plays `timeup`. A game on the clock has no turns."""
        return None

    def check(self, players: object, options: Mapping[str, object]) -> tuple[int, Options]:
        """The player count and every option, or a `ValueError` that says what is accepted."""
        count = integer(f"players in {self.title}", players, self.players)
        checked: Options = {}
        for option in self.options:
            if option.name in options:
                checked[option.name] = option.check(options[option.name])
            else:
                checked[option.name] = count if option.default is None else option.default
        checked["first"] = integer("first", options.get("first", 0), range(count))
        for name in options:
            if name not in checked:
                known = ", ".join(checked)
                raise ValueError(f"{self.title} has no option {quote(name)}; it has {known}")
        return count, checked
