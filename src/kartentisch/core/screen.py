"""What a person is shown. Programs get a view instead."""

from typing import Any, NamedTuple

import msgspec

from kartentisch.core.events import plain


class Face(NamedTuple):
    """How to draw one card, task, count or signal."""

    text: str
    colour: str = "#3d4451"


class Line(NamedTuple):
    """A group of cards. Its label is `sketch.<label>` in the game's wording catalogue."""

    label: str
    faces: list[Face]
    seat: int | None = None


FACE_DOWN = Face("?", "#7a8290")


class Screen(msgspec.Struct, frozen=True, kw_only=True):
    """The present, as one seat's display may show it. Each game's subclass adds its cards.

    A hidden card is `None`: it has no value, id or order that could give it away.
    """

    game: str
    seat: int | None
    """Whose screen it is; `None` for a spectator."""
    round: int
    turn: int | None
    """The seat to move; `None` once the game is over, and where there are no turns."""
    scores: tuple[int, ...]
    is_over: bool
    winners: tuple[int, ...]

    def to_json(self) -> dict[str, Any]:
        return plain(self)

    def sketch(self) -> list[Line]:
        """The cards in labelled lines, for a terminal or a notebook."""
        raise NotImplementedError
