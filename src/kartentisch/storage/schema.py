"""The schema as the newest migration leaves it, for SQLite and PostgreSQL alike."""

import sqlalchemy as sa

REVISIONS = ("0001", "0002")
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
