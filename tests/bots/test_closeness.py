import itertools
import random

import pytest

from kartentisch.games.tippi_toppi import closeness, sweeps
from kartentisch.games.tippi_toppi.cards import KINDS, row_of
from kartentisch.games.tippi_toppi.outlook import meets
from kartentisch.games.tippi_toppi.tasks import TASKS
from kartentisch.games.tippi_toppi.thumb import MET, WEIGHTS, Goal


def test_a_table_knows_which_rows_meet_its_task_and_which_are_one_play_away():
    chance = random.Random(1)
    rows = [row_of(chance.choices(KINDS, k=4)) for _ in range(300)]
    for number, (task, table) in enumerate(zip(TASKS, closeness.prepare(), strict=True)):
        near = Goal(table, WEIGHTS).closeness
        assert [near(row) == MET for row in rows] == [task.met(row) for row in rows]
        unmet = sorted((row for row in rows if not task.met(row)), key=near)
        furthest, closest = (
            sum(meets(number, card, row) for row, card in itertools.product(some, KINDS))
            for some in (unmet[:5], unmet[-5:])
        )
        assert furthest < closest


@pytest.mark.parametrize("cache", ["folder/tables", "damaged", "damaged/unwritable"])
def test_a_missing_damaged_or_unwritable_cache_only_costs_time(cache, tmp_path, monkeypatch):
    whole = closeness.prepare()[:1]
    (tmp_path / "damaged").write_bytes(b"x\x9c not all there")
    monkeypatch.setattr(closeness, "_path", lambda: tmp_path / cache)
    monkeypatch.setattr(closeness, "TASKS", TASKS[:1])
    monkeypatch.setattr(closeness, "_tables", [])
    assert closeness.prepare() == whole
    if cache != "damaged/unwritable":
        monkeypatch.setattr(closeness, "_tables", [])
        monkeypatch.delattr(sweeps, "work_out")
        assert closeness.prepare() == whole
