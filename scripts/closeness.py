"""Works out how close each row of Tippi Toppi is to each task: `python scripts/closeness.py`.

A row that meets the task has closeness 1. Any other has a share of the best closeness that a
hand of four random cards is expected to reach in one play. Rows that are alike for a task are
worked out once, and all sums are whole numbers, so that every machine gets the same bytes.
"""

import lzma
from functools import cache
from math import comb
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from kartentisch.games.tippi_toppi.bot.closeness import FILE, Data
from kartentisch.games.tippi_toppi.cards import HAND, KINDS, PILES
from kartentisch.games.tippi_toppi.tasks import TASKS, TASKS_BY_POSITIONS, Task

Ints = NDArray[np.int32]

SWEEPS = 7
SHARE_PER_CENT = 75
_ONE = (1 << 15) - 1
_ROWS = 1 << 5 * PILES


def _packed(cards: Ints) -> Ints:
    return cards[0] | cards[1] << 5 | cards[2] << 10 | cards[3] << 15  # type: ignore[no-any-return]


def _renamed(labels: Ints) -> Ints:
    """Each label replaced by the first pile that has it, which keeps only what is equal."""
    first = np.empty_like(labels)
    for pile in reversed(range(PILES)):
        first[labels == labels[pile]] = pile
    return first


@cache
def likenesses(ignores: str) -> tuple[Ints, NDArray[np.uint16]]:
    """One row of each likeness, and for every row the index of its likeness."""
    cards = np.array(KINDS, np.int32)[np.indices([len(KINDS)] * PILES, np.uint8).reshape(PILES, -1)]
    if ignores == "order":
        typical = np.sort(cards, axis=0)
    elif ignores == "values":
        typical = cards & 24 | _renamed(cards & 7) + 1
    else:
        typical = _renamed(cards >> 3) << 3 | cards & 7
    packed = _packed(typical)
    is_typical = np.zeros(_ROWS, bool)
    is_typical[packed] = True
    index = np.zeros(_ROWS, np.uint16)
    index[_packed(cards)] = (np.cumsum(is_typical, dtype=np.int32) - 1)[packed]
    return np.flatnonzero(is_typical).astype(np.int32), index


def _successors(ignores: str) -> NDArray[np.uint16]:
    """By pile, likeness and card: the likeness after that play, or one past the last if none."""
    rows, index = likenesses(ignores)
    row, card = rows[:, None], np.array(KINDS, np.int32)[None, :]
    found = []
    for pile in range(PILES):
        below = row >> 5 * pile & 31
        fits = (below >> 3 == card >> 3) | (below & 7 == card & 7)
        found.append(np.where(fits, index[row ^ (below ^ card) << 5 * pile], len(rows)))
    return np.array(found, np.uint16)


def work_out(tasks: list[Task]) -> list[NDArray[np.uint8]]:
    """For each task, the closeness of each likeness, from 0 to 255."""
    successors = {ignores: _successors(ignores) for ignores in {task.ignores for task in tasks}}
    # How many hands have their best card at each rank, with two copies of every card.
    hands = np.diff([comb(2 * rank, HAND) for rank in range(len(KINDS) + 1)]).astype(np.int64)
    tables = []
    for task in tasks:
        rows, _ = likenesses(task.ignores)
        met = np.array([task.met(row) for row in rows.tolist()])
        closeness = np.append(met * _ONE, 0).astype(np.int32)
        for _ in range(SWEEPS):
            best = closeness.take(successors[task.ignores]).max(axis=0)
            best.sort(axis=1)
            expected = best @ hands * SHARE_PER_CENT // (100 * hands.sum())
            closeness[:-1] = np.where(met, _ONE, expected)
        tables.append((closeness[:-1] >> 7).astype(np.uint8))
    return tables


def _by_name(tasks: list[Task]) -> dict[str, bytes]:
    return {task.name: table.tobytes() for task, table in zip(tasks, work_out(tasks), strict=True)}


def data() -> bytes:
    kinds = sorted({task.ignores for task in TASKS})
    indexes = {ignores: likenesses(ignores)[1].astype("<u2").tobytes() for ignores in kinds}
    changed = [task for task in TASKS_BY_POSITIONS["at_least"] if task not in TASKS]
    closeness = {"exactly": _by_name(TASKS), "at_least": _by_name(changed)}
    return msgspec.msgpack.encode(Data(indexes, closeness))


if __name__ == "__main__":
    Path(str(FILE)).write_bytes(lzma.compress(data()))
