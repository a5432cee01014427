"""A request to a family: who asks, and the checks that commands share."""

from dataclasses import dataclass, field

from kartentisch.family.state import Device, Effects, Family
from kartentisch.protocol.family import Line, Relative
from kartentisch.protocol.refusal import require
from kartentisch.table.limits import Limits


@dataclass
class Request:
    family: Family
    device_id: int
    now: int
    limits: Limits
    effects: Effects
    digest: str = ""
    """Of the secret that a command is about: a new link's, or a waiting browser's."""
    book: list[Line] = field(default_factory=list)
    """All of it, oldest first, for the commands that change its past."""

    @property
    def device(self) -> Device:
        return self.family.devices[self.device_id]

    @property
    def is_grown_up(self) -> bool:
        return self.family.has_grown_up(self.device)

    def as_grown_up(self) -> None:
        require(self.is_grown_up, "not_grown_up")

    def as_reader(self) -> None:
        """Anybody but a television, or a child by themselves."""
        members = self.family.members
        require(any(not members[id_].child for id_ in self.device.members), "not_grown_up")

    def own_or_looked_after(self, id_: int) -> Relative:
        member = self.family.member(id_)
        require(
            self.is_grown_up or (id_ in self.device.members and not member.child), "not_grown_up"
        )
        return member
