"""A consistent copy of a database that is in use, as one SQLite file."""

import tempfile
from pathlib import Path

import sqlalchemy as sa

from kartentisch.storage.database import (
    UnusableDatabase,
    connect,
    describe,
    explained,
    file_of,
    open_database,
    revision_of,
)
from kartentisch.storage.schema import metadata, tables

_ROWS_AT_ONCE = 5000


def copy_database(url: sa.URL, target: Path) -> int:
    """Write the copy, whole or not at all, and return how many tables it has."""
    file = file_of(url)
    nothing = UnusableDatabase(
        f"there are no tables in {describe(url)}; name yours with --database"
    )
    if file and not file.is_file():
        raise nothing
    if file and target.exists() and target.samefile(file):
        raise UnusableDatabase(f"{target} is the database itself; name another file")
    if target.is_file() and not _is_sqlite_or_empty(target):
        raise UnusableDatabase(f"{target} exists and is not a backup; name another file")
    engine = connect(url)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
        draft = Path(folder, "draft.sqlite3")
        with explained(engine), engine.connect() as source:
            snapshot = "BEGIN" if file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            source.exec_driver_sql(snapshot)
            revision = revision_of(source)
            if not revision:
                raise nothing
            count = _copy_rows(source, draft, revision)
        engine.dispose()
        draft.replace(target)
    return count


def _is_sqlite_or_empty(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(6) in (b"SQLite", b"")


def _copy_rows(source: sa.Connection, draft: Path, revision: str) -> int:
    engine = open_database(sa.URL.create("sqlite", database=str(draft)), revision)
    with explained(engine), engine.connect() as copy:
        schema = sa.MetaData()  # as it is in this revision, which may be an older one
        schema.reflect(copy, only=lambda name, _: name in metadata.tables)
        for table in schema.sorted_tables:
            rows = source.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE))
            for some in rows.mappings().partitions():
                copy.execute(table.insert(), list(map(dict, some)))
        count = copy.scalar(sa.select(sa.func.count()).select_from(tables)) or 0
        copy.commit()
        copy.exec_driver_sql("PRAGMA journal_mode = DELETE")
    engine.dispose()
    return count
