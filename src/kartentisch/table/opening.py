"""A new table's first step."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from kartentisch.protocol.commands import Level
from kartentisch.protocol.refusal import Refusal, require
from kartentisch.table import lobby, log
from kartentisch.table.draft import Draft
from kartentisch.table.randomness import Randomness
from kartentisch.table.state import Table

Start = Literal["quick", "lesson"] | log.OfTheDay | None


def opening(
    setting: list[log.Entry],
    arrive: Callable[[Table], list[log.Entry]],
    start: Start,
    level: Level,
    randomness: Randomness,
) -> list[log.Entry]:
    """The game, who is first to `arrive` and, if it is to `start` at once, bots and the deal."""
    draft = Draft(table := Table("", randomness))
    draft.add(*setting)
    draft.add(*arrive(table))
    if not start:
        return draft.entries
    require(table.players(), "not_a_person")
    spec, seats, deal = table.spec, max(2, table.spec.players[0]), lobby.deal
    if start == "lesson":
        if not spec.lesson:
            raise Refusal("not_found")
        seats, deal = spec.lesson.players, lobby.deal_lesson
    elif isinstance(start, log.OfTheDay) and spec.daily:
        seats, deal = spec.daily[0], partial(lobby.deal_of_the_day, daily=start)
    for _ in range(seats - len(table.players())):
        draft.add(lobby.new_bot(table, level))
    draft.add(*deal(table))
    return draft.entries
