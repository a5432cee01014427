"""Commands within a game. Each returns the entries to store, or refuses."""

import msgspec

from kartentisch.core.view import View
from kartentisch.protocol import commands
from kartentisch.protocol.refusal import require
from kartentisch.table import log
from kartentisch.table.log import Entry
from kartentisch.table.request import Request


def play(request: Request, command: commands.Play) -> list[Entry]:
    match, seat = request.match(), command.seat
    require(not request.own_seat(seat).minded, "minded")
    require(not request.table.paused, "paused")
    move = match.parse(command.move)
    if move.is_signal:
        require(match.may_signal(seat, request.limits.signals_per_game), "too_many_signals")
    else:
        _require_fresh(request, command.version)
        require(not request.table.is_held(seat), "waiting")
    entries = match.attempt(seat, move, request.limits.moves_per_game)
    if step := match.lesson_step():
        require((seat, str(move)) == (step.seat, step.move), "lesson_move")
    return entries


def read(request: Request, command: commands.Read) -> list[Entry]:
    match = request.table.running
    if not match or not match.reveal or match.reveal.round != command.round:
        return []
    seats = [seat for seat in request.table.seats_of(request.device) if seat in match.unread]
    return [log.RevealRead(seats)] if seats else []


def looked(request: Request, command: commands.Looked) -> list[Entry]:
    match, seat = request.match(), command.seat
    request.own_seat(seat)
    # A late tap must not put away a newer look, which its player has not seen yet.
    is_open = command.version == match.version and seat not in match.unread
    return [log.LookEnded(seat)] if is_open and seat in match.looks else []


def end(request: Request, command: commands.End) -> list[Entry]:
    request.as_host()
    request.match()
    return [log.Ended("host", by_stand_in=not request.is_true_host)]


def reopen(request: Request, command: commands.Reopen) -> list[Entry]:
    request.as_host()
    require(request.table.may_reopen, "game_over")
    return [log.Reopened()]


def adjust(request: Request, command: commands.Adjust) -> list[Entry]:
    request.as_host()
    if command.paused:
        request.match()
    return [msgspec.convert(command, log.Adjusted, from_attributes=True)]


def view_for_hint(request: Request, command: commands.AskHint) -> View:
    require(request.own_seat(command.seat).hints, "no_hints")
    _require_fresh(request, command.version)
    require(not request.table.is_held(command.seat), "waiting")
    match = request.match()
    view = match.game.view(command.seat)
    require(view.legal_moves or view.legal_signals, why_no_hint(request))
    return view


def why_no_hint(request: Request) -> str:
    return "not_your_turn" if request.match().clock is None else "not_now"


def give_hint(request: Request, command: commands.AskHint, move: str) -> list[Entry]:
    """The position may have changed while the hint was worked out."""
    view = view_for_hint(request, command)
    require(move in map(str, view.legal_moves + view.legal_signals), "stale")
    return [] if command.seat in request.match().helped else [log.Hinted(command.seat)]


def _require_fresh(request: Request, version: int) -> None:
    match = request.match()
    # On the clock everybody plays at once, so a move is judged on the piles as they are now.
    oldest = match.version if match.clock is None else match.first_version
    require(oldest <= version <= match.version, "stale")
