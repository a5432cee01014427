"""What a remote bot does about a table's state. It knows no sockets."""

import random
import secrets
from collections.abc import Callable

from kartentisch.adapters.remote._link import JoinError
from kartentisch.adapters.remote._repertoire import Repertoire
from kartentisch.analysis.entrants import BotFailed, Entrant, blamed_on
from kartentisch.bots.levels import Bot
from kartentisch.core.move import Move
from kartentisch.core.view import View
from kartentisch.games.bots import said_by
from kartentisch.games.loading import view_from_json
from kartentisch.games.registry import spec_of
from kartentisch.protocol.commands import Command, Edit, Looked, Mind, Play, Read, TakeBack
from kartentisch.protocol.messages import GameInfo, Person, State


def new_id() -> str:
    return secrets.token_hex(8)


class Player:
    """Makes a fresh bot for each game, as a tournament does."""

    def __init__(
        self, entrant: Entrant, seed: int | None, think: float | None, tell: Callable[[str], None]
    ) -> None:
        self._tell = tell
        self._repertoire = Repertoire()
        self._sits_out: str | None = None
        self._entrant = entrant
        self._seeds = random.Random(seed)
        self.think = think
        self._bot = self._new_bot()  # now, so that a broken factory takes no seat
        self._game: int | None = None
        self._asked_to_signal: int | None = None
        self._unsaid: list[Move] = []
        self.has_returned = True
        """Just connected: a bot that minded the seat meanwhile must give it back."""

    def command(self, state: State, may_move: bool) -> Command | None:
        """What to send now, if anything."""
        game, seat = state.game, state.you.seat
        returned, self.has_returned = self.has_returned, False
        if game is None or game.result is not None:
            return self._between_games(state)
        if seat is None:
            return None
        if game.view is None:
            raise JoinError("that private link is a person's; give the invitation link")
        if game.number != self._game:
            if self._game is not None:
                self._bot = self._new_bot()
            self._game, self._asked_to_signal = game.number, None
        is_minded = _own(state).minded
        if not self.plays(game.name, len(game.seats)):  # it was dealt in before it could stand up
            self._sit_out(game.name)
            return None if is_minded else Mind(id=new_id(), seat=seat)
        if returned and is_minded:
            return TakeBack(id=new_id(), seat=seat)
        if seat in game.waiting_for and game.reveal is not None:
            return Read(id=new_id(), round=game.reveal.round)
        if seat in game.waiting_for and game.looks:
            return Looked(id=new_id(), seat=seat, version=game.version)
        try:
            move = self._signal(game) or (self._move(game) if may_move else None)
        except BotFailed as failure:
            if not self._repertoire.excuses_failure(game.name):
                raise
            self._tell(str(failure))
            return self.command(state, may_move)
        if move is None:
            return None
        return Play(id=new_id(), seat=seat, move=str(move), version=game.version)

    def plays(self, game: str, players: int | None = None) -> bool:
        with blamed_on(self._entrant.name):
            return self._repertoire.has(self._bot, game, players)

    def _between_games(self, state: State) -> Command | None:
        """It stands up for a game that it does not know, and sits down again afterwards."""
        own, game = _own(state), state.table.game
        if not self.plays(game):
            self._sit_out(game)
            return (
                Edit(id=new_id(), person=own.id, role="watcher") if own.role == "player" else None
            )
        if self._sits_out and own.role == "watcher":
            return Edit(id=new_id(), person=own.id, role="player")
        self._sits_out = None
        return None

    def _sit_out(self, game: str) -> None:
        if game != self._sits_out:
            name, title = self._entrant.name, spec_of(game).title
            self._tell(f"{name} sits out this game of {title}, which it cannot play.")
        self._sits_out = game

    def _new_bot(self) -> Bot:
        with blamed_on(self._entrant.name):
            return self._entrant.make(self._seeds.getrandbits(32), self.think)

    def _signal(self, game: GameInfo) -> Move | None:
        if not game.legal_signals:
            return None
        if game.version != self._asked_to_signal:
            self._asked_to_signal, view = game.version, _view(game)
            with blamed_on(self._entrant.name):
                said = said_by(self._bot, view)
                self._unsaid = [_one_of(game.legal_signals, each, game) for each in said]
        return self._unsaid.pop(0) if self._unsaid else None

    def _move(self, game: GameInfo) -> Move | None:
        if not game.legal_moves:
            return None
        view = _view(game)
        with blamed_on(self._entrant.name):
            move = _one_of(game.legal_moves, self._bot.choose(view), game)
        self._repertoire.note_move(game.name)
        return move


def _own(state: State) -> Person:
    return next(person for person in state.table.people if person.id in state.you.people)


def _view(game: GameInfo) -> View:
    try:
        return view_from_json(game.view or {})
    except ValueError as error:
        raise JoinError(f"the table's Kartentisch is another release than this: {error}") from None


def _one_of(legal: list[str], answer: object, game: GameInfo) -> Move:
    move = spec_of(game.name).notation.parse(str(answer))
    if str(move) not in legal:
        raise ValueError(f"'{move}' is not legal now; it could be {', '.join(legal)}")
    return move
