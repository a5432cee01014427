"""The schema as the newest migration leaves it, for SQLite and PostgreSQL alike."""

import sqlalchemy as sa

REVISIONS = ("0001", "0002", "0003")
VERSION_TABLE = "kartentisch_version"

metadata = sa.MetaData()

tables = sa.Table(
    "card_tables",
    metadata,
    sa.Column("code", sa.String(16), primary_key=True),
    sa.Column("used_at", sa.BigInteger, nullable=False, index=True),
    sa.Column("awake", sa.Boolean, nullable=False, server_default=sa.true(), index=True),
)

steps = sa.Table(
    "steps",
    metadata,
    sa.Column("code", sa.ForeignKey(tables.c.code, ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("step", sa.Text, nullable=False),
)

# What follows can be worked out from the steps.

snapshots = sa.Table(
    "snapshots",
    metadata,
    sa.Column("code", sa.ForeignKey(tables.c.code, ondelete="CASCADE"), primary_key=True),
    sa.Column("steps", sa.Integer, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
)

games = sa.Table(
    "games",
    metadata,
    sa.Column("code", sa.ForeignKey(tables.c.code, ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("summary", sa.Text, nullable=False),
    sa.Column("record", sa.Text, nullable=False),
)

commands = sa.Table(
    "commands",
    metadata,
    sa.Column("code", sa.ForeignKey(tables.c.code, ondelete="CASCADE"), primary_key=True),
    sa.Column("fingerprint", sa.BigInteger, primary_key=True, autoincrement=False),
    sqlite_with_rowid=False,
)
