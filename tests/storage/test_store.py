"""The same tests for SQLite and PostgreSQL."""

import asyncio
import shutil
import time
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from kartentisch.runtime.ports import Conflict
from kartentisch.storage import schema
from kartentisch.storage.copying import copy_database
from kartentisch.storage.database import (
    UnusableDatabase,
    connect,
    database_url,
    open_database,
    revision_of,
)
from kartentisch.storage.opening import open_storage
from tests.storage.postgres import Postgres

SAMPLE = Path(__file__).with_name("sample-0001.sqlite3")


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return database_url(str(tmp_path / "Spiele für 100% Spaß?" / "tables.sqlite3"))
    return database_url(request.getfixturevalue("postgres").new_database())


@pytest.fixture
def store(url):
    with open_storage(url) as (opened, _, _):
        yield opened


def rows_of(url):
    engine = connect(url)
    with engine.connect() as db:
        rows = db.execute(schema.steps.select().order_by(*schema.steps.primary_key)).all()
    engine.dispose()
    return rows


async def test_steps_come_back_in_order_and_as_written(store):
    texts = ["first", "李雷 👵🏽 '; DROP TABLE steps; --", "third"]
    for number, text in enumerate(texts):
        await store.append("TABLE1", number, text, None)
    assert await store.read("TABLE1", 0) == list(enumerate(texts))
    assert await store.read("TABLE1", 2) == [(2, "third")]
    assert await store.read("TABLE2", 0) == []


async def test_a_conflict_spoils_no_other_step_of_its_commit(store):
    codes = [f"TABLE{number}" for number in range(50)]
    await asyncio.gather(*(store.append(code, 0, "first", None) for code in codes))
    appends = [store.append(code, 1, "second", None) for code in codes]
    wrong = [
        store.append(code, number, "late", None) for code, number in [(codes[7], 1), ("NO", 1)]
    ]
    results = await asyncio.gather(*appends, *wrong, return_exceptions=True)
    assert [type(result) for result in results] == [type(None)] * 50 + [Conflict] * 2
    assert await store.read(codes[7], 1) == [(1, "second")]
    with pytest.raises(Conflict):
        await store.append(codes[0], 0, "another table with this code", None)


async def test_a_table_rests_only_if_nothing_has_happened_since(store):
    await store.append("LOBBY", 0, "", False)
    await store.append("BOTS", 0, "", True)
    await store.append("BOTS", 1, "", None)
    await store.rest("BOTS", 1)
    assert await store.awake() == ["BOTS"]
    await store.rest("BOTS", 2)
    assert await store.awake() == []


async def test_steps_of_one_commit_each_note_their_own_table(store):
    notes = {"FIRST": None, "WAKES": True, "RESTS": False, "SLEEPS": None, "PLAYS": None}
    for code in notes:
        await store.append(code, 0, "first", code in ("RESTS", "PLAYS"))
    await asyncio.gather(*(store.append(code, 1, code, awake) for code, awake in notes.items()))
    assert sorted(await store.awake()) == ["PLAYS", "WAKES"]
    assert [await store.read(code, 1) for code in notes] == [[(1, code)] for code in notes]


async def test_a_step_in_conflict_notes_nothing(store):
    await store.append("TABLE1", 0, "first", False)
    await store.append("TABLE1", 1, "second", None)
    with pytest.raises(Conflict):
        await store.append("TABLE1", 1, "late", True)
    assert await store.awake() == []


async def test_only_unused_tables_are_deleted(store, url):
    await store.append("TABLE1", 0, "first", False)
    assert await store.delete_unused(int(time.time()) - 1000) == []
    assert await store.delete_unused(int(time.time()) + 1000) == ["TABLE1"]
    assert rows_of(url) == []


async def test_a_copy_has_every_step(store, url, tmp_path):
    await store.append("TABLE1", 0, "Zoë", True)
    assert copy_database(url, tmp_path / "copy") == 1
    assert rows_of(database_url(str(tmp_path / "copy"))) == [("TABLE1", 0, "Zoë")]


def test_the_sample_database_is_migrated_to_the_present_schema(url, tmp_path):
    sample = database_url(str(shutil.copy(SAMPLE, tmp_path)))
    engine = open_database(url, "0001")
    with engine.begin() as db:
        for code in {row.code for row in rows_of(sample)}:
            db.execute(sa.text("INSERT INTO card_tables VALUES (:code, 0)"), {"code": code})
        db.execute(schema.steps.insert(), [row._asdict() for row in rows_of(sample)])
    engine.dispose()
    engine = open_database(url)
    with engine.connect() as db:
        context = MigrationContext.configure(db, opts={"version_table": schema.VERSION_TABLE})
        assert compare_metadata(context, schema.metadata) == []
        assert revision_of(db) == schema.REVISIONS[-1]
    engine.dispose()
    assert sorted(rows_of(url)) == sorted(rows_of(sample)) != []


def test_every_migration_is_listed():
    files = sorted(Path(schema.__file__).parent.glob("migrations/versions/r*.py"))
    assert tuple(file.name[1:5] for file in files) == schema.REVISIONS


def test_a_database_from_a_newer_release_is_refused_untouched(url):
    def content():
        return Path(url.database).read_bytes() if url.host is None else rows_of(url)

    engine = open_database(url)
    with engine.begin() as db:
        db.execute(sa.text(f"UPDATE {schema.VERSION_TABLE} SET version_num = '9999'"))
    engine.dispose()
    before = content()
    with pytest.raises(UnusableDatabase, match="newer Kartentisch") as refusal:
        open_database(url)
    assert content() == before
    assert "sesame" not in str(refusal.value)
