"""A new table's first step."""

from collections.abc import Callable
from typing import Literal

from kartentisch.protocol.commands import Level
from kartentisch.protocol.refusal import require
from kartentisch.table import lobby, log
from kartentisch.table.randomness import Randomness
from kartentisch.table.state import Table


def opening(
    setting: list[log.Entry],
    arrive: Callable[[Table], list[log.Entry]],
    start: Literal["quick", "lesson"] | None,
    level: Level,
    randomness: Randomness,
) -> list[log.Entry]:
    """The game, who is first to `arrive` and, for a quick start or a lesson, bots and the deal."""
    draft = Table("", randomness)
    entries: list[log.Entry] = []

    def add(*more: log.Entry) -> None:
        draft.apply(log.Step(0, list(more)))
        entries.extend(more)

    add(*setting)
    add(*arrive(draft))
    if start:
        require(draft.players(), "not_a_person")
        seats = draft.spec.lesson.players if start == "lesson" else max(2, draft.spec.players[0])
        for _ in range(seats - len(draft.players())):
            add(lobby.new_bot(draft, level))
        add(*(lobby.deal_lesson(draft) if start == "lesson" else lobby.deal(draft)))
    return entries
