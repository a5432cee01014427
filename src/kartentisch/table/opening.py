"""A new table's first step."""

from typing import Literal

from kartentisch.protocol.commands import Level
from kartentisch.protocol.messages import Role
from kartentisch.protocol.refusal import require
from kartentisch.table import lobby, log, seating
from kartentisch.table.limits import Limits
from kartentisch.table.randomness import Randomness
from kartentisch.table.state import Table


def opening(
    configured: log.Configured,
    name: str,
    role: Role,
    digest: str,
    start: Literal["quick", "lesson"] | None,
    level: Level,
    randomness: Randomness,
    limits: Limits,
) -> list[log.Entry]:
    """The game, its creator and, for a quick start or a lesson, the bots and the deal."""
    require(not start or role == "player", "not_a_person")
    draft = Table("", randomness)
    entries: list[log.Entry] = []

    def add(*more: log.Entry) -> None:
        draft.apply(log.Step(0, list(more)))
        entries.extend(more)

    add(configured)
    add(*seating.join(draft, name, role, False, digest, limits))
    if start:
        seats = draft.spec.lesson.players if start == "lesson" else max(2, draft.spec.players[0])
        for _ in range(seats - 1):
            add(lobby.new_bot(draft, level))
        add(*(lobby.deal_lesson(draft) if start == "lesson" else lobby.deal(draft)))
    return entries
