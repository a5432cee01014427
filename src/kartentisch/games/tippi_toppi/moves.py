"""Every move and signal of Tippi Toppi."""

from typing import Final

from mypy_extensions import i64

from kartentisch.core.move import Move, Notation
from kartentisch.core.narration import Phrase, phrase
from kartentisch.games.tippi_toppi.cards import COLOURS, HIGHEST, KINDS, NAMES, PILES
from kartentisch.games.tippi_toppi.tasks import TASK_NAMES


class TippiToppiMove(Move):
    """`verb` is play, say or timeup. A `play` has a `card` and a `pile`, counted from 1.

    A signal's `says` is want or leave (with a `pile`), go or can (with a `task`), or have (with
    a `colour` or a `value`). Fields that do not apply are `None`, or 0 for numbers.
    """

    def __init__(
        self,
        text: str,
        says: str | None = None,
        card: i64 = 0,
        pile: i64 = 0,
        task: str | None = None,
        colour: str | None = None,
        value: i64 = 0,
    ) -> None:
        super().__init__(text, is_signal=says is not None)
        self.says: Final = says
        self.card: Final = NAMES[card] if card else None
        self.pile: Final = pile
        self.task: Final = task
        self.colour: Final = colour
        self.value: Final = value
        self._card: Final = card


_PLAYS: Final[list[list[Move]]] = [
    [TippiToppiMove(f"play {name} {pile + 1}", card=card, pile=pile + 1) for pile in range(PILES)]
    for card, name in enumerate(NAMES)
]
_PLAYS_ON: Final = [
    [play for pile, play in enumerate(plays) if piles >> pile & 1]
    for plays in _PLAYS
    for piles in range(1 << PILES)
]


def layings(card: i64, piles: i64) -> list[Move]:
    """The plays of `card` on the piles in a mask."""
    return _PLAYS_ON[card << PILES | piles]


def _about_piles(says: str) -> list[Move]:
    return [TippiToppiMove(f"say {says} {pile + 1}", says, pile=pile + 1) for pile in range(PILES)]


def _about_tasks(says: str) -> list[Move]:
    return [TippiToppiMove(f"say {says} {task}", says, task=task) for task in TASK_NAMES]


TIMEUP: Final[Move] = TippiToppiMove("timeup")
WANTS: Final = _about_piles("want")
LEAVES: Final = _about_piles("leave")
GOS: Final = _about_tasks("go")
CANS: Final = _about_tasks("can")
HAVES: Final[list[Move]] = [
    *[TippiToppiMove(f"say have {name}", "have", colour=name) for name in COLOURS],
    *[TippiToppiMove(f"say have {at + 1}", "have", value=at + 1) for at in range(HIGHEST)],
]


def wording(move: TippiToppiMove) -> Phrase:
    key = f"move.say.{move.says}" if move.says else f"move.{move.verb}"
    if move.says == "have":
        key += ".colour" if move.colour else ".value"
    about = {"card": move.card, "pile": move.pile, "task": move.task, "colour": move.colour}
    return phrase(key, {**about, "value": move.value})


_ALL_PLAYS: Final = [play for card in KINDS for play in _PLAYS[card]]
NOTATION: Final = Notation(
    [*_ALL_PLAYS, TIMEUP, *WANTS, *LEAVES, *GOS, *CANS, *HAVES],
    ["play green7 2", "say want 2", "say leave 2", "say go total_15", "say can total_15"],
)
