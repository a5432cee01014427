"""A family's members at its table. They need no name, and no lock keeps them out."""

import copy

from kartentisch.protocol.family import Relative
from kartentisch.protocol.refusal import require
from kartentisch.table import log, seating
from kartentisch.table.limits import Limits
from kartentisch.table.log import Entry
from kartentisch.table.state import Table


def sit(
    table: Table, relatives: list[Relative], digest: str, online: frozenset[int], limits: Limits
) -> list[Entry]:
    """Seat the members of one device; none for a television. Nothing, if they sit already.

    A member who is there on another device stays on it. One who is away comes over to this one.
    """
    draft, entries = _draft_of(table), []

    def add(more: list[Entry]) -> None:
        draft.apply(log.Step(0, more))
        entries.extend(more)

    for relative in relatives:
        known = draft.device_with(digest)
        device, new_digest = (draft.next_id, digest) if known is None else (known, None)
        people = draft.members.values()
        there = next((one for one in people if one.relative == relative.id and one.device), None)
        if not there:
            joined = log.Joined(
                draft.next_id, relative.name, "player", device, new_digest, relative=relative
            )
            add(seating.admit(draft, joined, limits, waits=True))
            add([] if draft.owner else [log.Hosted(joined.person)])
        elif there.device != known and there.device not in online:
            match = draft.running
            shares = (
                known is not None and draft.seats_of(known) and match and there.id in match.seats
            )
            if not (shares and match and match.clock is not None):
                add([log.Carried(there.id, device, new_digest)])
    if not relatives and draft.device_with(digest) is None:
        id_ = draft.next_id
        add(
            seating.admit(
                draft, log.Joined(id_, seating.SCREEN_NAME, "screen", id_, digest), limits
            )
        )
    require(draft.device_with(digest) is not None, "seated_elsewhere")
    return entries


def sign_out(table: Table, digest: str) -> list[Entry]:
    """The seats stay, for their members' next devices. No token has the digest that they get."""
    device = table.device_with(digest)
    return [] if device is None else [log.TokenChanged(device, f"signed out {device}")]


def _draft_of(table: Table) -> Table:
    """A copy on which people can come and go."""
    draft = copy.copy(table)
    draft.members = {id_: copy.copy(member) for id_, member in table.members.items()}
    draft.devices = dict(table.devices)
    if table.match:
        draft.match = copy.copy(table.match)
        draft.match.devices = set(table.match.devices)
    return draft
