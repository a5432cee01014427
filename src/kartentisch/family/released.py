"""What earlier releases have stored of a family, in today's form. Their formats never change."""

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from kartentisch.core.spec import Options
from kartentisch.family import absent, cups, games, people, rule_sets
from kartentisch.family.state import Device, Family, Link, Member, Tally, Why, lasting_id
from kartentisch.protocol.commands import Pace
from kartentisch.protocol.facts import CupFact, Game
from kartentisch.protocol.family import Cup, Line, MemberInfo, Pad, Placing

_MOST_IDS = 1000  # a file could make them begin anywhere


class _Device(Struct):
    digest: str
    members: list[int]
    since: int
    came_by: list[int]
    seats: dict[str, str]


class _Record(Struct):
    options: object = None
    """Imports stored records unchecked."""


class _Document(Struct):
    name: str
    members: dict[int, MemberInfo]
    devices: dict[int, _Device]
    links: dict[int, Link]
    next_id: int
    options: dict[str, Options]
    pace: Pace
    seats_to_end: list[tuple[str, str]]
    cups: list[Cup]
    pad: Line | None


def cup_fact(cup: Cup, family_name: str, book: str, position: int) -> CupFact:
    """Its id is made of what a family and the ones imported from it have in common."""
    id_ = cups.id_from(lasting_id(family_name, cup.id, cup.name))
    return CupFact(id_, cup.name, cup.games, book, position, ended=cup.played >= cup.games)


class Upgrade:
    """Of a family that has no lasting ids. Its games must all pass `game`."""

    def __init__(self, id_: str, state: str) -> None:
        old = msgspec.json.decode(state, type=_Document)
        family = Family(old.name, lasting_id(id_), next_id=old.next_id, options=old.options)
        for one in old.members.values():
            member = Member(**asdict(one), player=lasting_id(id_, one.id), pace=old.pace)
            member.animal = people.free_face(family, one.animal)
            family.members[member.id] = member
        for key, it in old.devices.items():
            members, seats = dict.fromkeys(it.members, it.since), list(it.seats.values())
            family.devices[key] = Device(it.digest, members, it.since, it.came_by, seats)
        family.links = {
            key: replace(it, made_by=it.made_by or None) for key, it in old.links.items()
        }
        family.cups = [cup_fact(cup, old.name, family.book, at) for at, cup in enumerate(old.cups)]
        # Removals left no trace, and an older backup may have those members.
        in_use = {*old.members, *old.devices, *old.links, *(cup.id for cup in old.cups)}
        family.removed = [
            lasting_id(id_, it) for it in range(1, min(old.next_id, _MOST_IDS)) if it not in in_use
        ]
        family.tally = Tally(is_stale=True)
        self.family = family
        self.withdrawn: dict[str, Why] = {digest: "signed_out" for _, digest in old.seats_to_end}
        self._cups = {cup.id: fact.id for cup, fact in zip(old.cups, family.cups, strict=True)}
        if old.pad:
            family.pad = Pad(**asdict(self._line(old.pad)), version=family.new_id())

    def game(self, text: str, number: int, record: str | None) -> Game:
        line = self._line(msgspec.json.decode(text, type=Line))
        if record:
            options = msgspec.json.decode(record, type=_Record).options
            line.options = rule_sets.recorded(line.game, options)
        if self.family.pad and self.family.pad.key == line.key:
            self.family.pad.is_correction = True
        return Game(**asdict(line), number=number)

    def _line(self, line: Line) -> Line:
        line.players = [self._placing(placing) for placing in line.players]
        line.cup = self._cups.get(line.cup or 0)
        if line.on_paper and line.rounds:
            games.name_winners(line, absent.spec_for(line))
        return line

    def _placing(self, placing: Placing) -> Placing:
        member = self.family.members.get(placing.member or 0)
        return replace(placing, member=None, player=member.player if member else None)
