"""A game without its checks, for tables, adapters and searches. Nothing here is public."""

from typing import Any, Final

from mypy_extensions import i64

from kartentisch.core.errors import IllegalMove
from kartentisch.core.journal import NOBODY, Entry, entries
from kartentisch.core.move import SEAT_LETTERS, Move
from kartentisch.core.screen import Screen
from kartentisch.core.shuffling import Dealer
from kartentisch.core.spec import ALL_SEEING, Options, Spec
from kartentisch.core.state import State
from kartentisch.core.view import View


class BareGame:
    """A `Game`'s `unchecked`. It trusts its caller, and has every card in reach.

    An imagined game has the view that it began at as its `origin`.
    """

    def __init__(
        self, spec: Spec, options: Options, state: State, dealer: Dealer, origin: View | None = None
    ) -> None:
        state.shuffler = dealer
        self.spec: Final = spec
        self.options: Final = options
        self.state: Final = state
        self.dealer: Final = dealer
        self.origin: Final = origin
        self.time_up: Final = spec.time_up
        self.unwitnessed: Final[list[Any]] = []
        """The moves, where a journal would halve a batch's speed. Only a signal has its seat."""

    def play(self, seat: i64, move: Move) -> None:
        """Note and make a move that is known to be legal."""
        state = self.state
        if state.witnessed:
            state.journal = Entry(state.journal, "move", seat, 0, move, move._veiled is not None)
        else:
            self.unwitnessed.append((seat, move) if move.is_signal else move)
        state.play(seat, move)

    def copy(self) -> "BareGame":
        twin = BareGame(self.spec, self.options, self.state.copy(), self.dealer.copy(), self.origin)
        twin.unwitnessed.extend(self.unwitnessed)
        return twin

    def restart(self, key: bytes) -> None:
        """Deal another game into the same objects, since making them takes much of a short one."""
        self.unwitnessed.clear()
        self.dealer.rekey(key)
        self.state.restart()

    def moves(self) -> list[list[Any]]:
        """As `Game.play` takes them again, and as a record has them."""
        made = [(it.seat, it.detail) for it in entries(self.state.journal, 0) if it.kind == "move"]
        made += [it if isinstance(it, tuple) else (NOBODY, it) for it in self.unwitnessed]
        return [[None if seat == NOBODY else int(seat), str(move)] for seat, move in made]

    def event_count(self) -> int:
        last = self.state.journal
        return 0 if last is None else int(last.number) + 1

    def refusal(self, seat: i64, move: Move) -> IllegalMove:
        """Why `seat` may not make a move that is known to be illegal."""
        spec, state = self.spec, self.state
        if move not in spec.notation.moves:
            return IllegalMove(f"'{move}' is a move of another game", "not_a_move")
        in_turns = spec.clock(self.options) is None
        if in_turns and not move.is_signal and seat != NOBODY and seat != state.turn:
            message = f"it is {SEAT_LETTERS[state.turn]}'s turn, not {SEAT_LETTERS[seat]}'s"
            return IllegalMove(message, "not_your_turn")
        return spec.refusal(state, seat, move)

    def view(self, seat: i64) -> View:
        """Of a seat, `NOBODY` or `ALL_SEEING`."""
        state, seated, basics = self.state, seat >= 0, self._basics(seat)
        basics["players"] = state.players
        basics["options"] = self.options.copy()
        basics["legal_moves"] = state.moves(seat) if seated and state.may_move(seat) else []
        basics["legal_signals"] = state.signals(seat) if seated else []
        return self.spec.view(state, seat, basics)

    def public_screen(self) -> Screen:
        """The screen of a spectator's view."""
        if make := self.spec.public_screen:
            return make(self.state, self.options, self._basics(NOBODY))
        return self.view(NOBODY).screen()

    def own_screen(self, seat: i64, aid: bool, public: Screen) -> Screen:
        """The screen of a seat's view, for less if the spectators' is at hand."""
        add_to = self.spec.own_screen
        return add_to(self.state, seat, aid, public) if add_to else self.view(seat).screen(aid)

    def open_screen(self) -> Screen:
        """The table with every card face up, for looking back on a finished game."""
        return self.view(ALL_SEEING).screen(aid=True)

    def _basics(self, seat: i64) -> dict[str, Any]:
        """What all views and screens have."""
        spec, state = self.spec, self.state
        in_turns = spec.clock(self.options) is None
        return {
            "game": spec.name,
            "seat": int(seat) if seat >= 0 else None,
            "round": state.round,
            "turn": int(state.turn) if in_turns and not state.over else None,
            "scores": tuple(state.scores),
            "is_over": state.over,
            "winners": state.winners,
        }
