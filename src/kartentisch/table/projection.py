"""Builds each device's `state` from what its seat may know, and from nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from kartentisch.games.registry import levels_of
from kartentisch.protocol import messages
from kartentisch.protocol.encoding import encode
from kartentisch.protocol.messages import (
    Changes,
    Clock,
    GameInfo,
    Json,
    Round,
    State,
    TableInfo,
    UndoInfo,
    You,
)
from kartentisch.table import undo
from kartentisch.table.hurry import seat_that_may_hurry
from kartentisch.table.match import Match
from kartentisch.table.missions import info_of
from kartentisch.table.people import Person
from kartentisch.table.request import Situation
from kartentisch.table.state import Table

HISTORY = 60

_NO_SEAT: Json = {"view": None, "legal_moves": [], "legal_signals": [], "looks": []}

_Told = tuple[Any, Any]
"""Some events and their narration, each ready to be encoded."""


@dataclass(slots=True, eq=False)
class Viewer:
    """One page of a device, and how much it has been shown."""

    device: int
    takes_changes: bool = False
    showing: int | None = None
    """The seat that a device with several has asked to see."""
    is_audible: bool = False
    game_number: int | None = None
    """`None` before the first state; 0 in the lobby."""
    events_sent: int = 0
    round: int = 0
    undos: int = 0
    digests: tuple[str, ...] = ()
    """Of the token with which it came, and of one that it is changing to."""
    people: Sequence[int] = ()
    table: object = None
    you: You | None = None
    public: tuple[object, ...] = ()


class Projector:
    """Encodes a table's states. What several viewers or several moves share is made once."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._about: object = None
        self._info: Any = None

    def states(
        self, viewers: list[Viewer], situation: Situation, clock_left: float | None
    ) -> list[bytes]:
        """The next message for each viewer, which from now on counts as shown."""
        table, match = self._table, self._table.match
        about = (table.revision, situation.online, situation.host_away, situation.has_loudspeaker)
        if about != self._about:
            self._about, self._info = about, msgspec.Raw(encode(_table_info(table, situation)))
        if not match:
            return [encode(self._lobby(viewer)) for viewer in viewers]
        moment = _Moment(table, match, situation, clock_left)
        return [encode(self._game(viewer, moment)) for viewer in viewers]

    def _lobby(self, viewer: Viewer) -> State:
        history: list[Json] | None = [] if viewer.game_number is None else None
        viewer.game_number, viewer.showing = 0, None
        return State(self._info, _you(self._table, viewer, []), None, [], history, [])

    def _game(self, viewer: Viewer, moment: "_Moment") -> State | Changes:
        match, info = moment.match, self._info
        is_same_game = viewer.game_number == match.number
        # It has been told nothing yet, or of moves that have been taken back.
        starts_afresh = viewer.undos != match.undos if is_same_game else viewer.game_number is None
        if not is_same_game:
            viewer.game_number, viewer.events_sent, viewer.showing = match.number, 0, None
        since = max(0, moment.events - HISTORY) if starts_afresh else viewer.events_sent
        events, narration = moment.told(since)
        you = viewer.you
        if not you or viewer.table is not info or len(you.seats) > 1:  # or else it is as it was
            you = _you(self._table, viewer, moment.waiting)
        viewer.round = len(match.sheet)
        own = moment.own_fields(you)
        message: State | Changes
        if viewer.takes_changes and is_same_game and not starts_afresh:
            message = Changes(
                None if viewer.table is info else info,
                None if viewer.you == you else you,
                moment.changed_since(viewer.public) | own,
                events,
                narration,
            )
        else:
            news, history = ([], events) if starts_afresh else (events, None)
            message = State(info, you, replace(moment.game, **own), news, history, narration)
        viewer.table, viewer.you, viewer.public = info, you, moment.public
        viewer.undos, viewer.events_sent = match.undos, moment.events
        return message


