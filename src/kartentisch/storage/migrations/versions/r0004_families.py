"""Families, their books and tables, and the browsers that wait to be let in."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    def of(column: str) -> sa.ForeignKey:
        return sa.ForeignKey(column, ondelete="CASCADE")

    op.create_table(
        "families",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_table(
        "book",
        sa.Column("family", sa.String(16), of("families.id"), primary_key=True),
        sa.Column("key", sa.String(16), primary_key=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("line", sa.Text, nullable=False),
        sa.Column("source", sa.Text),
        sa.Column("record", sa.Text),
        sa.Index("ix_book_in_order", "family", "number"),
    )
    op.create_table(
        "family_tables",
        sa.Column("code", sa.String(16), of("card_tables.code"), primary_key=True),
        sa.Column("family", sa.String(16), of("families.id"), nullable=False, index=True),
    )
    op.create_table(
        "pairings",
        sa.Column("code", sa.String(64), primary_key=True),
        sa.Column("secret", sa.String(64), nullable=False, index=True),
        sa.Column("until", sa.BigInteger, nullable=False, index=True),
        sa.Column("family", sa.String(16), nullable=False),
    )
