"""Commands within a game. Each returns the entries to store, or refuses."""

from kartentisch.core.view import View
from kartentisch.tables import commands, log
from kartentisch.tables.asking import Asking
from kartentisch.tables.log import Entry
from kartentisch.tables.refusal import require


def play(asking: Asking, command: commands.Play) -> list[Entry]:
    match, seat = asking.match(), command.seat
    require(not asking.own_seat(seat).minded, "minded")
    require(not asking.table.paused, "paused")
    if match.is_signal(command.move):
        require(match.signals < asking.limits.signals_per_game, "too_many_signals")
    else:
        _require_fresh(asking, command.version)
        require(not asking.table.is_held(seat), "waiting")
    entries = match.attempt(seat, command.move, asking.limits.moves_per_game)
    if step := match.lesson_step():
        chosen = str(match.spec.notation.parse(command.move))
        require((seat, chosen) == (step.seat, step.move), "lesson_move")
    return entries


def read(asking: Asking, command: commands.Read) -> list[Entry]:
    match = asking.table.running
    if not match or not match.reveal or match.reveal.round != command.round:
        return []
    seats = [seat for seat in asking.table.seats_of(asking.device) if seat in match.unread]
    return [log.RevealRead(seats)] if seats else []


def looked(asking: Asking, command: commands.Looked) -> list[Entry]:
    match, seat = asking.match(), command.seat
    asking.own_seat(seat)
    # A late tap must not put away a newer look, which its player has not seen yet.
    is_open = command.version == match.version and seat not in match.unread
    return [log.LookEnded(seat)] if is_open and seat in match.looks else []


def end(asking: Asking, command: commands.End) -> list[Entry]:
    asking.as_host()
    asking.match()
    return [log.Ended("host")]


def adjust(asking: Asking, command: commands.Adjust) -> list[Entry]:
    asking.as_host()
    if command.paused:
        asking.match()
    return [log.Adjusted(command.pace, command.locked, command.paused)]


def view_for_hint(asking: Asking, command: commands.AskHint) -> View:
    require(asking.own_seat(command.seat).hints, "no_hints")
    _require_fresh(asking, command.version)
    require(not asking.table.is_held(command.seat), "waiting")
    match = asking.match()
    view = match.game.view(command.seat)
    require(view.legal_moves, "not_your_turn" if match.clock is None else "not_now")
    return view


def _require_fresh(asking: Asking, version: int) -> None:
    match = asking.match()
    # On the clock everybody plays at once, so a move is judged on the piles as they are now.
    oldest = match.version if match.clock is None else match.first_version
    require(oldest <= version <= match.version, "stale")
