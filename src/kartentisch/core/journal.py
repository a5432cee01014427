"""A game's history, noted cheaply and turned into events only when somebody asks."""

from typing import Final

from mypy_extensions import i64

from kartentisch.core.events import Event
from kartentisch.core.move import Move

NOBODY: Final = -1
NO_CARD: Final = -1


class Entry:
    """One event, linked to the one before so that copies of a game share their past.

    `detail` is the move, the card's name, or a whole `Event` where those do not suffice.
    Of a `secret` entry the others witness its kind, seat and place, and of its detail only a veil.
    """

    def __init__(
        self, before: "Entry | None", kind: str, seat: i64, place: i64, detail: object, secret: bool
    ) -> None:
        self.before: Final = before
        self.number: Final[i64] = 0 if before is None else before.number + 1
        self.kind: Final = kind
        self.seat: Final = seat
        self.place: Final = place
        self.detail: Final = detail
        self.secret: Final = secret

    def witnessed_by(self, witness: i64) -> Event:
        detail = self.detail
        if self.secret and witness != self.seat:
            detail = detail._veiled if isinstance(detail, Move) else None
        if isinstance(detail, Event):
            return detail
        return Event(
            self.kind,
            seat=None if self.seat == NOBODY else int(self.seat),
            move=detail if isinstance(detail, Move) else None,
            place=int(self.place) or None,
            card=detail if isinstance(detail, str) else None,
        )


def entries(last: Entry | None, since: int) -> list[Entry]:
    """The entries from number `since` up to `last`, in order."""
    found: list[Entry] = []
    while last is not None and int(last.number) >= since:
        found.append(last)
        last = last.before
    found.reverse()
    return found
