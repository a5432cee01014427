"""Signals, and how long they stand."""

from typing import Final

from mypy_extensions import i64

from kartentisch.games.tippi_toppi.cards import COLOURS, colour, value
from kartentisch.games.tippi_toppi.moves import TippiToppiMove


class Said:
    """A standing signal, given when the top cards were `row`.

    It lapses once its speaker has made `plays` more plays; 0 means never.
    """

    def __init__(self, seat: i64, signal: TippiToppiMove, row: i64, plays: i64) -> None:
        self.seat: Final = seat
        self.signal: Final = signal
        self.row: Final = row
        self.plays: Final = plays


def holds(hand: list[int], have: TippiToppiMove) -> bool:
    """Whether a `have` signal is true of `hand`."""
    return any(value(card) == have.value or COLOURS[colour(card)] == have.colour for card in hand)


def after_saying(
    talk: list[Said], seat: i64, signal: TippiToppiMove, row: i64, own_turn: bool
) -> list[Said]:
    """A signal replaces what its speaker said before about the same thing.

    One given just before the speaker's own play is about their next turn, so it outlasts that.
    """
    plays = 0 if signal.says == "go" else 2 if own_turn and signal.says != "have" else 1
    for said in talk:
        if said.seat == seat and said.signal is signal and said.row == row:
            return talk
    rest = [said for said in talk if said.seat != seat or not _same_topic(said.signal, signal)]
    return [*rest, Said(seat, signal, row, plays)]


def after_playing(talk: list[Said], seat: i64, pile: i64) -> list[Said]:
    """Playing on a pile settles what was said of it, except the player's own `leave`."""
    standing: list[Said] = []
    for said in talk:
        own = said.seat == seat
        if said.signal.pile == pile and not (own and said.signal.says == "leave"):
            continue
        if not own or said.plays == 0:
            standing.append(said)
        elif said.plays > 1:
            standing.append(Said(seat, said.signal, said.row, said.plays - 1))
    return standing


def after_doing(talk: list[Said], task: str) -> list[Said]:
    return [said for said in talk if said.signal.task != task]


def _same_topic(old: TippiToppiMove, new: TippiToppiMove) -> bool:
    return old is new or 0 != old.pile == new.pile or old.says == new.says == "go"
