"""A table's state in one text, so that opening it need not replay its whole log.

The log stays the truth, and a snapshot that cannot be read is passed over. So is one whose
`Table`, `Match` or `Person` had other fields. Raise `_MEANING` for any other change of the state.
"""

import zlib
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from kartentisch.games.registry import SPECS
from kartentisch.table.cards import Cards, Played
from kartentisch.table.match import Match
from kartentisch.table.past import Past
from kartentisch.table.people import Person
from kartentisch.table.randomness import Randomness
from kartentisch.table.state import Table

_MEANING = 5
_FIELDS = [struct.__struct_fields__ for struct in (Table, Match, Person)]
_FORMAT = zlib.crc32(f"{_MEANING} {_FIELDS}".encode())


class Snapshot(NamedTuple):
    state: str
    past: Past
    """What the state leaves out. The two are stored together or not at all."""


def is_due(table: Table, most_steps: int) -> bool:
    return bool(table.past.games) or table.steps - table.past.steps >= most_steps


def take(table: Table) -> Snapshot:
    stored = Past(table.steps, table.latest.version if table.latest else 0)
    state = msgspec.json.encode((_FORMAT, replace(table, past=stored)), enc_hook=_as_data)
    past = replace(stored, games=list(table.past.games), commands=set(table.past.commands))
    return Snapshot(state.decode(), past)


def restore(code: str, randomness: Randomness, text: str | None) -> Table:
    """The table of a snapshot. Without a readable one, a table before its first step."""

    def from_data(kind: type, data: Any) -> Cards | Randomness:
        if kind is Cards:
            return Cards.laid(randomness, msgspec.convert(data, Played))
        return randomness

    try:
        format_, table = msgspec.json.decode(text or "", type=tuple[int, Table], dec_hook=from_data)
    except ValueError:
        return Table(code, randomness)
    return table if format_ == _FORMAT and table.game in SPECS else Table(code, randomness)


def _as_data(thing: Cards | Randomness) -> Played | None:
    return thing.played() if isinstance(thing, Cards) else None
