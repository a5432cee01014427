"""Alembic runs this, on the connection that `database.migrate` hands it."""

from alembic import context

from kartentisch.storage.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
with context.begin_transaction():
    context.run_migrations()
