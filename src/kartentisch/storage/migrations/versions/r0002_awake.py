"""Note where a bot may be due, so that a start need not load every table.

Existing tables count as awake, and are put to rest when a server has looked at them.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    awake = sa.Column("awake", sa.Boolean, nullable=False, server_default=sa.true())
    op.add_column("card_tables", awake)
    op.create_index("ix_card_tables_awake", "card_tables", ["awake"])
