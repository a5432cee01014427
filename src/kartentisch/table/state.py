"""A table as its log leaves it. Entries are facts: they were checked before they were stored."""

from collections.abc import Iterable
from copy import copy
from typing import assert_never

from msgspec import Struct, field

from kartentisch.bots.levels import RUNGS
from kartentisch.core.spec import Options, Spec
from kartentisch.games.registry import levels_of, spec_of
from kartentisch.protocol.commands import Level, Pace
from kartentisch.protocol.messages import Phase
from kartentisch.protocol.refusal import require
from kartentisch.table import log, reports
from kartentisch.table.cards import Cards, Played
from kartentisch.table.match import Match
from kartentisch.table.missions import mission_of
from kartentisch.table.past import EarlierGame, Past
from kartentisch.table.people import Holder, Person, Roster, become, join, label
from kartentisch.table.randomness import Randomness, bot_seed_from
from kartentisch.table.reports import Report
from kartentisch.table.turns import UndoRequest

_KEEP_THE_PEOPLE_AS_THEY_ARE = (log.Moved, log.Ticked, log.RevealRead, log.LookEnded, log.Reported)


class Table(Struct, eq=False):
    code: str
    randomness: Randomness
    steps: int = 0
    people: dict[int, Person] = {}
    devices: dict[int, str] = {}
    """The digest of each one's token."""
    holders: dict[int, Holder] = {}
    """Also of the devices that have left since the last deal."""
    vouched: int | None = None
    """The device that has opened the table with the password or the owner's key."""
    next_id: int = 1
    true_host: int | None = None
    """The host by right."""
    host: int | None = None
    """The true host, or whoever stands in for them."""
    game: str = ""
    options: Options = {}
    mission: int | None = None
    first: int | None = None
    order: list[int] = []
    """In which people sit, clockwise. Who has come since sits after them."""
    pace: Pace = "normal"
    locked: bool = False
    paused: bool = False
    undo: bool = True
    relaxed: bool = False
    family: str | None = None
    is_put_away: bool = False
    reports: list[Report] = []
    used_at: int = 0
    past: Past = field(default_factory=Past)
    latest: Match | None = None
    """The game that was dealt last."""
    is_cleared: bool = True
    first_of_deal: int = 0
    """The number of the first game that had the latest one's deal."""
    revision: int = 0
    """Goes up when anything changes but the game itself."""
    _roster: Roster | None = None

    @property
    def match(self) -> Match | None:
        """The game on the table, running or over. `None` in the lobby."""
        return None if self.is_cleared else self.latest

    @property
    def spec(self) -> Spec:
        return spec_of(self.game)

    @property
    def games(self) -> int:
        return self.latest.number if self.latest else 0

    @property
    def running(self) -> Match | None:
        match = self.latest
        return None if self.is_cleared or not match or match.result else match

    @property
    def daily(self) -> log.OfTheDay | None:
        return self.latest.daily if self.latest else None

    @property
    def phase(self) -> Phase:
        return "playing" if self.running else "over" if self.match else "lobby"

    @property
    def is_locked(self) -> bool:
        """A lock that nobody is left to open does not hold."""
        return self.locked and self.true_host is not None

    @property
    def may_reopen(self) -> bool:
        """Whether a stand-in has ended the game on the table, and its players are still here."""
        match = self.match
        if not match or not match.put_aside:
            return False
        return all(self.people[id_].role != "gone" for id_ in match.seats)

    def players(self) -> list[Person]:
        """All who want a seat in the next game."""
        return [person for person in self.people.values() if person.role == "player"]

    def lineup(self, seats: int) -> list[int]:
        """Who gets one of so many `seats`: people before bots, then who sat out, or came early."""
        players = sorted(
            self.players(), key=lambda player: (player.device is None, -player.sat_out)
        )
        return self.in_order(player.id for player in players[:seats])

    def in_order(self, people: Iterable[int]) -> list[int]:
        places = {id_: place for place, id_ in enumerate(self.order)}
        return sorted(people, key=lambda id_: (places.get(id_, len(places)), id_))

    def seating(self) -> list[int]:
        return self.match.seats if self.match else self.lineup(self.spec.players[-1])

    def person_at(self, seat: int) -> Person:
        assert self.match
        return self.people[self.match.seats[seat]]

    def on_device(self, device: int) -> list[Person]:
        return [person for person in self.people.values() if person.device == device]

    def person_of(self, member: int) -> Person | None:
        people = self.people.values()
        return next((one for one in people if one.member == member and one.device), None)

    def is_guest(self, device: int) -> bool:
        """At a family's table: whether no member plays on `device`."""
        return bool(self.family) and all(one.member is None for one in self.on_device(device))

    def may_host(self, person: Person) -> bool:
        return person.is_person and (not self.family or person.member is not None)

    @property
    def roster(self) -> Roster:
        if not self._roster or self._roster.revision != self.revision:
            seats = self.match.seats if self.match else []
            self._roster = Roster.of(self.revision, self.people, seats)
        return self._roster

    def seats_of(self, device: int) -> list[int]:
        return self.roster.devices.get(device, ([], []))[1]

    def device_with(self, digest: str) -> int | None:
        return next((id_ for id_, known in self.devices.items() if known == digest), None)

    def is_host(self, device: int) -> bool:
        """Whether `device` may act as the host. By acting, the true host takes the role back."""
        return (self.host is not None and self.people[self.host].device == device) or (
            self.true_host is not None and self.people[self.true_host].device == device
        )

    def by_hand(self, seat: int) -> bool:
        """Whether a person plays `seat` themselves, and so needs time to read."""
        person = self.person_at(seat)
        return person.is_person and not person.minded

    def waiting_for(self) -> list[int]:
        match = self.match
        if not match or not (match.unread or match.looks):
            return []
        return [seat for seat in sorted({*match.unread, *match.looks}) if self.by_hand(seat)]

    def awaited(self) -> list[Person]:
        """The people whose turn it is, in a game with turns."""
        match = self.running
        if not match or self.paused or match.clock is not None:
            return []
        seats = self.waiting_for() or match.game.to_move
        return [self.person_at(seat) for seat in seats if self.by_hand(seat)]

    def is_held(self, seat: int) -> bool:
        """Whether `seat` must wait until a reveal, or somebody else's look, is put away."""
        assert self.match
        unread = self.match.unread
        return any(other != seat or other in unread for other in self.waiting_for())

    def bot_seats(self) -> list[int]:
        """The seats of the running game that the table's own bots play or mind."""
        return self.roster.bot_seats if self.running else []

    def rung_of(self, level: Level) -> int:
        is_rung = level in RUNGS  # which needs no game, whose package may be gone
        return RUNGS.index(level) + 1 if is_rung else levels_of(self.game).rung_of(level)

    def options_for(self, players: int) -> Options:
        """Those of the next deal."""
        if not self.mission:
            return self.options
        return self.spec.mission_options(mission_of(self.spec, self.mission), max(1, players))

    def bot_seed(self, match: Match) -> int | None:
        if match.daily:
            return bot_seed_from(match.daily.seed, match.moves)
        return self.randomness.bot_seed(match.version)

    def cards_for(self, dealt: log.Dealt) -> Cards:
        """Where it has no shuffles yet, chance decides."""
        deals = self.latest.cards.deals() if dealt.same_deal and self.latest else ()
        if dealt.lesson and (lesson := spec_of(dealt.game).lesson):
            deals = lesson.shuffles
        players, moves = len(dealt.seats), dealt.moves or ()
        seed = dealt.daily.seed if dealt.daily else None
        played = Played(dealt.game, players, dealt.options, deals, dealt.shuffles, moves, seed)
        return Cards.laid(self.randomness, played)

    def has_in_play(self, number: int) -> bool:
        """Whether the cards of that game are on the table, and not played out."""
        return bool(self.running or self.may_reopen) and number >= self.first_of_deal

    def record(self, number: int) -> str | None:
        """The record of a game that has ended, as JSON; `None` if the store has it.

        It is refused while its cards are on the table again.
        """
        require(1 <= number <= self.games, "no_record")
        require(not self.has_in_play(number), "record_in_play")
        if self.latest and number == self.latest.number:
            return EarlierGame.of(self.latest).record
        return next((game.record for game in self.past.games if game.number == number), None)

    def apply(self, step: log.Step) -> None:
        if step.command is not None and step.device is not None:
            self.past.commands.add((step.device, step.command))
            self.is_put_away = self.is_put_away and self.is_guest(step.device)
        self.used_at = step.at
        for entry in step.entries:
            self._apply(entry)
            if not isinstance(entry, _KEEP_THE_PEOPLE_AS_THEY_ARE):
                self.revision += 1
        self.steps += 1

    def _apply(self, entry: log.Entry) -> None:
        match entry:
            case log.Moved():
                by_hand = entry.seat is not None and self.by_hand(entry.seat)
                mover = self.person_at(entry.seat or 0)
                by_own_bot = entry.seat is not None and mover.bot_level is not None
                self._playing().play(entry, mover.id if by_hand else None, by_own_bot)
                self._close_if_over()
            case log.Hinted():
                self._playing().helped.add(entry.seat)
            case log.UndoAsked():
                self._playing().undo = UndoRequest(entry.seat)
            case log.UndoAgreed():
                self._undo().agreed.add(entry.device)
            case log.UndoClosed():
                asked = self._undo()
                asked.status, asked.declined_by = entry.status, entry.device
                if entry.status == "granted":
                    self._playing().helped.add(asked.seat)
                    self._playing().undo_turn()
            case log.TokenChanged():
                self._give_up(self.devices[entry.device])
                self.devices[entry.device] = entry.digest
            case log.RevealRead():
                self._playing().unread.difference_update(entry.seats)
            case log.LookEnded():
                del self._playing().looks[entry.seat]
            case log.Ticked():
                self._playing().clock = entry.left
            case log.Ended():
                self._playing().end(entry.ending, for_good=not entry.by_stand_in)
                self._close_if_over()
            case log.Reopened():
                self._reopen()
            case log.Dealt():
                self._deal(entry)
            case log.Joined():
                self._join(entry)
            case log.Left():
                self._leave(self.people[entry.person])
            case log.Edited():
                self._edit(self.people[entry.person], entry)
            case log.ChildMode():
                person = self.people[entry.person]
                person.child, person.aloud = entry.is_on, person.aloud or entry.is_on
            case log.Adopted():
                self.family = entry.family
                self.holders |= {id_: Holder(digest) for id_, digest in self.devices.items()}
                for id_, member in entry.members.items():
                    become(self.people, id_, member)
            case log.Carried():
                self._carry(entry)
            case log.Held():
                self.holders[entry.device] = Holder(entry.holder, entry.salt)
            case log.Consented():
                person = self.people[entry.person]
                others = tuple(device for device in person.consents if device != entry.device)
                person.consents = (*others, entry.device) if entry.granted else others
            case log.PutAway():
                self.is_put_away = entry.away
            case log.Vouched():
                self.vouched = entry.device
            case log.Reported():
                self.reports = [report for report in self.reports if report.step >= entry.step]
            case log.Hosted():
                self.host = entry.person
                if not entry.standing_in:
                    self.true_host = entry.person
            case log.Configured():
                self.game = entry.game
                self.options, self.first, self.mission = entry.options, entry.first, entry.mission
                self._clear_the_table()
                for person in self.people.values():
                    person.rung = self.rung_of(person.level) if person.level else None
            case log.Arranged():
                self.order = entry.people
            case log.Adjusted():
                _update(self, entry, "pace", "locked", "paused", "undo", "relaxed")
            case log.Minded():
                self.people[entry.person].minded = entry.minded
                if self.running and entry.person in self.running.seats:
                    self.running.helped.add(self.running.seats.index(entry.person))
            case log.SeatAsked():
                self.people[entry.person].asks_for = entry.seat
            case log.Seated():
                self._seat(self.people[entry.person], entry.seat)
            case _:
                assert_never(entry)

    def _playing(self) -> Match:
        match = self.running
        if not match:
            raise ValueError("the log goes on with a game that is not running")
        return match

    def _undo(self) -> UndoRequest:
        asked = self._playing().open_undo
        if not asked:
            raise ValueError("the log answers a request that is not open")
        return asked

    def _join(self, joined: log.Joined) -> None:
        join(self.people, joined, self.rung_of(joined.level) if joined.level else None)
        self.next_id = joined.person + 1
        if joined.device is not None and joined.digest is not None:
            self._add_device(joined.device, joined.digest)

    def _add_device(self, device: int, digest: str) -> None:
        self.devices[device] = digest
        self.holders.setdefault(device, Holder(digest))

    def _seat(self, person: Person, seat: int) -> None:
        match = self._playing()
        if person.rung:
            match.left[seat] = self.person_at(seat)
        else:
            match.left.pop(seat, None)
        match.seats[seat], person.role = person.id, "player"
        match.helped.add(seat)
        self._show_hand(seat)
        for other in self.people.values():
            if other.asks_for == seat or other is person:
                other.asks_for = None

    def _show_hand(self, seat: int) -> None:
        if self.match and (device := self.person_at(seat).device) is not None:
            self.match.hands.add((device, seat))

    def _edit(self, person: Person, edited: log.Edited) -> None:
        if self.running and person.id in self.running.seats and edited.level:
            # Nobody has beaten a bot that was another for part of the game.
            self.running.helped.update(range(len(self.running.seats)))
        _update(person, edited, "name", "role", "aid", "hints", "aloud")
        if edited.level:
            person.level, person.rung = edited.level, self.rung_of(edited.level)
        if edited.name is not None:
            person.label = label(self.people, edited.name, person.id)
        if person.member is not None:
            self.reports.append(
                reports.Helped(self.steps, person.member, edited.aid, edited.hints, edited.aloud)
            )

    def _carry(self, carried: log.Carried) -> None:
        person = self.people[carried.person]
        before, person.device = person.device, carried.device
        person.visiting, person.consents = False, ()
        if carried.digest is not None:
            self._add_device(carried.device, carried.digest)
            self.next_id = max(self.next_id, carried.device + 1)
        self._drop_if_empty(before)
        if self.running and person.id in self.running.seats:
            self._show_hand(self.running.seats.index(person.id))

    def _leave(self, person: Person) -> None:
        device, person.device, person.role = person.device, None, "gone"
        if not (self.match and person.id in self.match.seats):
            del self.people[person.id]
        self._drop_if_empty(device)
        if self.first == person.id:
            self.first = None

    def _drop_if_empty(self, device: int | None) -> None:
        if device is not None and not self.on_device(device):
            holder = self.holders[device]
            self._give_up(self.devices.pop(device), holder.key if holder.salt is None else None)

    def _give_up(self, digest: str, holder: str | None = None) -> None:
        if self.family:
            self.reports.append(reports.GaveUp(self.steps, digest, holder))

    def _clear_the_table(self) -> None:
        self.is_cleared = True
        self.holders = {id_: self.holders[id_] for id_ in self.devices}
        self.people = {id_: one for id_, one in self.people.items() if one.role != "gone"}

    def _deal(self, dealt: log.Dealt) -> None:
        self._clear_the_table()
        version = self.latest.version + 1 if self.latest else 1
        if self.latest:
            self.past.games.append(EarlierGame.of(self.latest))
        cards, number = self.cards_for(dealt), self.games + 1
        self.latest = Match.begin(dealt, cards, number=number, version=version, at=self.used_at)
        self.is_cleared = False
        for seat in range(len(dealt.seats)):
            self._show_hand(seat)
        if not dealt.same_deal:
            self.first_of_deal = number
        self.paused, self.mission = False, dealt.mission
        is_given = dealt.lesson or dealt.same_deal or dealt.mission or dealt.daily
        if self.family and not (is_given or self._has_only_children()):
            host = None if self.host is None else self.people[self.host].member
            chose = reports.Chose(self.steps, dealt.game, self.options, self.pace, host)
            self.reports.append(chose)
        self._close_if_over()

    def _has_only_children(self) -> bool:
        """Their short games are not what the family usually plays."""
        return all(person.child for person in self.players() if person.is_person)

    def _reopen(self) -> None:
        assert self.match
        self.match.reopen()
        for player in self.players():
            player.sat_out = max(0, player.sat_out - (player.id not in self.match.seats))

    def _close_if_over(self) -> None:
        match = self.match
        if not match or not match.result:
            return
        self.revision += 1
        self.paused = False
        match.players = [copy(self.people[id_]) for id_ in match.seats]
        for player in self.players():
            player.sat_out += player.id not in match.seats
        for person in self.people.values():
            person.minded, person.asks_for, person.consents = False, None, ()
        has_member = any(person.member and person.device for person in self.people.values())
        if has_member and reports.is_for_the_book(match):
            self.reports.append(reports.finished(self.code, self.steps, self.used_at, match))
        if match.result.ending == "finished" and not (match.same_deal or match.is_lesson):
            for seat, id_ in enumerate(match.seats):
                self.people[id_].games += 1
                self.people[id_].wins += seat in match.result.winners


def _update(target: object, entry: log.Entry, *names: str) -> None:
    for name in names:
        if (value := getattr(entry, name)) is not None:
            setattr(target, name, value)
