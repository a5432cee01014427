"""Builds each device's `state` from what its seat may know, and from nothing else."""

from dataclasses import dataclass
from typing import Any

import msgspec

from kartentisch.core.game import event_count
from kartentisch.protocol.encoding import encode
from kartentisch.protocol.messages import (
    Clock,
    GameInfo,
    Person,
    Round,
    State,
    TableInfo,
    UndoInfo,
    You,
)
from kartentisch.table import undo
from kartentisch.table.match import Match
from kartentisch.table.request import Situation
from kartentisch.table.state import Member, Table

HISTORY = 60

_Told = tuple[Any, Any]
"""Some events and their narration, each ready to be encoded."""


@dataclass(slots=True, eq=False)
class Viewer:
    """One page of a device, and how much it has been shown."""

    device: int
    showing: int | None = None
    """The seat that a device with several has asked to see."""
    game_number: int | None = None
    """`None` before the first state; 0 in the lobby."""
    events_sent: int = 0
    round: int = 0
    undos: int = 0
    digests: tuple[str, ...] = ()
    """Of the token with which it came, and of one that it is changing to."""


class Projector:
    """Encodes a table's states. What several viewers or several moves share is encoded once."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._about: object = None
        self._info: Any = None

    def states(
        self, viewers: list[Viewer], situation: Situation, clock_left: float | None
    ) -> list[bytes]:
        """The next state of each viewer, which from now on counts as shown."""
        table, match = self._table, self._table.match
        about = (table.revision, situation.online, situation.host_away)
        if about != self._about:
            self._about, self._info = about, msgspec.Raw(encode(_table_info(table, situation)))
        waiting = table.waiting_for()
        clock = None if clock_left is None else Clock(round(clock_left, 2), situation.clock_runs)
        told: dict[int, _Told] = {}
        states = []
        for viewer in viewers:
            is_first = _starts_afresh(match, viewer)
            events, narration = _news(match, viewer, is_first, told)
            news, history = ([], events) if is_first else (events, None)
            you = _you(table, viewer, waiting)
            game = _game_info(table, match, you, situation, waiting, clock) if match else None
            states.append(encode(State(self._info, you, game, news, history, narration)))
        return states


def _starts_afresh(match: Match | None, viewer: Viewer) -> bool:
    """Whether `viewer` has been told nothing yet, or of moves that have been taken back."""
    if match and viewer.game_number == match.number:
        return viewer.undos != match.undos
    return viewer.game_number is None


def _news(match: Match | None, viewer: Viewer, is_first: bool, told: dict[int, _Told]) -> _Told:
    """The public events that are new to `viewer`; in its first state, the latest ones."""
    number = match.number if match else 0
    if viewer.game_number != number:
        viewer.game_number, viewer.events_sent, viewer.showing = number, 0, None
    if not match:
        return [], []
    viewer.undos = match.undos
    since, viewer.events_sent = viewer.events_sent, event_count(match.game)
    if is_first:
        since = max(0, viewer.events_sent - HISTORY)
    if since not in told:
        events = match.game.events(None, since)
        narration = [match.spec.narrate(event) for event in events]
        told[since] = msgspec.Raw(encode(events)), msgspec.Raw(encode(narration))
    return told[since]


def _table_info(table: Table, situation: Situation) -> TableInfo:
    seating = table.seating()
    people = [_person(member, seating, situation) for member in table.members.values()]
    return TableInfo(
        code=table.code,
        phase=table.phase,
        game=table.game,
        options=table.options,
        first=table.first,
        host=table.host,
        host_away=situation.host_away,
        pace=table.pace,
        locked=table.is_locked,
        paused=table.paused,
        people=people,
        undo=table.undo,
        games=table.games,
    )


def _person(member: Member, seating: list[int], situation: Situation) -> Person:
    return Person(
        id=member.id,
        name=member.name,
        label=member.label,
        avatar=member.avatar,
        role=member.role,
        seat=seating.index(member.id) if member.id in seating else None,
        device=member.device,
        bot="remote" if member.remote else member.level,
        online=member.level is not None or member.device in situation.online,
        minded=member.minded,
        asks_for=member.asks_for,
        aid=member.aid,
        hints=member.hints,
        aloud=member.aloud,
        games=member.games,
        wins=member.wins,
    )


def _you(table: Table, viewer: Viewer, waiting: list[int]) -> You:
    people = [member.id for member in table.on_device(viewer.device)]
    seats = table.seats_of(viewer.device)
    seat, hand_to = (seats[0] if seats else None), None
    if len(seats) > 1:
        assert table.match
        if viewer.round != len(table.match.sheet):  # all gather round for the reveal
            viewer.round, viewer.showing = len(table.match.sheet), None
        seat = viewer.showing if viewer.showing in seats else None
        needed = _needed(table, seats, waiting)
        hand_to = needed[0] if needed and seat not in needed else None
    elif table.match:
        viewer.round = len(table.match.sheet)
    return You(people, table.host in people, seats, seat, hand_to)


def _needed(table: Table, seats: list[int], waiting: list[int]) -> list[int]:
    """Those of one device's `seats` that have something private to do."""
    match = table.running
    if not match or match.unread.intersection(seats):
        return []
    wanted = waiting or match.game.to_move
    return [seat for seat in seats if seat in wanted and table.by_hand(seat)]


def _game_info(
    table: Table,
    match: Match,
    you: You,
    situation: Situation,
    waiting: list[int],
    clock: Clock | None,
) -> GameInfo:
    seat = you.seat
    view: Any = match.game.view(seat)
    sitter = None if seat is None else table.sitter(seat)
    may_act = sitter is not None and not (sitter.minded or table.paused or match.result)
    is_held = seat is not None and bool(waiting) and table.is_held(seat)
    moves = view.legal_moves if may_act and not is_held else []
    signals = view.legal_signals if may_act else []
    if lesson := match.lesson_step():
        expected = lesson.move if lesson.seat == seat else None
        moves = [move for move in moves if str(move) == expected]
        signals = [signal for signal in signals if str(signal) == expected]
    return GameInfo(
        number=match.number,
        name=match.spec.name,
        options=match.options,
        seats=match.seats,
        same_deal=match.same_deal,
        version=match.version,
        screen=view.screen(sitter is not None and (sitter.aid or sitter.hints)),
        view=view if sitter and sitter.remote else None,
        legal_moves=moves,
        legal_signals=signals,
        looks=[] if seat is None or seat in match.unread else match.looks.get(seat, []),
        reveal=_reveal(table, match, you.seats),
        waiting_for=waiting,
        overdue=list(situation.overdue),
        sheet=match.sheet,
        clock=clock,
        lesson=lesson,
        result=match.result,
        may_undo=undo.seat_that_may_ask(table),
        undo=_undo_info(table, match),
        taken_back=match.taken_back,
        may_reopen=table.may_reopen,
    )


def _undo_info(table: Table, match: Match) -> UndoInfo | None:
    if not (asked := match.undo):
        return None
    waiting = undo.voters(table, asked.seat, asked.agreed) if match.open_undo else []
    return UndoInfo(asked.seat, asked.status, waiting)


def _reveal(table: Table, match: Match, own: list[int]) -> Round | None:
    if not match.reveal or match.result:
        return match.reveal
    readers = own or [seat for seat in range(len(match.seats)) if table.by_hand(seat)]
    return match.reveal if not readers or match.unread.intersection(readers) else None
