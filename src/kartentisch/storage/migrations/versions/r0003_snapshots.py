"""Snapshots of tables, and the games and commands that they leave out.

An existing table gets its first snapshot when it is next opened.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    def code() -> sa.Column[str]:
        table = sa.ForeignKey("card_tables.code", ondelete="CASCADE")
        return sa.Column("code", sa.String(16), table, primary_key=True)

    op.create_table(
        "snapshots",
        code(),
        sa.Column("steps", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_table(
        "games",
        code(),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
    )
    op.create_table(
        "commands",
        code(),
        sa.Column("fingerprint", sa.BigInteger, primary_key=True, autoincrement=False),
        sqlite_with_rowid=False,
    )
