"""What a person playing Tippi Toppi is shown."""

import msgspec

from kartentisch.core.move import Move
from kartentisch.core.screen import FACE_DOWN, Face, Line, Screen

_INKS = {"green": "#2e7d46", "orange": "#b85c00", "pink": "#c2327a", "purple": "#6a3fb5"}


class Signal(msgspec.Struct, frozen=True):
    """A signal that still stands."""

    seat: int
    move: Move
    piles: tuple[str, ...]
    """The top cards when it was given."""
    plays: int
    """It lapses once its speaker has made this many more plays; 0 means only with its task."""


class TippiToppiScreen(Screen, frozen=True, kw_only=True):
    hands: tuple[tuple[str | None, ...], ...]
    """One a seat, sorted by colour and value."""
    piles: tuple[str, ...]
    """The top cards of piles 1 to 4."""
    draw_pile: int
    tasks: tuple[str, ...]
    """The open tasks. A new one takes the position of the one it replaces."""
    task_pile: int
    """How many tasks still lie face down."""
    done: tuple[str, ...]
    signals: tuple[Signal, ...]
    talk: str
    speed: bool
    ending: str | None
    """Why the game is over: `all_done`, `stuck`, `no_cards` or `timeup`."""

    def sketch(self) -> list[Line]:
        return [
            Line("tasks", list(map(Face, self.tasks))),
            Line("task_pile", [Face(str(self.task_pile))]),
            Line("piles", list(map(_face, self.piles))),
            Line("draw_pile", [Face(str(self.draw_pile))]),
            *[Line("hand", list(map(_face, hand)), seat) for seat, hand in enumerate(self.hands)],
            *[Line("says", [Face(str(signal.move))], signal.seat) for signal in self.signals],
        ]


def _face(card: str | None) -> Face:
    return FACE_DOWN if card is None else Face(card, _INKS[card[:-1]])
