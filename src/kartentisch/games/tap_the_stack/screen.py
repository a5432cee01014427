"""What a person playing Tap the Stack is shown."""

import msgspec

from kartentisch.core.screen import FACE_DOWN, Face, Line, Screen


class Pile(msgspec.Struct, frozen=True):
    """A table pile. Its top card lies face up when `height` is even."""

    height: int
    top: str | None
    """`None` if it is face down or the pile is empty."""


class Place(msgspec.Struct, frozen=True):
    """What lies in front of one player."""

    hand: tuple[str, ...] | None
    """Lowest first, then Tap Ins and Tap Outs; `None` if it is hidden."""
    hand_size: int
    piles: tuple[Pile, ...]
    tapped_out: bool
    """A Tap Out is waiting here."""


class TapTheStackScreen(Screen, frozen=True, kw_only=True):
    limit: int
    places: tuple[Place, ...]
    stack: tuple[str, ...]
    """Top card last."""
    step: str
    """`play`, `tapped_out` (skip or cancel), `add` (after a flip that fits) or `aim` (the player
    holds a flipped Tap Out)."""
    owes: bool
    """The player to move owes a card."""

    def sketch(self) -> list[Line]:
        lines = []
        for seat, place in enumerate(self.places):
            hidden = [Face(f"{place.hand_size} × ?", FACE_DOWN.colour)]
            hand = hidden if place.hand is None else list(map(_face, place.hand))
            lines.append(Line("hand", hand, seat))
            lines.append(Line("piles", list(map(_pile, place.piles)), seat))
            if place.tapped_out:
                lines.append(Line("waiting", [_face("out")], seat))
        return [*lines, Line("stack", list(map(_face, self.stack)))]


def _face(card: str) -> Face:
    return Face(card, {"in": "#2e7d46", "out": "#b3312c"}.get(card, "#1f5fa8"))


def _pile(pile: Pile) -> Face:
    face = FACE_DOWN if pile.top is None else _face(pile.top)
    return Face(face.text + "·" * (pile.height - 1) if pile.height else " ", face.colour)