class _Moment:
    """A game just now: what everybody is shown of it, and what each seat is."""

    def __init__(
        self, table: Table, match: Match, situation: Situation, clock_left: float | None
    ) -> None:
        self.table, self.match = table, match
        self.engine = match.game
        self.events = self.engine.unchecked.event_count()
        self.screen = self.engine.unchecked.public_screen()
        self.waiting = table.waiting_for()
        clock = None if clock_left is None else Clock(round(clock_left, 2), situation.clock_runs)
        self.game = GameInfo(
            number=match.number,
            name=match.spec.name,
            options=match.options,
            seats=match.seats.copy(),
            same_deal=match.same_deal,
            version=match.version,
            screen={},
            view=None,
            legal_moves=[],
            legal_signals=[],
            looks=[],
            reveal=None,
            waiting_for=self.waiting,
            overdue=list(situation.overdue),
            sheet=match.sheet.copy(),
            clock=clock,
            lesson=match.lesson_step(),
            result=match.result,
            may_undo=undo.seat_that_may_ask(table),
            undo=_undo_info(table, match),
            taken_back=match.taken_back,
            may_reopen=table.may_reopen,
            excuse=match.excuse,
            may_hurry=seat_that_may_hurry(table),
        )
        self.public = astuple(self.game)
        self._told: dict[int, _Told] = {}
        self._before: tuple[object, ...] = ()
        self._changed: Json = {}

    def told(self, since: int) -> _Told:
        """The public events from that one on."""
        if since not in self._told:
            events = self.engine.events(None, since)
            narration = list(map(self.match.spec.narrate, events))
            self._told[since] = msgspec.Raw(encode(events)), msgspec.Raw(encode(narration))
        return self._told[since]

    def changed_since(self, before: tuple[object, ...]) -> Json:
        if before is not self._before:
            both = zip(GameInfo.__struct_fields__, before, self.public, strict=True)
            self._before = before
            self._changed = {name: new for name, old, new in both if new != old}
        return self._changed

    def own_fields(self, you: You) -> Json:
        """Those of `GameInfo` that depend on who looks."""
        table, match, engine, seat = self.table, self.match, self.engine, you.seat
        reveal = match.reveal and _reveal(table, match, you.seats)
        if seat is None:
            return {"screen": self.screen, **_NO_SEAT, "reveal": reveal}
        person = table.people[match.seats[seat]]
        may_act = not (person.minded or table.paused or match.result)
        is_held = self.waiting and table.is_held(seat)
        moves = engine.legal_moves(seat) if may_act and not is_held else []
        signals = engine.legal_signals(seat) if may_act else []
        if lesson := self.game.lesson:
            expected = lesson.move if lesson.seat == seat else None
            moves = [move for move in moves if str(move) == expected]
            signals = [signal for signal in signals if str(signal) == expected]
        return {
            "screen": engine.unchecked.own_screen(seat, person.aid or person.hints, self.screen),
            "view": engine.view(seat) if person.remote else None,
            "legal_moves": moves,
            "legal_signals": signals,
            "looks": [] if seat in match.unread else match.looks.get(seat, []),
            "reveal": reveal,
        }


def _table_info(table: Table, situation: Situation) -> TableInfo:
    seating = table.seating()
    people = [_person(table, person, seating, situation) for person in table.people.values()]
    return TableInfo(
        code=table.code,
        phase=table.phase,
        game=table.game,
        options=table.options_for(len(seating)),
        first=table.first,
        host=table.host,
        host_away=situation.host_away,
        pace=table.pace,
        locked=table.is_locked,
        paused=table.paused,
        people=people,
        undo=table.undo,
        games=table.games,
        relaxed=table.relaxed,
        family=table.family,
        has_loudspeaker=situation.has_loudspeaker,
        mission=info_of(table.spec, table.mission) if table.mission else None,
        day=table.daily.name.day if table.daily else None,
    )


def _person(
    table: Table, person: Person, seating: list[int], situation: Situation
) -> messages.Person:
    level = levels_of(table.game).nearest_to(person.rung) if person.rung else None
    return messages.Person(
        id=person.id,
        name=person.name,
        label=person.label,
        avatar=person.avatar,
        role=person.role,
        seat=seating.index(person.id) if person.id in seating else None,
        device=person.device,
        bot="remote" if person.remote else level,
        online=person.rung is not None or person.device in situation.online,
        minded=person.minded,
        asks_for=person.asks_for,
        aid=person.aid,
        hints=person.hints,
        aloud=person.aloud,
        games=person.games,
        wins=person.wins,
        member=person.member,
        child=person.child,
        rung=person.rung,
        consents=list(person.consents),
    )


def _you(table: Table, viewer: Viewer, waiting: list[int]) -> You:
    people, seats = table.roster.devices.get(viewer.device, ([], []))
    viewer.people = people
    seat, hand_to = (seats[0] if seats else None), None
    if len(seats) > 1:
        assert table.match
        if viewer.round != len(table.match.sheet):  # all gather round for the reveal
            viewer.showing = None
        seat = viewer.showing if viewer.showing in seats else None
        needed = _needed(table, seats, waiting)
        hand_to = needed[0] if needed and seat not in needed else None
    return You(people, table.host in people, seats, seat, hand_to)


def _needed(table: Table, seats: list[int], waiting: list[int]) -> list[int]:
    """Those of one device's `seats` that have something private to do."""
    match = table.running
    if not match or match.unread.intersection(seats):
        return []
    wanted = waiting or match.game.to_move
    return [seat for seat in seats if seat in wanted and table.by_hand(seat)]


def _undo_info(table: Table, match: Match) -> UndoInfo | None:
    if not (asked := match.undo):
        return None
    waiting = undo.voters(table, asked.seat, asked.agreed) if match.open_undo else []
    return UndoInfo(asked.seat, asked.status, waiting, undo.decliners(table))


def _reveal(table: Table, match: Match, own: list[int]) -> Round | None:
    if match.result:
        return match.reveal
    readers = own or [seat for seat in range(len(match.seats)) if table.by_hand(seat)]
    return match.reveal if not readers or match.unread.intersection(readers) else None
