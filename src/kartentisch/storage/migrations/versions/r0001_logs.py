"""Tables and their logs."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "card_tables",
        sa.Column("code", sa.String(16), primary_key=True),
        sa.Column("used_at", sa.BigInteger, nullable=False, index=True),
    )
    table = sa.ForeignKey("card_tables.code", ondelete="CASCADE")
    op.create_table(
        "steps",
        sa.Column("code", sa.String(16), table, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("step", sa.Text, nullable=False),
    )
