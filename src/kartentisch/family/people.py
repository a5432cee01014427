"""A family's members."""

from kartentisch.family import book
from kartentisch.family.devices import drop_device
from kartentisch.family.request import Request
from kartentisch.family.state import Family
from kartentisch.protocol import family_commands as commands
from kartentisch.protocol.family import ANIMALS, Relative
from kartentisch.protocol.refusal import require
from kartentisch.table.limits import Limits
from kartentisch.table.names import checked_name, label_for

REMOVED = "–"
"""In the book, in place of a removed member's name."""


def new_member(family: Family, name: str, animal: int, limits: Limits) -> Relative:
    most = limits.members_per_family
    require(len(family.members) < most, "family_full", most=most)
    member = Relative(family.new_id(), "", animal)
    _name(family, member, name)
    _choose_animal(family, member, animal)
    family.members[member.id] = member
    return member


def add(request: Request, command: commands.AddMember) -> None:
    request.as_grown_up()
    member = new_member(request.family, command.name, command.animal, request.limits)
    member.child = member.aid = command.child
    if command.here:
        request.device.members.append(member.id)


def edit(request: Request, command: commands.EditMember) -> None:
    family, member = request.family, request.own_or_looked_after(command.member)
    for_grown_ups = command.grown_up, command.child, command.aid, command.hints, command.here
    if any(value is not None for value in for_grown_ups):
        request.as_grown_up()
    if command.name is not None:
        _name(family, member, command.name)
    if command.animal is not None:
        _choose_animal(family, member, command.animal)
    for name in ("grown_up", "child", "aid", "hints", "aloud"):
        if (value := getattr(command, name)) is not None:
            setattr(member, name, value)
    if member.child and member.grown_up:
        member.child, member.grown_up = bool(command.child), not command.child
    if command.here is not None:
        others = [id_ for id_ in request.device.members if id_ != member.id]
        request.device.members = [*others, member.id] if command.here else others
        require(request.device.members, "last_grown_up")


def remove(request: Request, command: commands.RemoveMember) -> None:
    request.as_grown_up()
    family, id_ = request.family, request.family.member(command.member).id
    del family.members[id_]
    family.links = {key: link for key, link in family.links.items() if id_ not in link.members}
    for key, device in list(family.devices.items()):
        if device.members == [id_]:
            drop_device(request, key)
        device.members = [other for other in device.members if other != id_]
    for line in [*request.book, *filter(None, [family.pad])]:
        for player in line.players:
            if player.member == id_:
                player.name, player.member = REMOVED, None
                request.effects.corrected += [] if line is family.pad else [line]
    book.count_again(family, request.book)


def rename(request: Request, command: commands.RenameFamily) -> None:
    request.as_grown_up()
    request.family.name = checked_name(command.name)


def _name(family: Family, member: Relative, typed: str) -> None:
    name, taken = checked_name(typed), [one.name for one in _others(family, member)]
    require(label_for(name, taken) == name, "name_taken", name=name)
    member.name = name


def _choose_animal(family: Family, member: Relative, animal: int) -> None:
    """A class shares them, once all are taken."""
    taken = {one.animal for one in _others(family, member)}
    require(animal not in taken or len(taken) == ANIMALS, "animal_taken")
    member.animal = animal


def _others(family: Family, member: Relative) -> list[Relative]:
    return [one for one in family.members.values() if one.id != member.id]
